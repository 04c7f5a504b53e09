import { brotliCompressSync, brotliDecompressSync, constants } from "node:zlib";
import { hashBytes, storeWords, textOfWords, wordsFor } from "../bytes/window.js";
import { IntList, lowerBound, sumOf } from "../common/collections.js";
import { KIB } from "../common/limits.js";
import { MAX_TARGET_BYTES } from "./request.js";

const PAGE_BYTES = 64 * KIB;
const PAGE_WORDS = PAGE_BYTES / 4;
const QUICK = { params: { [constants.BROTLI_PARAM_QUALITY]: 0 } };
const RECENT_TARGETS = 2 ** 16;

/** A recent target is known by two hashes, since comparing its text would cost as much as all the rest. */
enum Recent {
  Hash,
  SecondHash,
  Number,
  Count,
}

/** The paths and queries that one thread has met, numbered from 0. One that comes again soon keeps its number. */
export interface Targets {
  hashes: Int32Array;
  /** Compressed. Each holds one target after another: its length, and then its bytes up to a whole word. */
  pages: Uint8Array[];
  /** The number of each page's first target. */
  firsts: number[];
}

export function targetHash(start: number, end: number): number {
  return hashBytes(start, end, 0);
}

/** Keeps the text that only evidence needs, apart from the records that checks scan. */
export class TargetWriter {
  private readonly recent = new Int32Array(RECENT_TARGETS * Recent.Count);
  private readonly hashes = new IntList();
  private readonly pages: Uint8Array[] = [];
  private readonly firsts: number[] = [];
  private firstOnPage = 0;
  private readonly page = new Int32Array(PAGE_WORDS);
  private used = 0;

  numberOf(start: number, end: number): number {
    const { recent } = this;
    const hash = targetHash(start, end);
    // One byte on, other bytes share a word. No empty slot holds an odd number.
    const secondHash = hashBytes(start + 1, end, hash) | 1;
    const at = (hash & (RECENT_TARGETS - 1)) * Recent.Count;
    if (recent[at + Recent.Hash] !== hash || recent[at + Recent.SecondHash] !== secondHash) {
      recent[at + Recent.Hash] = hash;
      recent[at + Recent.SecondHash] = secondHash;
      recent[at + Recent.Number] = this.hashes.length;
      this.add(start, end, hash);
    }
    return recent[at + Recent.Number];
  }

  finish(): Targets {
    this.turnPage();
    return { hashes: this.hashes.toArray(), pages: this.pages, firsts: this.firsts };
  }

  private add(start: number, end: number, hash: number): void {
    const length = Math.min(end - start, MAX_TARGET_BYTES);
    if (this.used + 1 + wordsFor(length) > PAGE_WORDS) this.turnPage();
    this.page[this.used] = length;
    storeWords(start, length, this.page, this.used + 1);
    this.used += 1 + wordsFor(length);
    this.hashes.push(hash);
  }

  private turnPage(): void {
    // The copy lets go of the compressor's larger buffer.
    this.pages.push(new Uint8Array(brotliCompressSync(this.page.subarray(0, this.used), QUICK)));
    this.firsts.push(this.firstOnPage);
    this.firstOnPage = this.hashes.length;
    this.used = 0;
  }
}

/** Every thread's targets, numbered one thread's after another's. */
export class TargetReader {
  readonly hashes: Int32Array;
  /** Where each thread's numbers begin. */
  readonly bases: number[] = [];
  private readonly pages: Uint8Array[];
  /** The number of each page's first target, and last of all their count. */
  private readonly firsts: Int32Array;

  constructor(threads: readonly Targets[]) {
    this.hashes = new Int32Array(sumOf(threads, ({ hashes }) => hashes.length));
    let count = 0;
    for (const { hashes } of threads) {
      this.bases.push(count);
      this.hashes.set(hashes, count);
      count += hashes.length;
    }
    this.pages = threads.flatMap(({ pages }) => pages);
    const firsts = threads.flatMap(({ firsts }, thread) => firsts.map((first) => this.bases[thread] + first));
    this.firsts = new Int32Array([...firsts, count]);
  }

  /** Sorts `numbers` in place, so that each page is unpacked once. */
  textsOf(numbers: Int32Array): Map<number, string> {
    const texts = new Map<number, string>();
    numbers.sort();
    for (let start = 0; start < numbers.length; ) {
      const page = lowerBound(this.firsts, numbers[start] + 1) - 1;
      const end = lowerBound(numbers, this.firsts[page + 1]);
      this.readPage(page, numbers.subarray(start, end), texts);
      start = end;
    }
    return texts;
  }

  private readPage(page: number, numbers: Int32Array, texts: Map<number, string>): void {
    const bytes = brotliDecompressSync(this.pages[page], { chunkSize: PAGE_BYTES + KIB });
    const words = new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);
    for (let i = 0, number = this.firsts[page], at = 0; i < numbers.length; i++) {
      if (i > 0 && numbers[i] === numbers[i - 1]) continue;
      for (; number < numbers[i]; number++) at += 1 + wordsFor(words[at]);
      texts.set(number, textOfWords(words, at + 1, words[at]));
    }
  }
}

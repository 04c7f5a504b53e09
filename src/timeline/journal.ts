import { brotliCompressSync, brotliDecompressSync, constants } from "node:zlib";
import { Chunk, copyBytes } from "../bytes/chunk.js";
import { lowerBound } from "../collections.js";
import { KIB, MIB } from "../limits.js";

const PAGE_BYTES = 256 * KIB;
/** Later pages are compressed, which costs time that most logs need not spend. */
const PLAIN_PAGES = (24 * MIB) / PAGE_BYTES;
export const MAX_TARGET_BYTES = 255;
/** The distance from the line of the entry before, and the target's length. */
const HEADER_BYTES = 5;

export interface JournalPage {
  bytes: Uint8Array;
  compressed: boolean;
  firstRequest: number;
}

export interface JournalEntry {
  /** Counted from the start of the part that held it. */
  line: number;
  target: string;
}

/** Keeps what only evidence needs, each request's line number and target, apart from the records that checks scan. */
export class JournalWriter {
  private readonly pages: JournalPage[] = [];
  private readonly page = new Chunk(PAGE_BYTES);
  private used = 0;
  private requests = 0;
  private firstRequest = 0;
  private lastLine = 0;

  add(line: number, view: DataView, start: number, end: number): void {
    if (this.used + HEADER_BYTES + MAX_TARGET_BYTES > PAGE_BYTES) this.turnPage();
    const page = this.page.view;
    const length = Math.min(end - start, MAX_TARGET_BYTES);
    page.setInt32(this.used, line - this.lastLine, true);
    page.setUint8(this.used + 4, length);
    copyBytes(view, start, start + length, page, this.used + HEADER_BYTES);
    this.used += HEADER_BYTES + length;
    this.lastLine = line;
    this.requests++;
  }

  finish(): JournalPage[] {
    this.turnPage();
    return this.pages;
  }

  private turnPage(): void {
    const written = this.page.bytes.subarray(0, this.used);
    const compressed = this.pages.length >= PLAIN_PAGES;
    const stored = compressed
      ? brotliCompressSync(written, { params: { [constants.BROTLI_PARAM_QUALITY]: 0 } })
      : written;
    this.pages.push({ bytes: new Uint8Array(stored), compressed, firstRequest: this.firstRequest });
    this.firstRequest = this.requests;
    this.used = this.lastLine = 0;
  }
}

/** Reading in rising order of request opens each page once. */
export class JournalReader {
  private readonly firstRequests: number[];
  private pageIndex = -1;
  private bytes: Buffer = Buffer.alloc(0);
  private view: DataView = new DataView(new ArrayBuffer(0));
  private request = 0;
  private at = 0;
  private line = 0;

  constructor(private readonly pages: readonly JournalPage[]) {
    this.firstRequests = pages.map((page) => page.firstRequest);
  }

  read(request: number): JournalEntry {
    const pageIndex = lowerBound(this.firstRequests, request + 1) - 1;
    if (pageIndex !== this.pageIndex) this.open(pageIndex);
    else if (request < this.request) this.rewind();
    const { view } = this;
    for (; this.request < request; this.request++) {
      this.line += view.getInt32(this.at, true);
      this.at += HEADER_BYTES + view.getUint8(this.at + 4);
    }
    const start = this.at + HEADER_BYTES;
    return {
      line: this.line + view.getInt32(this.at, true),
      target: this.bytes.toString("latin1", start, start + view.getUint8(this.at + 4)),
    };
  }

  private open(pageIndex: number): void {
    const { bytes, compressed } = this.pages[pageIndex];
    this.bytes = compressed ? brotliDecompressSync(bytes, { chunkSize: PAGE_BYTES }) : Buffer.from(bytes.buffer);
    this.view = new DataView(this.bytes.buffer, this.bytes.byteOffset, this.bytes.length);
    this.pageIndex = pageIndex;
    this.rewind();
  }

  private rewind(): void {
    this.request = this.firstRequests[this.pageIndex];
    this.at = this.line = 0;
  }
}

import { storeWords, wordsFor } from "../../bytes/window.js";
import { enlarged } from "../../common/collections.js";
import { type Escaping, Field } from "../../logs/parse/fields.js";

/** A sample holds between half this many lines and all of them. */
export const MAX_SAMPLE = 20_000;
/** Every line draws a lot below this, and is kept while its lot is under the threshold. */
export const LOTS = 2 ** 30;
const MAX_TEXT_BYTES = 400;

/** The texts that are kept of a line, after its host. */
export const SAMPLED_FIELDS = [Field.Address, Field.Forwarded, Field.Agent, Field.Target, Field.Query] as const;
export const ESCAPINGS: readonly Escaping[] = ["backslash", "plus", "percent"];

/** The numbers that open a line's record. Its texts follow, each as a length and then its bytes. */
export enum Word {
  Length,
  Lot,
  AddressHash,
  Minute,
  Millisecond,
  Status,
  /** The bits of `LineFlag`. */
  Flags,
  Size,
  Count,
}

export enum LineFlag {
  KindMask = 3,
  Probe = 4,
  Referer = 8,
  Get = 16,
  EscapingShift = 5,
}

const MAX_RECORD_WORDS = Word.Count + (1 + SAMPLED_FIELDS.length) * (1 + wordsFor(MAX_TEXT_BYTES));

/** The lines with the lowest lots. Which those are depends neither on their order nor on which thread read them. */
export class LineSample {
  threshold = LOTS;
  words = new Int32Array(1 << 16);
  private lines = 0;
  private recordStart = 0;
  private used = 0;

  /** Opens a record and returns its place in `words`. */
  begin(): number {
    if (this.used + MAX_RECORD_WORDS > this.words.length) this.words = enlarged(this.words, 8 * this.words.length);
    this.recordStart = this.used;
    this.used += Word.Count;
    return this.recordStart;
  }

  addText(start: number, end: number): void {
    const length = Math.min(end - start, MAX_TEXT_BYTES);
    this.words[this.used] = length;
    storeWords(start, length, this.words, this.used + 1);
    this.used += 1 + wordsFor(length);
  }

  end(): void {
    this.words[this.recordStart + Word.Length] = this.used - this.recordStart;
    this.lines++;
    while (this.lines > MAX_SAMPLE) this.halve();
  }

  get records(): Int32Array {
    return this.words.subarray(0, this.used);
  }

  private halve(): void {
    const { words, used } = this;
    this.threshold >>= 1;
    this.lines = this.used = 0;
    for (let at = 0; at < used; ) {
      const length = words[at + Word.Length];
      if (words[at + Word.Lot] < this.threshold) {
        words.copyWithin(this.used, at, at + length);
        this.used += length;
        this.lines++;
      }
      at += length;
    }
  }
}

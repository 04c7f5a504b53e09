import { equalsWords, wordAt, wordsFor } from "./window.js";

/** Four characters as `wordAt` reads them. */
export function wordOf(text: string): number {
  return Buffer.from(text.padEnd(4, "\0"), "latin1").readInt32LE();
}

/** Fixed text to look for in the window. */
export class Literal {
  readonly length: number;
  readonly firstByte: number;
  /** Most literals are settled by their first four bytes. */
  private readonly firstWord: number;
  private readonly firstMask: number;
  private readonly words: Int32Array;

  constructor(text: string) {
    this.length = text.length;
    this.words = new Int32Array(wordsFor(text.length)).map((_, i) => wordOf(text.slice(4 * i, 4 * i + 4)));
    this.firstWord = this.words[0];
    this.firstByte = this.firstWord & 0xff;
    this.firstMask = text.length >= 4 ? -1 : (1 << (8 * text.length)) - 1;
  }

  /** Whether it stands at `at`, and ends by `end`. */
  isAt(at: number, end: number): boolean {
    if ((wordAt(at) & this.firstMask) !== this.firstWord || at + this.length > end) return false;
    return this.length <= 4 || equalsWords(at + 4, this.length - 4, this.words, 1);
  }
}

import { KIB } from "../common/limits.js";
import { Ascii } from "./ascii.js";

/**
 * Every byte that is scanned lies in this one buffer, and is named by its position. V8 compiles reads from a buffer that
 * it knows to be constant without the checks that otherwise cost several times the read itself. Nothing stays here
 * across an `await`, so runs that share a thread cannot disturb each other.
 */

/** How much each region holds. Word-wide reads may run a little past that. */
export const REGION_BYTES = 512 * KIB;

/** Where each kind of content goes, so that one never overwrites another that is still in use. */
export enum Region {
  /** Not at the very start: some processors copy slowly to just past a page boundary. */
  Lines = 0x40,
  Unwrapped = 0x81000,
  Target = 0x102000,
  DecodedTarget = 0x183000,
  /** For text that is used at once. */
  Text = 0x204000,
  End = 0x285000,
}

export const WINDOW: Buffer = Buffer.alloc(Region.End);

export const VIEW: DataView = new DataView(WINDOW.buffer, WINDOW.byteOffset);

/** A word that is not zero if any of its four bytes is. The lowest bit set marks the first such byte. */
export function zeroBytesIn(word: number): number {
  return (word - 0x01010101) & ~word & 0x80808080;
}

/** Keeps a word's first `count` bytes, for a count below four. */
export function firstBytes(word: number, count: number): number {
  return word & ((1 << (count << 3)) - 1);
}

/** These close over the view, which is what makes it a constant to the compiler. */
function scannersOf(view: DataView) {
  const mix = (hash: number, word: number): number => {
    const product = Math.imul(hash ^ word, 0x9e3779b1);
    return product ^ (product >>> 15);
  };
  const hashShort = (start: number, length: number, seed: number): number => {
    const first = view.getInt32(start, true);
    if (length < 4) return mix(mix(seed, length), firstBytes(first, length));
    return mix(mix(mix(seed, length), first), view.getInt32(start + length - 4, true));
  };
  return {
    byteAt: (at: number): number => view.getUint8(at),
    wordAt: (at: number): number => view.getInt32(at, true),

    /** The first `byte` in [start, end), or `end`. Over a field's few bytes this beats a call into `indexOf`. */
    findByte(byte: number, start: number, end: number): number {
      const pattern = Math.imul(byte, 0x01010101);
      for (let at = start; at < end; at = (at + 8) | 0) {
        const low = view.getInt32(at, true) ^ pattern;
        const high = view.getInt32((at + 4) | 0, true) ^ pattern;
        // `zeroBytesIn`, written out to keep this loop small enough to inline.
        const inLow = (low - 0x01010101) & ~low & 0x80808080;
        const inHigh = (high - 0x01010101) & ~high & 0x80808080;
        if ((inLow | inHigh) === 0) continue;
        const matches = inLow === 0 ? inHigh : inLow;
        return Math.min(end, at + (inLow === 0 ? 7 : 3) - (Math.clz32(matches & -matches) >> 3));
      }
      return end;
    },

    /** The first space or control character in [start, end), or `end`. */
    findBlank(start: number, end: number): number {
      for (let at = start; at < end; at = (at + 4) | 0) {
        const word = view.getInt32(at, true);
        const blanks = (word - 0x21212121) & ~word & 0x80808080;
        if (blanks !== 0) return Math.min(end, at + 3 - (Math.clz32(blanks & -blanks) >> 3));
      }
      return end;
    },

    hashBytes(start: number, end: number, seed: number): number {
      let even = seed;
      let odd = end - start;
      const last = (end - 8) | 0;
      if (last < start) return hashShort(start, odd, seed);
      // Two independent chains let the processor overlap the multiplications. The last step overlaps the one before.
      for (let at = start; at < last; at = (at + 8) | 0) {
        even = Math.imul(((even << 13) | (even >>> 19)) ^ view.getInt32(at, true), 0x9e3779b1);
        odd = Math.imul(((odd << 13) | (odd >>> 19)) ^ view.getInt32((at + 4) | 0, true), 0x9e3779b1);
      }
      return mix(mix(mix(even, view.getInt32(last, true)), odd), view.getInt32((last + 4) | 0, true));
    },

    /** Compares `length` bytes with those that `storeWords` put in `words` at `index`. */
    equalsWords(start: number, length: number, words: Int32Array, index: number): boolean {
      const whole = length >> 2;
      for (let i = 0; i < whole; i++) {
        if (view.getInt32((start + (i << 2)) | 0, true) !== words[(index + i) | 0]) return false;
      }
      return firstBytes(view.getInt32(start + (whole << 2), true), length & 3) === words[index + whole];
    },

    /** Copies `length` bytes into `wordsFor(length)` words. */
    storeWords(start: number, length: number, words: Int32Array, index: number): void {
      const whole = length >> 2;
      for (let i = 0; i < whole; i++) words[(index + i) | 0] = view.getInt32((start + (i << 2)) | 0, true);
      words[index + whole] = firstBytes(view.getInt32(start + (whole << 2), true), length & 3);
    },

    setByte: (at: number, byte: number): void => view.setUint8(at, byte),
    setWord: (at: number, word: number): void => view.setInt32(at, word, true),
  };
}

export const { byteAt, wordAt, setByte, setWord, findByte, findBlank, hashBytes, equalsWords, storeWords } =
  scannersOf(VIEW);

/**
 * A loop like `findByte`'s, as source for compiled code, where a call would not be inlined. It sets `stop`, perhaps past
 * `end`. To spare some steps it may stop early at a byte that is not ASCII, so the caller checks what it found.
 */
export function findByteSource(byte: number): string {
  const marks = (offset: number): string =>
    `((view.getInt32((stop + ${offset}) | 0, true) ^ ${Math.imul(byte, 0x01010101)}) - 0x01010101) & 0x80808080`;
  // The multiplication gathers a word's four marks in its top bits.
  return `for (stop = at; stop < end; stop = (stop + 8) | 0) {
    const low = ${marks(0)}, high = ${marks(4)};
    if ((low | high) === 0) continue;
    const found = (Math.imul(low, 0x204081) >>> 28) | ((Math.imul(high, 0x204081) >>> 28) << 4);
    stop = (stop + 31 - Math.clz32(found & -found)) | 0;
    break;
  }`;
}

export function wordsFor(length: number): number {
  return (length >> 2) + 1;
}

/** Text here has one character per byte, so that bytes which are not UTF-8 survive. */
export function textAt(start: number, end: number): string {
  return WINDOW.toString("latin1", start, end);
}

export function textOfWords(words: Int32Array, index: number, length: number): string {
  return Buffer.from(words.buffer, words.byteOffset + 4 * index, length).toString("latin1");
}

/** Writes as much of the text as fits at the start of a region, and returns where it ends. */
export function place(region: Region, text: string): number {
  return region + WINDOW.write(text, region, REGION_BYTES, "latin1");
}

/** Whether an odd number of backslashes, none before `start`, stands in front of `at`. */
function isEscaped(start: number, at: number): boolean {
  let before = at;
  while (before > start && byteAt(before - 1) === Ascii.Backslash) before--;
  return ((at - before) & 1) === 1;
}

/** The quote that closes a string whose text begins at `start`, or `end`. */
export function findClosingQuote(start: number, end: number): number {
  for (let from = start; ; ) {
    const quote = findByte(Ascii.Quote, from, end);
    if (quote === end || byteAt(quote - 1) !== Ascii.Backslash || !isEscaped(start, quote)) return quote;
    from = quote + 1;
  }
}

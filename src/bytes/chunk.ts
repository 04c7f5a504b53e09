/** Word-wide reads may run this far past the last byte of interest. */
const PADDING = 16;

/** Bytes that can also be read four at a time, which is what makes the scans below quick. */
export class Chunk {
  readonly bytes: Buffer;
  readonly view: DataView;

  constructor(readonly capacity: number) {
    this.bytes = Buffer.alloc(capacity + PADDING);
    this.view = new DataView(this.bytes.buffer, this.bytes.byteOffset, this.bytes.length);
  }

  static of(latin1: string): Chunk {
    const chunk = new Chunk(latin1.length);
    chunk.write(latin1);
    return chunk;
  }

  /** One character per byte, so that bytes which are not UTF-8 survive. */
  latin1(start: number, end: number): string {
    return this.bytes.toString("latin1", start, end);
  }

  /** Writes at the start, as much as fits, and returns how much that was. */
  write(latin1: string): number {
    return this.bytes.write(latin1, 0, this.capacity, "latin1");
  }
}

export enum Ascii {
  Nul = 0,
  Tab = 9,
  Newline = 10,
  Return = 13,
  Space = 32,
  Quote = 34,
  Hash = 35,
  Percent = 37,
  Plus = 43,
  Comma = 44,
  Dash = 45,
  Dot = 46,
  Slash = 47,
  Zero = 48,
  Colon = 58,
  Question = 63,
  OpenBracket = 91,
  Backslash = 92,
  CloseBracket = 93,
  OpenBrace = 123,
  CloseBrace = 125,
}

export function isDigit(byte: number): boolean {
  return (byte - Ascii.Zero) >>> 0 < 10;
}

/** Four characters as `getInt32(at, true)` reads them. */
export function wordOf(text: string): number {
  return Chunk.of(text).view.getInt32(0, true);
}

/** The first `byte` in [start, end), or `end`. Over a field's few bytes this beats a call into `indexOf`. */
export function findByte(view: DataView, byte: number, start: number, end: number): number {
  const pattern = Math.imul(byte, 0x01010101);
  for (let at = start; at < end; at += 4) {
    const difference = view.getInt32(at, true) ^ pattern;
    // The lowest bit left set marks the first zero byte, that is, the first match.
    const matches = (difference - 0x01010101) & ~difference & 0x80808080;
    if (matches !== 0) {
      const found = at + ((31 - Math.clz32(matches & -matches)) >> 3);
      return Math.min(found, end);
    }
  }
  return end;
}

/** Whether an odd number of backslashes, none before `start`, stands in front of `at`. */
export function isEscaped(view: DataView, start: number, at: number): boolean {
  let before = at;
  while (before > start && view.getUint8(before - 1) === Ascii.Backslash) before--;
  return ((at - before) & 1) === 1;
}

/** The quote that closes a string whose text begins at `start`, or `end`. */
export function findClosingQuote(view: DataView, start: number, end: number): number {
  let quote = findByte(view, Ascii.Quote, start, end);
  while (quote < end && isEscaped(view, start, quote)) quote = findByte(view, Ascii.Quote, quote + 1, end);
  return quote;
}

function mix(hash: number, word: number): number {
  const product = Math.imul(hash ^ word, 0x9e3779b1);
  return product ^ (product >>> 15);
}

export function hashBytes(view: DataView, start: number, end: number, seed: number): number {
  let even = seed;
  let odd = end - start;
  let at = start;
  // Two independent chains let the processor overlap the multiplications.
  for (; at + 8 <= end; at += 8) {
    even = mix(even, view.getInt32(at, true));
    odd = mix(odd, view.getInt32(at + 4, true));
  }
  if (at + 4 <= end) {
    even = mix(even, view.getInt32(at, true));
    at += 4;
  }
  const rest = view.getInt32(at, true) & ((1 << ((end - at) << 3)) - 1);
  return mix(mix(even, rest) + 1, Math.imul(odd, 0x85ebca6b));
}

export function equalBytes(a: DataView, aStart: number, b: DataView, bStart: number, length: number): boolean {
  let at = 0;
  for (; at + 4 <= length; at += 4) {
    if (a.getInt32(aStart + at, true) !== b.getInt32(bStart + at, true)) return false;
  }
  const rest = a.getInt32(aStart + at, true) ^ b.getInt32(bStart + at, true);
  return (rest & ((1 << ((length - at) << 3)) - 1)) === 0;
}

/** Copies whole words, so it may write up to three bytes past the copy's end. */
export function copyBytes(from: DataView, start: number, end: number, to: DataView, at: number): void {
  for (let i = 0; i < end - start; i += 4) to.setInt32(at + i, from.getInt32(start + i, true), true);
}

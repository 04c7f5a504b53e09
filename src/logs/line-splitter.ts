import { Ascii, Chunk } from "../bytes/chunk.js";
import { InputError } from "../errors.js";
import { KIB, LIMITS, MIB } from "../limits.js";

const READ_BYTES = 256 * KIB;
const NULS = Buffer.alloc(4 * KIB);

export interface LineSink {
  /** Lines are numbered from 1. Blank ones are numbered but not passed on. */
  line(chunk: Chunk, start: number, end: number, lineNumber: number): void;
  overlongLine(lineNumber: number): void;
}

function skipNuls(bytes: Buffer, start: number, end: number): number {
  let at = start;
  while (at + NULS.length <= end && NULS.compare(bytes, at, at + NULS.length) === 0) at += NULS.length;
  while (at < end && bytes[at] === Ascii.Nul) at++;
  return at;
}

/** Cuts bytes into lines inside one reused buffer, so that memory never depends on the input. */
export class LineSplitter {
  /** Line ends passed, blank lines included. */
  lineEnds = 0;
  nulBytes = 0;
  private readonly chunk = new Chunk(LIMITS.lineBytes + READ_BYTES);
  /** The unfinished line at the front of the buffer. */
  private carried = 0;
  private overlong = false;
  private bytesWithoutLine = 0;
  private name = "";

  constructor(private readonly sink: LineSink) {}

  begin(name: string): void {
    this.name = name;
    this.lineEnds = this.nulBytes = this.carried = this.bytesWithoutLine = 0;
    this.overlong = false;
  }

  /** Where the next bytes belong. Call `take` with how many were put there. */
  space(): Buffer {
    return this.chunk.bytes.subarray(this.carried, this.carried + READ_BYTES);
  }

  take(count: number): void {
    const filled = this.chunk.bytes.subarray(0, this.carried + count);
    this.bytesWithoutLine += count;
    let start = 0;
    // A hole of NULs ends whatever line was being written when the file was truncated.
    for (let hole = filled.indexOf(Ascii.Nul, this.carried); hole >= 0; hole = filled.indexOf(Ascii.Nul, start)) {
      this.emit(this.emitWholeLines(filled.subarray(0, hole), start), hole);
      start = skipNuls(filled, hole, filled.length);
      this.nulBytes += start - hole;
    }
    start = this.emitWholeLines(filled, start);
    this.overlong ||= filled.length - start > LIMITS.lineBytes;
    this.carried = this.overlong ? 0 : filled.length - start;
    filled.copyWithin(0, start, start + this.carried);
    if (this.bytesWithoutLine > LIMITS.bytesWithoutLine) {
      const limit = `${LIMITS.bytesWithoutLine / MIB} MiB`;
      throw new InputError(`${this.name} runs for over ${limit} without a line, so it is not a log; leave it out.`);
    }
  }

  write(bytes: Uint8Array): void {
    for (let at = 0; at < bytes.length; at += READ_BYTES) {
      const part = bytes.subarray(at, at + READ_BYTES);
      this.chunk.bytes.set(part, this.carried);
      this.take(part.length);
    }
  }

  end(): void {
    this.emit(0, this.carried);
    this.carried = 0;
  }

  /** Returns where the unfinished line starts. */
  private emitWholeLines(bytes: Buffer, from: number): number {
    let start = from;
    while (start < bytes.length) {
      const end = bytes[start] === Ascii.Newline ? start : bytes.indexOf(Ascii.Newline, start);
      if (end < 0) break;
      this.emit(start, end);
      this.lineEnds++;
      start = end + 1;
    }
    return start;
  }

  private emit(start: number, end: number): void {
    if (this.overlong || end - start > LIMITS.lineBytes) {
      this.overlong = false;
      this.sink.overlongLine(this.lineEnds + 1);
      return;
    }
    let stop = end;
    while (stop > start && isBlank(this.chunk.view.getUint8(stop - 1))) stop--;
    if (stop === start) return;
    this.bytesWithoutLine = 0;
    this.sink.line(this.chunk, start, stop, this.lineEnds + 1);
  }
}

function isBlank(byte: number): boolean {
  return byte === Ascii.Return || byte === Ascii.Space || byte === Ascii.Tab;
}

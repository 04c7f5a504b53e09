import { Ascii, Chunk, equalBytes, findByte, findClosingQuote, isEscaped } from "../bytes/chunk.js";
import { type Entry, type Escaping, Field, Stamp } from "./entry.js";

/** What a variable in a format string stands for. */
export interface Variable {
  field: Field;
  /** Of two variables for one field, the lower rank is used. */
  rank?: number;
  /** Milliseconds in one unit of a duration. */
  unit?: number;
  stamp?: Stamp;
  /** How many spaces the value always holds, such as the two in a request line. */
  spaces?: number;
  /** It may hold any number of spaces, so it ends only where the whole of the next literal follows. */
  spaced?: boolean;
  /** The value may come in quotes that the format does not mention. */
  quotable?: boolean;
}

export type Part = string | Variable;

export interface LayoutTraits {
  stamp?: Stamp;
  escaping?: Escaping;
}

/** A field and the literal text that ends it. */
class Step {
  readonly literal: Chunk;
  readonly length: number;
  readonly delimiter: number;
  /** The literal's first four bytes, so that most literals take one comparison. */
  readonly word: number;
  readonly mask: number;
  readonly spaces: number;
  readonly spaced: boolean;
  readonly quotable: boolean;
  /** Whether the field can only be found by the careful search. */
  readonly irregular: boolean;

  constructor(
    readonly field: Field,
    variable: Variable,
    literal: string,
    lastDelimiter: number = Ascii.Space,
  ) {
    this.literal = Chunk.of(Buffer.from(literal).toString("latin1"));
    this.length = this.literal.capacity;
    this.delimiter = this.length === 0 ? lastDelimiter : this.literal.bytes[0];
    this.word = this.literal.view.getInt32(0, true);
    this.mask = this.length >= 4 ? -1 : (1 << (8 * this.length)) - 1;
    this.spaces = this.delimiter <= Ascii.Space ? (variable.spaces ?? 0) : 0;
    this.spaced = variable.spaced ?? false;
    this.quotable = variable.quotable ?? false;
    this.irregular = this.spaces > 0 || this.quotable || this.length === 0 || (this.spaced && literal === " ");
  }

  literalIsAt(view: DataView, at: number, end: number): boolean {
    if (at + this.length > end || (view.getInt32(at, true) & this.mask) !== this.word) return false;
    return this.length <= 4 || equalBytes(view, at + 4, this.literal.view, 4, this.length - 4);
  }

  /** Where a field that holds its own delimiter ends, or -1. */
  searchCarefully(view: DataView, start: number, end: number): number {
    let from = start;
    if (this.quotable && view.getUint8(start) === Ascii.Quote) {
      const closing = findClosingQuote(view, start + 1, end);
      if (closing < end) from = closing;
    }
    if (this.length === 0 && this.spaced) return end;
    for (let spaces = this.spaces; ; spaces--) {
      const stop = findByte(view, this.delimiter, from, end);
      if (stop === end) return this.length === 0 ? end : -1;
      from = stop + 1;
      if (this.delimiter === Ascii.Quote && isEscaped(view, start, stop)) continue;
      const continuesList = this.delimiter === Ascii.Space && stop > start && view.getUint8(stop - 1) === Ascii.Comma;
      if (spaces > 0 || (this.spaced && continuesList)) continue;
      if (this.literalIsAt(view, stop, end)) return stop;
      if (!this.spaced || this.delimiter === Ascii.Quote) return -1;
    }
  }
}

function bestVariables(parts: readonly Part[]): Map<Field, Variable> {
  const best = new Map<Field, Variable>();
  for (const part of parts) {
    if (typeof part === "string") continue;
    const rival = best.get(part.field);
    if (!rival || (part.rank ?? 0) < (rival.rank ?? 0)) best.set(part.field, part);
  }
  return best;
}

/** A line format made of literals and variables. This one parser serves every format that is not JSON. */
export class Layout {
  readonly fields: number = 0;
  private readonly opening: Step;
  private readonly steps: Step[] = [];
  private readonly stamp: Stamp;
  private readonly escaping: Escaping;
  private readonly durationUnit: number;

  /** @param parts No two literals stand side by side. */
  constructor(
    readonly name: string,
    parts: readonly Part[],
    traits: LayoutTraits = {},
  ) {
    const best = bestVariables(parts);
    const literalAt = (index: number): string => (typeof parts[index] === "string" ? parts[index] : "");
    this.opening = new Step(Field.Ignored, { field: Field.Ignored }, literalAt(0));
    for (const [index, part] of parts.entries()) {
      if (typeof part === "string") continue;
      const field = best.get(part.field) === part ? part.field : Field.Ignored;
      // A last field ends at the separator that came before it, if more follows.
      const lastDelimiter = literalAt(index - 1) === "\t" ? Ascii.Tab : Ascii.Space;
      this.steps.push(new Step(field, part, literalAt(index + 1), lastDelimiter));
      this.fields |= 1 << field;
    }
    this.stamp = traits.stamp ?? best.get(Field.Time)?.stamp ?? Stamp.Unknown;
    this.escaping = traits.escaping ?? "backslash";
    this.durationUnit = best.get(Field.Duration)?.unit ?? 0;
  }

  has(field: Field): boolean {
    return (this.fields & (1 << field)) !== 0;
  }

  /** Reads a whole line into the entry. Extra fields may follow the layout's own. */
  read(entry: Entry, start: number, end: number): boolean {
    const stop = this.match(entry, start, end);
    if (stop < 0 || (stop < end && !separatesExtraFields(entry.chunk.view.getUint8(stop)))) return false;
    entry.present = this.fields;
    entry.set(Field.Rest, stop, end);
    entry.format = this.name;
    entry.escaping = this.escaping;
    entry.stamp = this.stamp;
    entry.durationUnit = this.durationUnit;
    return true;
  }

  /** Adds the fields that follow those of an entry that has been read. */
  readRest(entry: Entry): boolean {
    if (this.match(entry, entry.start(Field.Rest), entry.end(Field.Rest)) < 0) return false;
    entry.present |= this.fields;
    entry.stamp = this.stamp;
    entry.durationUnit = this.durationUnit;
    return true;
  }

  private match(entry: Entry, start: number, end: number): number {
    const { spans } = entry;
    const { view } = entry.chunk;
    const { steps, opening } = this;
    if (opening.length > 0 && !opening.literalIsAt(view, start, end)) return -1;
    let at = start + opening.length;
    for (let i = 0; i < steps.length; i++) {
      const step = steps[i];
      let stop = findByte(view, step.delimiter, at, end);
      const found = !step.irregular && step.literalIsAt(view, stop, end);
      if (!found || (stop > at && view.getUint8(stop - 1) === Ascii.Backslash)) {
        stop = step.searchCarefully(view, at, end);
        if (stop < 0) return -1;
      }
      spans[2 * step.field] = at;
      spans[2 * step.field + 1] = stop;
      at = stop + step.length;
    }
    return at;
  }
}

/** Anything else means that a second line has been glued on. A quote closes a line that is quoted as a whole. */
function separatesExtraFields(byte: number): boolean {
  return byte === Ascii.Space || byte === Ascii.Tab || byte === Ascii.Quote || byte === Ascii.Comma;
}

import { Ascii } from "../../../bytes/ascii.js";
import { findByteSource, VIEW } from "../../../bytes/window.js";
import { type EndFinder, Field, type Variable } from "../fields.js";
import { typeAt, ValueType } from "../shape/value-types.js";
import { checkType, passDigits, standsAt } from "./match-source.js";
import { carefulFinder, findBareEnd, holdsDelimiter } from "./value-ends.js";

/** A value's place in a layout. */
export interface Slot extends Variable {
  /** The layout fits a line only if the value is of one of these types. */
  types?: number;
  /** The value in the line that the layout was made from. */
  sample?: string;
  /** The value may come in quotes, which are not part of it. */
  quotable?: boolean;
}

const MAX_SAMPLE_LENGTH = 40;
/** These stand in for a sample, which may be a dash or an IPv6 address. */
const USUAL_VALUES: Partial<Record<Field, string>> = { [Field.Address]: "192.0.2.1", [Field.Size]: "0" };

/** Writes the spans of a layout's fields from `offset` on. Returns where the layout ends, or -1 if the line does not fit. */
export type Matcher = (start: number, end: number, offset: number) => number;

/** Source that sets `stop` to the end of the value that starts at `at`, and gives up unless `next` follows. */
function findStop(slot: Slot, next: string, delimiter: number, finder: string): string {
  const call = `if ((stop = ${finder}(at, end)) < 0 || !${standsAt(next, "stop")}) return -1;`;
  const isUnescaped = delimiter === Ascii.Quote ? ` && view.getUint8(stop - 1) !== ${Ascii.Backslash}` : "";
  if (slot.findEnd || holdsDelimiter(slot, next, delimiter)) return call;
  return `${findByteSource(delimiter)} if (!(${standsAt(next, "stop")}${isUnescaped})) { ${call} }`;
}

/** Source that finds a bare value like the sample without a call, and ends in `else` for any other. */
function shortCut({ field, findEnd, types = ValueType.Any, ...slot }: Slot, next: string): string {
  const sample = USUAL_VALUES[field] ?? slot.sample ?? "";
  // After a comma, a list may go on.
  if (!findEnd || sample === "" || (next.startsWith(",") && findEnd !== findBareEnd)) return "";
  const isEnded = (at: string): string => (next === "" ? `${at} === end` : standsAt(next, at));
  if (!/^\d[\d.]*$/.test(sample)) {
    const stop = `((at + ${sample.length}) | 0)`;
    return sample.length > MAX_SAMPLE_LENGTH
      ? ""
      : `if (${standsAt(sample, "at")} && ${isEnded(stop)}) stop = ${stop}; else`;
  }
  const hasDots = sample.includes(".");
  const possible = hasDots ? ValueType.Number | ValueType.BareAddress : ValueType.Integer;
  const check = (types & possible) === possible ? "" : checkType(types);
  const isNumber = `stop > at && view.getUint8(at) !== ${Ascii.Dot}`;
  return `${passDigits(hasDots)} if (${isNumber} && ${isEnded("stop")}) { ${check} } else`;
}

function keep({ field, quotable, findEnd }: Slot): string {
  if (field === Field.Ignored) return "";
  const span = (start: string, end: string): string =>
    `spans[(offset + ${2 * field}) | 0] = ${start}; spans[(offset + ${2 * field + 1}) | 0] = ${end};`;
  if (findEnd === findBareEnd) return span("at", `view.getUint8(at) === ${Ascii.SmallN} ? at : stop`);
  if (!quotable) return span("at", "stop");
  const isQuoted = `stop - at > 1 && view.getUint8(at) === ${Ascii.Quote} && view.getUint8(stop - 1) === ${Ascii.Quote}`;
  return `if (${isQuoted}) { ${span("at + 1", "stop - 1")} } else { ${span("at", "stop")} }`;
}

/**
 * Compiles a layout into one straight run of code. A loop over its slots does the same at under half the speed, because
 * it must load what here are constants, and the processor cannot learn each field's length.
 * @param literals The text before each slot and after the last, one character per byte.
 */
export function compileMatcher(literals: readonly string[], slots: readonly Slot[], spans: Int32Array): Matcher {
  const finders: EndFinder[] = [];
  const steps = slots.map((slot, i) => {
    const next = literals[i + 1];
    // A last field ends at the separator that came before it, if more follows.
    const delimiter = (next || (literals[i] === "\t" ? "\t" : " ")).charCodeAt(0);
    finders.push(slot.findEnd ?? carefulFinder(slot, next, delimiter));
    const find = `{ ${findStop(slot, next, delimiter, `find${i}`)} ${checkType(slot.types ?? ValueType.Any)} }`;
    return `${shortCut(slot, next)} ${find} ${keep(slot)} at = (stop + ${next.length}) | 0;`;
  });
  const source = `const [view, spans, typeAt, ${finders.map((_, i) => `find${i}`).join()}] = constants;
    return function matchLayout(start, end, offset) {
      if (!${standsAt(literals[0], "start")}) return -1;
      let at = start + ${literals[0].length}, stop = 0;
      ${steps.join("\n")}
      return at;
    };`;
  return new Function("constants", source)([VIEW, spans, typeAt, ...finders]);
}

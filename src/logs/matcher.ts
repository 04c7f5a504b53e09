import { Ascii } from "../bytes/ascii.js";
import { wordOf } from "../bytes/literal.js";
import { findByteSource, VIEW } from "../bytes/window.js";
import { Field, SPANS } from "./entry.js";
import type { Step } from "./step.js";

/** Sets the spans of a layout's fields, and returns where the layout ends, or -1 if the line does not fit it. */
export type Matcher = (start: number, end: number) => number;

/** Source for "this text stands at `position`". Only numbers go into it, never the text itself. */
function standsAt(text: string, position: string): string {
  const words = Array.from({ length: Math.ceil(text.length / 4) }, (_, i) => text.slice(4 * i, 4 * i + 4));
  const tests = words.map((word, i) => {
    const mask = word.length === 4 ? -1 : (1 << (8 * word.length)) - 1;
    return `(view.getInt32(${position} + ${4 * i}, true) & ${mask}) === ${wordOf(word)}`;
  });
  return `(${[`${position} + ${text.length} <= end`, ...tests].join(" && ")})`;
}

/** Source that sets `stop` to the end of the field that starts at `at`. */
function findStop(step: Step, index: number): string {
  const carefully = `if ((stop = steps[${index}].searchCarefully(at, end)) < 0) return -1;`;
  const isUnescaped = step.delimiter === Ascii.Quote ? ` && view.getUint8(stop - 1) !== ${Ascii.Backslash}` : "";
  const search = step.irregular
    ? carefully
    : `${findByteSource(step.delimiter)} if (!(${standsAt(step.text, "stop")}${isUnescaped})) { ${carefully} }`;
  // A time or a status is checked byte by byte later, so at its usual width it need not be scanned now.
  const isSized = step.width > 0 && step.text.length > 0;
  return isSized ? `stop = at + ${step.width}; if (!${standsAt(step.text, "stop")}) { ${search} }` : search;
}

/**
 * Compiles a layout's steps into one straight run of code. A loop over the steps does the same at under half the speed,
 * because it must load what here are constants, and the processor cannot learn each field's length.
 */
export function compileMatcher(opening: string, steps: readonly Step[]): Matcher {
  const fields = steps.map((step, index) => {
    const keep =
      step.field === Field.Ignored ? "" : `spans[${2 * step.field}] = at; spans[${2 * step.field + 1}] = stop;`;
    return `${findStop(step, index)} ${keep} at = stop + ${step.text.length};`;
  });
  const body = `if (!${standsAt(opening, "start")}) return -1; let at = start + ${opening.length}, stop = 0;\n${fields.join("\n")}\nreturn at;`;
  const source = `const [view, spans, steps] = constants; return function matchLayout(start, end) {\n${body}\n};`;
  return new Function("constants", source)([VIEW, SPANS, steps]);
}

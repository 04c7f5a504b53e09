import { wordOf } from "../../../bytes/literal.js";
import { ValueType } from "../shape/value-types.js";

/** Pieces of a matcher's source. They work on the value in [at, stop) of a line that ends at `end`. */

/** Source for "this text stands at `position`". Only numbers go into it, never the text itself. */
export function standsAt(text: string, position: string): string {
  const tests = (text.match(/.{1,4}/gs) ?? []).map((word, i) => {
    const mask = word.length === 4 ? -1 : (1 << (8 * word.length)) - 1;
    return `(view.getInt32((${position} + ${4 * i}) | 0, true) & ${mask}) === ${wordOf(word)}`;
  });
  return `(${[`((${position} + ${text.length}) | 0) <= end`, ...tests].join(" && ")})`;
}

/** Source that gives up unless the value has one of the types. */
export function checkType(types: number): string {
  if ((types & ValueType.Any) === ValueType.Any) return "";
  return `if ((typeAt(at, stop) & ${types}) === 0) return -1;`;
}

/** Source that sets `stop` to the first byte that is no digit, and if `orDots` no dot. It may lie past `end`. */
export function passDigits(orDots: boolean): string {
  // Bytes from "." to "9" are those and the slash, which is looked for apart.
  const outside = `(word - ${orDots ? 0x2e2e2e2e : 0x30303030}) | (word + 0x46464646) | word`;
  const slashes = orDots ? " | (((word ^ 0x2f2f2f2f) - 0x01010101) & ~word)" : "";
  return `for (stop = at; ; stop = (stop + 4) | 0) {
    const word = view.getInt32(stop, true), others = (${outside}${slashes}) & 0x80808080;
    if (others === 0) continue;
    stop += 3 - (Math.clz32(others & -others) >> 3);
    break;
  }`;
}

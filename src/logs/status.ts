import { wordAt } from "../bytes/window.js";
import { type Entry, Field } from "./entry.js";

/** The number that three digits spell, or -1. */
export function threeDigitsAt(at: number): number {
  const digits = (wordAt(at) ^ 0x303030) & 0xffffff;
  // Adding 6 to a byte over 9 carries into its high half.
  if (((digits | (digits + 0x060606)) & 0xf0f0f0) !== 0) return -1;
  return (digits & 0xff) * 100 + ((digits >> 8) & 0xff) * 10 + (digits >> 16);
}

export function readStatus(entry: Entry): boolean {
  if (!entry.has(Field.Status)) return false;
  const start = entry.start(Field.Status);
  const status = entry.end(Field.Status) - start === 3 ? threeDigitsAt(start) : -1;
  entry.status = Math.max(0, status);
  // No status at all is written as 0, 000 or "-".
  return status >= 0 || !entry.hasValue(Field.Status) || entry.number(Field.Status) === 0;
}

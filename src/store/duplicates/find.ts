import type { RequestStore } from "../store.js";
import { findDoubledLines } from "./doubled.js";
import { findOverlaps } from "./overlaps.js";
import type { Passes } from "./passes.js";
import { Repeats } from "./repeats.js";

/**
 * Marks the records that repeat another, since a repeat would look like a zero-second gap. Visitors' lines are not
 * kept, so theirs are counted by the minute, wherever the named lines prove a copy, and taken out of the passes' tables.
 */
export function removeDuplicates(store: RequestStore, passes: Passes): void {
  const repeats = new Repeats(store);
  findDoubledLines(store, passes, repeats);
  repeats.settle();
  findOverlaps(store, passes, repeats);
  repeats.settle();
}

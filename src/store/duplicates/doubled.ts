import { groupBy, lowerBound } from "../../common/collections.js";
import { MINUTE, type Span } from "../../common/units.js";
import { MinuteColumn, SUMMED_COLUMNS } from "../minutes.js";
import type { RequestStore } from "../store.js";
import { candidatesIn, coveredBy, endsOf } from "./candidates.js";
import { keysFor } from "./likeness.js";
import type { Pass, Passes } from "./passes.js";
import type { Repeats } from "./repeats.js";

/** A line that comes more often is a flood, not a mistake in the configuration. */
const MAX_COPIES = 4;
/** It takes this many different lines, of crawlers and of visitors each, to show that all are repeated. */
const MIN_LINES = 5;
/** Or all that the pass has. */
const MIN_MINUTES = 3;
const MIN_REPEATED_SHARE = 0.9;

/** Minutes in a row in which visitors' lines, as far as they were sampled, and all counts come in multiples. */
interface Doubling extends Span {
  pass: Pass;
  /** Where its rows begin and end. */
  start: number;
  end: number;
  copies: number;
  named: number;
  unnamed: number;
  /** The named lines that repeat one before them. */
  requests: number[];
}

function greatestDivisor(a: number, b: number): number {
  return b === 0 ? a : greatestDivisor(b, a % b);
}

function doublingsIn(pass: Pass): Doubling[] {
  const { minutes } = pass;
  const doublings: Doubling[] = [];
  for (let start = 0, end = 0; start < minutes.length; start = end = Math.max(end, start + MinuteColumn.Count)) {
    let copies = 0;
    let named = 0;
    let unnamed = 0;
    for (; end < minutes.length; end += MinuteColumn.Count) {
      const ofCounts = greatestDivisor(minutes[end + MinuteColumn.Named] | 0, minutes[end + MinuteColumn.Unnamed] | 0);
      const divisor = greatestDivisor(greatestDivisor(ofCounts, minutes[end + MinuteColumn.SampleCopies] | 0), copies);
      if (divisor === 1) break;
      copies = divisor;
      named += minutes[end + MinuteColumn.Named];
      unnamed += minutes[end + MinuteColumn.Unnamed];
    }
    if (end - start < Math.min(minutes.length, MIN_MINUTES * MinuteColumn.Count)) continue;
    if (copies > MAX_COPIES || Math.min(named, unnamed) < MIN_LINES * copies) continue;
    const last = minutes[end - MinuteColumn.Count + MinuteColumn.Time];
    const to =
      Math.min(last - (last % MINUTE) + MINUTE, minutes[end + MinuteColumn.Time] ?? Number.POSITIVE_INFINITY) - 1;
    doublings.push({
      pass,
      start,
      end,
      from: minutes[start + MinuteColumn.Time],
      to,
      copies,
      named,
      unnamed,
      requests: [],
    });
  }
  return doublings;
}

/** Finds lines that one pass holds several times over, as two log directives write them. Visitors' must repeat too. */
export function findDoubledLines(store: RequestStore, passes: Passes, repeats: Repeats): void {
  const doublingsOfPass = passes.all.map(doublingsIn);
  const endsOfPass = doublingsOfPass.map(endsOf);
  const doublingOf = (request: number): Doubling | null => {
    const [pass, time] = [passes.passOf(request), store.loggedTime(request)];
    const doubling = doublingsOfPass[pass][lowerBound(endsOfPass[pass], time)];
    return doubling?.from <= time ? doubling : null;
  };
  const doublings = doublingsOfPass.flat();
  for (const candidates of candidatesIn(store, coveredBy(doublings, 1))) {
    candidates.forEachAlike((alike) => {
      for (const [doubling, own] of groupBy(alike, doublingOf)) {
        if (!doubling) continue;
        for (const same of groupBy(own, keysFor(store, own, store.clients.address)).values()) {
          for (let i = 0; i < same.length; i++) if (i % doubling.copies > 0) doubling.requests.push(same[i]);
        }
      }
    });
  }
  for (const { pass, start, end, copies, named, requests } of doublings) {
    const share = 1 - 1 / copies;
    if (requests.length < MIN_REPEATED_SHARE * share * named) continue;
    for (const request of requests) repeats.addRequest(request);
    for (let row = start; row < end; row += MinuteColumn.Count) {
      for (let at = row; at < row + SUMMED_COLUMNS; at++)
        repeats.addToMinute(pass, at, Math.round(share * pass.minutes[at]));
    }
  }
}

import { groupBy, lowerBound, sumOf } from "../../common/collections.js";
import { MINUTE, type Span } from "../../common/units.js";
import { MinuteColumn, minutesWithin, rowsWithin, SUMMED_COLUMNS, sumOfColumn } from "../minutes.js";
import type { RequestStore } from "../store.js";
import { candidatesIn, coveredBy } from "./candidates.js";
import { LineMatcher, type PassMatches } from "./matches.js";
import type { Pass, Passes } from "./passes.js";
import type { Repeats } from "./repeats.js";

/** Fewer equal lines, in the logs of two servers or two sites, are a coincidence. */
const MIN_MATCHED_SHARE = 0.5;
const MIN_EQUAL_MINUTES_SHARE = 0.9;

/** The time that two passes both cover. */
class Overlap {
  readonly span: Span;
  /** The times that both have a row for, each as where the two rows begin. */
  private readonly shared: [number, number][] = [];
  private readonly rowCount: number;

  constructor(
    private readonly earlier: Pass,
    private readonly later: Pass,
  ) {
    const [from, to] = [Math.max(earlier.span.from, later.span.from), Math.min(earlier.span.to, later.span.to)];
    this.span = { from, to };
    const minutes = { from: from - (from % MINUTE), to: to + 1 };
    const [own, other] = [earlier, later].map((pass) => rowsWithin(pass.minutes, minutes));
    this.rowCount = Math.max(own.end - own.start, other.end - other.start) / MinuteColumn.Count;
    // In a minute in which one ends and the other begins, counts say nothing of how much they share.
    const isWholePass = [earlier, later].some(({ span }) => span.from === from && span.to === to);
    if (!isWholePass && to < minutes.from + MINUTE) return;
    for (let a = own.start, b = other.start; a < own.end && b < other.end; ) {
      const lead = earlier.minutes[a + MinuteColumn.Time] - later.minutes[b + MinuteColumn.Time];
      if (lead === 0) this.shared.push([a, b]);
      if (lead <= 0) a += MinuteColumn.Count;
      if (lead >= 0) b += MinuteColumn.Count;
    }
  }

  /** How many named lines the two would share if one were a copy of the other, or of a part of its lines. */
  get namedIfCopied(): number {
    const inside = { from: this.span.from, to: this.span.to + 1 - MINUTE };
    const [own, other] = [this.earlier, this.later].map(({ minutes }) =>
      sumOfColumn([minutesWithin(minutes, inside)], MinuteColumn.Named),
    );
    return Math.max(
      Math.min(own, other),
      sumOf(this.shared, (rows) => this.least(rows, MinuteColumn.Named)),
    );
  }

  /** Whether visitors' lines are the same in both, but for the first and last minute. */
  get isReplay(): boolean {
    const columns = [MinuteColumn.Unnamed, MinuteColumn.UnnamedBytes, MinuteColumn.Sample];
    const equal = this.shared.filter(([a, b]) =>
      columns.every((column) => this.earlier.minutes[a + column] === this.later.minutes[b + column]),
    );
    return equal.length >= Math.max(1, MIN_EQUAL_MINUTES_SHARE * (this.rowCount - 2));
  }

  addMinutesTo(repeats: Repeats): void {
    for (const rows of this.shared) {
      for (let column = 0; column < SUMMED_COLUMNS; column++)
        repeats.addToMinute(this.later, rows[1] + column, this.least(rows, column));
    }
  }

  private least([a, b]: [number, number], column: MinuteColumn): number {
    return Math.min(this.earlier.minutes[a + column], this.later.minutes[b + column]);
  }
}

function loggedTimesOf(store: RequestStore, matches: readonly PassMatches[]): Float64Array {
  const times = new Float64Array(sumOf(matches, ({ requests }) => requests.length));
  let count = 0;
  for (const { requests } of matches) {
    for (const request of requests.toArray()) times[count++] = store.loggedTime(request >>> 0);
  }
  return times.sort();
}

/** Finds the requests that two passes both hold, as when exports overlap or a request is logged in two places. */
export function findOverlaps(store: RequestStore, passes: Passes, repeats: Repeats): void {
  const matcher = new LineMatcher(store, passes);
  const overlaps = coveredBy(
    passes.all.map(({ span }) => span),
    2,
  );
  for (const candidates of candidatesIn(store, overlaps)) matcher.match(candidates);
  const byPass = groupBy(matcher.matches.values(), ({ repeating }) => repeating);
  const matchedTimes = new Map([...byPass].map(([pass, own]) => [pass, loggedTimesOf(store, own)]));
  for (const { repeating, original, requests, isProxied } of matcher.matches.values()) {
    const [earlier, later] = [repeating, original].sort((a, b) => a - b).map((pass) => passes.all[pass]);
    const overlap = new Overlap(earlier, later);
    // With three copies, some of the lines that these two share were matched with the third's.
    const matched = sumOf([repeating, original], (pass) => {
      const logged = matchedTimes.get(pass) ?? new Float64Array(0);
      return lowerBound(logged, overlap.span.to + 1) - lowerBound(logged, overlap.span.from);
    });
    const isCopy = matched >= MIN_MATCHED_SHARE * overlap.namedIfCopied;
    if (!(isCopy || isProxied) || (earlier.source === later.source && !overlap.isReplay)) continue;
    for (const request of requests.toArray()) repeats.addRequest(request >>> 0);
    if (isCopy) overlap.addMinutesTo(repeats);
  }
}

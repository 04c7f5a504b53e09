import { addCount, groupBy, lowerBound } from "../collections.js";
import { SECOND, type Span } from "../units.js";
import { Flag, flagsAt, loggedTimeAt, offsetOf } from "./records.js";
import { NONE } from "./shard.js";
import { sortByKey } from "./sort.js";
import type { RequestStore } from "./store.js";

/** The time that each source with requests covers, in whole seconds. */
export function sourceSpans(store: RequestStore): Map<number, Span> {
  const spans = new Map<number, Span>();
  for (const { part, firstTime, lastTime } of store.segments) {
    if (firstTime > lastTime) continue;
    const span = spans.get(part.source) ?? { from: firstTime, to: lastTime };
    const from = Math.floor(Math.min(span.from, firstTime) / SECOND) * SECOND;
    spans.set(part.source, { from, to: Math.max(span.to, Math.floor(lastTime / SECOND) * SECOND + SECOND - 1) });
  }
  return spans;
}

/** The stretches that two or more of the spans cover, in order and apart. */
function overlapsOf(spans: Span[]): Span[] {
  const overlaps: Span[] = [];
  let coveredTo = Number.NEGATIVE_INFINITY;
  for (const { from, to } of spans.sort((a, b) => a.from - b.from)) {
    const last = overlaps.at(-1);
    if (last && from <= last.to) last.to = Math.max(last.to, Math.min(to, coveredTo));
    else if (from <= coveredTo) overlaps.push({ from, to: Math.min(to, coveredTo) });
    coveredTo = Math.max(coveredTo, to);
  }
  return overlaps;
}

/**
 * Drops requests that another file also holds, since a repeat would look like a zero-second gap. Identical lines within
 * one file are real, so each copy cancels only one line of another file.
 */
export class DuplicateFinder {
  /** How many requests each source lost to each other, keyed "loser winner". */
  readonly losses = new Map<string, number>();
  private readonly overlaps: Span[];
  private readonly overlapEnds: number[];

  constructor(private readonly store: RequestStore) {
    this.overlaps = overlapsOf([...sourceSpans(store).values()]);
    this.overlapEnds = this.overlaps.map(({ to }) => to);
  }

  /** One crawler's requests without the repeats, in the same order and the same memory. */
  distinct(requests: Uint32Array): Uint32Array {
    if (this.overlaps.length === 0) return requests;
    const suspects = requests.filter((request) => this.isInOverlap(this.loggedTime(request)));
    const seconds = Float64Array.from(suspects, (request) => Math.floor(this.loggedTime(request) / SECOND));
    sortByKey(seconds, suspects);
    const repeats = new Set<number>();
    for (let start = 0, end = 1; start < suspects.length; start = end++) {
      while (seconds[end] === seconds[start]) end++;
      if (end - start === 1) continue;
      for (const alike of groupBy(suspects.subarray(start, end), (request) => this.store.urlHash(request)).values()) {
        if (alike.length > 1) this.findRepeats(alike, repeats);
      }
    }
    if (repeats.size === 0) return requests;
    let kept = 0;
    for (const request of requests) if (!repeats.has(request)) requests[kept++] = request;
    return requests.subarray(0, kept);
  }

  private loggedTime(request: number): number {
    return loggedTimeAt(this.store.blockOf(request), offsetOf(request));
  }

  private flags(request: number): number {
    return flagsAt(this.store.blockOf(request), offsetOf(request));
  }

  private isInOverlap(time: number): boolean {
    return this.overlaps[lowerBound(this.overlapEnds, time)]?.from <= time;
  }

  /** Of two formats for one request, the one that says more is kept. */
  private richness(request: number): number {
    const hasHost = this.store.clients.host[this.store.client(request)] !== NONE;
    return 2 * (this.flags(request) >> Flag.StampShift) + Number(hasHost);
  }

  private isSameRequest(a: number, b: number): boolean {
    const { host, address, peer } = this.store.clients;
    const [first, second] = [this.store.client(a), this.store.client(b)];
    const bothFine = (this.flags(a) & this.flags(b) & Flag.SubSecond) !== 0;
    return (
      ((this.flags(a) ^ this.flags(b)) & Flag.StatusMask) === 0 &&
      (address[first] === address[second] || peer[first] === peer[second]) &&
      (host[first] === host[second] || host[first] === NONE || host[second] === NONE) &&
      (!bothFine || this.flags(a) !== this.flags(b) || this.loggedTime(a) === this.loggedTime(b))
    );
  }

  /** @param alike Requests for one URL in one second. */
  private findRepeats(alike: number[], repeats: Set<number>): void {
    const sourceOf = (request: number): number => this.store.segmentOf(request).part.source;
    const bySource = [...groupBy(alike, sourceOf)].sort(
      (a, b) => this.richness(b[1][0]) - this.richness(a[1][0]) || a[0] - b[0],
    );
    const kept: number[] = [];
    for (const [source, requests] of bySource) {
      const unmatched = [...kept];
      for (const request of requests) {
        const at = unmatched.findIndex((other) => this.isSameRequest(request, other));
        if (at < 0) kept.push(request);
        else {
          repeats.add(request);
          addCount(this.losses, `${source} ${sourceOf(unmatched.splice(at, 1)[0])}`);
        }
      }
    }
  }
}

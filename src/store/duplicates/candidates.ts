import { lowerBound } from "../../common/collections.js";
import { sortByKey } from "../../common/sort.js";
import { SECOND, type Span } from "../../common/units.js";
import type { RequestStore } from "../store.js";

const URL_BITS = 20;

/** The stretches that at least `depth` of the spans cover, in order and apart. Both ends of a span are in it. */
export function coveredBy(spans: readonly Span[], depth: number): Span[] {
  const edges = spans
    .flatMap(({ from, to }) => [
      [from, 1],
      [to + 1, -1],
    ])
    .sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  const covered: Span[] = [];
  let open = 0;
  for (const [time, step] of edges) {
    if (step > 0 && open === depth - 1) covered.push({ from: time, to: time });
    if (step < 0 && open === depth) covered[covered.length - 1].to = time - 1;
    open += step;
  }
  return covered;
}

export function endsOf(spans: readonly Span[]): Float64Array {
  return Float64Array.from(spans, ({ to }) => to);
}

/** The requests of one crawler that may be duplicates. */
export class Candidates {
  /** By the second in which they were logged, then by URL, and then the oldest file's first. */
  readonly requests: Uint32Array;
  private readonly keys: Float64Array;

  constructor(store: RequestStore, crawler: number, spans: readonly Span[], ends: Float64Array) {
    const all = store.requestsOf(crawler);
    const keys = new Float64Array(all.length);
    let count = 0;
    for (let i = 0, span = 0; i < all.length; i++) {
      const time = store.loggedTime(all[i]);
      if ((span < ends.length && time > ends[span]) || (span > 0 && time <= ends[span - 1]))
        span = lowerBound(ends, time);
      if (span === ends.length || time < spans[span].from) continue;
      all[count] = all[i];
      keys[count++] = Math.floor(time / SECOND) * 2 ** URL_BITS + (store.urlHash(all[i]) >>> (32 - URL_BITS));
    }
    this.requests = all.subarray(0, count);
    this.keys = keys.subarray(0, count);
    sortByKey(this.keys, this.requests);
  }

  secondAt(place: number): number {
    return Math.floor(this.keys[place] / 2 ** URL_BITS);
  }

  /** Visits each group of two or more that were logged in one second, and are probably for one URL. */
  forEachAlike(visit: (requests: number[]) => void): void {
    const { keys, requests } = this;
    for (let start = 0, end = 1; start < keys.length; start = end++) {
      if (keys[end] !== keys[start]) continue;
      const alike = [requests[start]];
      for (; keys[end] === keys[start]; end++) alike.push(requests[end]);
      visit(alike);
    }
  }
}

/** Each crawler's requests that were logged within the spans, which are in order and apart. */
export function* candidatesIn(store: RequestStore, spans: readonly Span[]): Generator<Candidates> {
  if (spans.length === 0) return;
  const ends = endsOf(spans);
  for (const crawler of store.clients.crawlers.keys()) yield new Candidates(store, crawler, spans, ends);
}

import { concatenated, evenSample } from "../common/collections.js";
import type { Span } from "../common/units.js";
import type { Row } from "../rows/assemble.js";
import type { RequestStore } from "../store/store.js";
import type { TrafficClass } from "./classes.js";
import { bucketOf, type Survey } from "./survey.js";

export const TARGETS_PER_SURGE = 300;

const CLASS_OF_KIND = { crawler: "crawlers", fetcher: "fetchers", service: "services", scanner: "scanners" } as const;

/** One row's part in the whole traffic. */
export interface RowTraffic {
  who: Row["who"];
  class: TrafficClass;
  requests: number;
  bytes: number;
  /** Its requests in each of the survey's rises, by their numbers in the store. */
  inRise: number[][];
}

/** @param buckets Each class's requests by bucket, which the row's are added to. */
export function countRow(
  { who, requests }: Row,
  buckets: Record<TrafficClass, number[]>,
  { store, survey: { bucketing, rises }, window }: { store: RequestStore; survey: Survey; window: Span },
): RowTraffic {
  const own = buckets[CLASS_OF_KIND[who.kind]];
  const inRise = rises.map((): number[] => []);
  // Made before the loop: V8 compiles a long loop before it has seen what follows, and then bails out there for every row.
  const traffic = { who, class: CLASS_OF_KIND[who.kind], requests: 0, bytes: 0, inRise };
  for (let i = 0; i < requests.length; i++) {
    const time = store.loggedTime(requests[i]);
    if (time < window.from || time >= window.to) continue;
    traffic.requests++;
    traffic.bytes += store.size(requests[i]) || 0;
    own[bucketOf(time, bucketing)]++;
    for (let rise = 0; rise < rises.length; rise++) {
      if (time >= rises[rise].from && time < rises[rise].to) inRise[rise].push(requests[i]);
    }
  }
  return traffic;
}

/** The URLs of some of the rows' requests in a rise. */
export function targetsInRise(rows: readonly RowTraffic[], rise: number, store: RequestStore): string[] {
  const requests = concatenated(rows.map(({ who, inRise }) => (who.mayBePeople ? [] : inRise[rise])));
  const sample = evenSample(requests, TARGETS_PER_SURGE);
  return sample.map(store.lookUpTargets(sample));
}

import { quantileOf, quantileOfSorted, SAMPLE_SIZE, sampleGaps } from "../checks/statistics.js";
import { evenSample, sumOf } from "../common/collections.js";
import { DAY, MINUTE, round, SECOND, type Span } from "../common/units.js";
import type { Rate } from "../report/types.js";
import { type MinuteBuckets, minuteBuckets, placeOfPeak } from "../timeline/series.js";

/** "Now", for someone in an incident, is the end of the log. */
export const RECENT = 10 * MINUTE;

/** The requests of one period that a crawler's rates are about. */
export interface Paced {
  time: Float64Array;
  buckets: MinuteBuckets;
  /** A sample, shortest first. */
  gaps: Float64Array;
}

export function pacedOf(time: Float64Array): Paced {
  return { time, buckets: minuteBuckets(time), gaps: new Float64Array(sampleGaps(time)).sort() };
}

/** The time that the log covers within a period. */
export function coveredIn({ from, to }: Span, holes: readonly Span[]): number {
  const missing = sumOf(holes, (hole) => Math.max(0, Math.min(to, hole.to) - Math.max(from, hole.from)));
  return Math.max(0, to - from - missing);
}

export function rateOf({ time, gaps, buckets: { requests } }: Paced, covered: number): Rate {
  const medianGap = quantileOfSorted(gaps, 0.5);
  return {
    requests: time.length,
    activeMinutes: requests.length,
    meanPerMinute: round(time.length / Math.max(1, requests.length), 1),
    p95PerMinute: round(quantileOf(evenSample(requests, SAMPLE_SIZE), 0.95) ?? 0, 1),
    peakPerMinute: requests[placeOfPeak(requests)] ?? 0,
    medianGapSeconds: medianGap === null ? null : round(medianGap / SECOND, 3),
    perDay: covered >= DAY - RECENT ? Math.round((time.length * DAY) / covered) : null,
  };
}

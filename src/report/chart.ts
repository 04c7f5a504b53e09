import { isThrottled } from "../timeline/records.js";
import { Role } from "../timeline/roles.js";
import { minuteBuckets } from "../timeline/series.js";
import type { Timeline } from "../timeline/timeline.js";
import { iso, MINUTE, SECOND, type Span } from "../units.js";
import type { Chart, CrawlerReport } from "./types.js";

const MAX_BUCKETS = 240;
const GAP_BIN_SECONDS = [0, 1, 2, 5, 10, 30, 60, 300];

function gapCounts(time: Float64Array, fromSeconds: readonly number[]): number[] {
  const counts = new Uint32Array(fromSeconds.length);
  const ends = Float64Array.from([...fromSeconds.slice(1), Number.POSITIVE_INFINITY], (seconds) => seconds * SECOND);
  for (let i = 1; i < time.length; i++) {
    const gap = time[i] - time[i - 1];
    let bin = 0;
    while (gap >= ends[bin]) bin++;
    counts[bin]++;
  }
  return [...counts];
}

/** The times of the requests that a crawler's rates are about. */
export interface Paced {
  all: Float64Array;
  before: Float64Array;
  after: Float64Array;
}

export function chartOf(timeline: Timeline, paced: Paced, span: Span, delaySeconds: number | undefined): Chart {
  const firstMinute = Math.floor(span.from / MINUTE);
  const minutes = Math.floor(span.to / MINUTE) - firstMinute + 1;
  const bucketMinutes = Math.ceil(minutes / MAX_BUCKETS);
  // Writes outside a typed array are dropped, which is what stray dates deserve.
  const peaks = new Uint32Array(Math.ceil(minutes / bucketMinutes));
  const refusals = new Uint32Array(peaks.length);
  const bucketOf = (minute: number): number => Math.floor((minute - firstMinute) / bucketMinutes);
  const { minute, requests } = minuteBuckets(paced.all);
  for (let i = 0; i < minute.length; i++)
    peaks[bucketOf(minute[i])] = Math.max(peaks[bucketOf(minute[i])], requests[i]);
  const { status, time } = timeline;
  for (let i = 0; i < status.length; i++)
    if (isThrottled(status[i])) refusals[bucketOf(Math.floor(time[i] / MINUTE))]++;
  const fromSeconds = [...new Set([...GAP_BIN_SECONDS, delaySeconds ?? 0])].sort((a, b) => a - b);
  return {
    from: iso(firstMinute * MINUTE),
    bucketMinutes,
    peakPerMinute: [...peaks],
    refusals: [...refusals],
    gaps: { fromSeconds, before: gapCounts(paced.before, fromSeconds), after: gapCounts(paced.after, fromSeconds) },
  };
}

export function bucketsOf({ time, role, status }: Timeline): CrawlerReport["buckets"] {
  const { minute, requests } = minuteBuckets(time);
  let start = 0;
  return Array.from(minute, (number, i) => {
    const bucket = { minute: iso(number * MINUTE), requests: requests[i], counted: 0, refused: 0 };
    for (const end = start + requests[i]; start < end; start++) {
      if (role[start] === Role.Counted) bucket.counted++;
      if (isThrottled(status[start])) bucket.refused++;
    }
    return bucket;
  });
}

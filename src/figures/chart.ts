import { lowerBound } from "../common/collections.js";
import { DAY, iso, isoOrNull, MINUTE, SECOND, type Span } from "../common/units.js";
import type { Chart, CloseUp, CrawlerReport } from "../report/types.js";
import { isThrottled } from "../store/request.js";
import { Role } from "../timeline/roles.js";
import { type MinuteBuckets, minuteBuckets } from "../timeline/series.js";
import { NOT_LOGGED, type Timeline, timesOf } from "../timeline/timeline.js";
import type { Paced } from "./rates.js";

const MAX_BUCKETS = 240;
/** A close-up is this many waits long, in at most about this many buckets, with at least this much on each side. */
const CLOSE_UP_WAITS = 5;
const CLOSE_UP_BUCKETS = 100;
const CLOSE_UP_MARGIN = 20 * SECOND;
const GAP_BIN_SECONDS = [0, 1, 2, 5, 10, 30, 60, 300];

/** Lengths that a reader can name: parts of an hour, of a day, or whole days. */
const ROUND_MINUTES = [1, 2, 5, 10, 15, 30, 60, 120, 180, 240, 360, 720];

export interface Bucketing {
  /** In minutes since 1970. */
  firstMinute: number;
  bucketMinutes: number;
  buckets: number;
}

/** How every chart of a report divides its time. */
export function bucketingOf({ from, to }: Span): Bucketing {
  const firstMinute = Math.floor(from / MINUTE);
  const minutes = Math.floor(to / MINUTE) - firstMinute + 1;
  const least = minutes / MAX_BUCKETS;
  const bucketMinutes =
    ROUND_MINUTES.find((length) => length >= least) ?? Math.ceil(least / (DAY / MINUTE)) * (DAY / MINUTE);
  return { firstMinute, bucketMinutes, buckets: Math.ceil(minutes / bucketMinutes) };
}

function gapCounts({ gaps }: Paced, fromSeconds: readonly number[]): number[] {
  const starts = [...fromSeconds.map((seconds) => lowerBound(gaps, seconds * SECOND)), gaps.length];
  return fromSeconds.map((_, bin) => starts[bin + 1] - starts[bin]);
}

/** Raises each bucket to its busiest minute. Writes outside the array are dropped, which is what stray dates deserve. */
function raisePeaks(
  peaks: Uint32Array,
  { minute, requests }: MinuteBuckets,
  firstMinute: number,
  bucketMinutes: number,
): void {
  for (let i = 0; i < minute.length; i++) {
    const bucket = Math.floor((minute[i] - firstMinute) / bucketMinutes);
    if (requests[i] > peaks[bucket]) peaks[bucket] = requests[i];
  }
}

/** How many of these rising times fall in each bucket. */
function countsIn(times: Float64Array, from: number, length: number, buckets: number): number[] {
  const counts: number[] = new Array(buckets).fill(0);
  for (let start = lowerBound(times, from); start < times.length; ) {
    const bucket = Math.floor((times[start] - from) / length);
    if (bucket >= buckets) break;
    counts[bucket] = lowerBound(times, from + (bucket + 1) * length) - start;
    start += counts[bucket];
  }
  return counts;
}

/** The 429 and 503 answers: when each came, and the seconds that the log says it asked for. */
interface ChartRefusals {
  time: Float64Array;
  seconds: Float64Array;
}

function refusalsIn({ errors, retryAfter, status, time }: Timeline): ChartRefusals {
  const refusals = { time: new Float64Array(errors.length), seconds: new Float64Array(errors.length) };
  let count = 0;
  errors.forEach((index, place) => {
    refusals.time[count] = time[index];
    refusals.seconds[count] = retryAfter[place];
    if (isThrottled(status[index])) count++;
  });
  return { time: refusals.time.subarray(0, count), seconds: refusals.seconds.subarray(0, count) };
}

/** Around the middle one of the waits that followed a spell without refusals. */
function closeUpOf(times: Float64Array, refusals: ChartRefusals, usualSeconds: number, span: Span): CloseUp | null {
  const waitAt = (place: number): number =>
    (refusals.seconds[place] === NOT_LOGGED ? usualSeconds : refusals.seconds[place]) * SECOND;
  const followsCalm = (place: number): boolean =>
    place === 0 || refusals.time[place] - refusals.time[place - 1] > 2 * usualSeconds * SECOND;
  const openers: number[] = [];
  for (let place = 0; place < refusals.time.length; place++)
    if (followsCalm(place) && waitAt(place) > 0) openers.push(place);
  if (openers.length === 0) return null;
  const opener = openers[(openers.length - 1) >> 1];
  const [start, wait] = [refusals.time[opener], waitAt(opener)];
  const length = Math.ceil((CLOSE_UP_WAITS * wait) / CLOSE_UP_BUCKETS / SECOND) * SECOND;
  const margin = Math.max(((CLOSE_UP_WAITS - 1) / 2) * wait, CLOSE_UP_MARGIN);
  const from = Math.floor(Math.max(span.from, start - margin) / SECOND) * SECOND;
  const buckets = Math.max(0, Math.floor((Math.min(span.to, start + wait + margin) - from) / length)) + 1;
  return {
    from: iso(from),
    bucketSeconds: length / SECOND,
    requests: countsIn(times, from, length, buckets),
    refusals: countsIn(refusals.time, from, length, buckets),
    wait: { from: iso(start), to: iso(start + wait) },
  };
}

/** @param waitSeconds The Retry-After that it was usually sent. */
export function chartOf(
  timeline: Timeline,
  before: Paced,
  after: Paced,
  span: Span,
  delaySeconds: number | undefined,
  waitSeconds?: number | null,
): Chart {
  const { firstMinute, bucketMinutes, buckets } = bucketingOf(span);
  const peaks = new Uint32Array(buckets);
  for (const paced of [before, after]) raisePeaks(peaks, paced.buckets, firstMinute, bucketMinutes);
  // The minute of the change is shared between the two periods.
  const shared = after.buckets.minute.subarray(0, Number(after.buckets.minute[0] === before.buckets.minute.at(-1)));
  raisePeaks(
    peaks,
    { minute: shared, requests: Uint32Array.of(after.buckets.requests[0] + (before.buckets.requests.at(-1) ?? 0)) },
    firstMinute,
    bucketMinutes,
  );
  const counts = (times: Float64Array): number[] =>
    countsIn(times, firstMinute * MINUTE, bucketMinutes * MINUTE, buckets);
  const refusals = refusalsIn(timeline);
  const fromSeconds = [...new Set([...GAP_BIN_SECONDS, delaySeconds ?? 0])].sort((a, b) => a - b);
  return {
    from: iso(firstMinute * MINUTE),
    bucketMinutes,
    requests: counts(timeline.time),
    peakPerMinute: [...peaks],
    refusals: counts(refusals.time),
    firstRefusal: isoOrNull(refusals.time[0]),
    fetches: counts(timesOf(timeline.fetches)),
    gaps: { fromSeconds, before: gapCounts(before, fromSeconds), after: gapCounts(after, fromSeconds) },
    closeUp: waitSeconds ? closeUpOf(timeline.time, refusals, waitSeconds, span) : null,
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

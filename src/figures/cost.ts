import { quantileOfSorted, SAMPLE_SIZE } from "../checks/statistics.js";
import { evenSample, lowerBound, sumOf } from "../common/collections.js";
import { MINUTE, round, SECOND, type Span } from "../common/units.js";
import type { Answers, CrawlerReport, Measured } from "../report/types.js";
import { isThrottled } from "../store/request.js";
import { Role } from "../timeline/roles.js";
import type { Timeline } from "../timeline/timeline.js";
import { RECENT } from "./rates.js";

const MIN_RECENT = 30 * SECOND;
const LATEST_REQUESTS = 20;
/** A limit is at work from the point after which this many more requests were turned away than served. */
const LIMIT_MARGIN = 5;
/** Responses this slow to a crawler this gentle, and this small, are the origin's trouble and not the crawler's. */
const SLOW_RESPONSE = SECOND;
const GENTLE_PER_MINUTE = 60;
const DOWNLOAD_BYTES = 1e6;

function isBlocked(status: number): boolean {
  return status === 403 || status === 444 || status === 451;
}

function isServed(status: number): boolean {
  return !isThrottled(status) && !isBlocked(status);
}

export function answersIn(status: ArrayLike<number>): Answers {
  let refused = 0;
  let blocked = 0;
  for (let i = 0; i < status.length; i++) {
    if (isThrottled(status[i])) refused++;
    else if (isBlocked(status[i])) blocked++;
  }
  return { served: status.length - refused - blocked, refused, blocked };
}

export function latestAnswersIn({ status, role }: Pick<Timeline, "status" | "role">): Answers {
  const latest: number[] = [];
  for (let i = status.length - 1; i >= 0 && latest.length < LATEST_REQUESTS; i--)
    if (role[i] !== Role.Robots) latest.push(status[i]);
  return answersIn(latest);
}

/** Where a limit or a block began to turn most requests away; -1 if none did. */
function limitStartIn(status: Uint16Array): number {
  let [start, best, lead] = [-1, LIMIT_MARGIN, 0];
  for (let i = status.length - 1; i >= 0; i--) {
    lead += isServed(status[i]) ? -1 : 1;
    if (lead >= best) [start, best] = [i, lead];
  }
  return start;
}

export function recentRatesOf(
  { time, status }: Pick<Timeline, "time" | "status">,
  { from, to }: Span,
): Pick<CrawlerReport["rates"], "recentPerMinute" | "recentServedPerMinute"> {
  const perMinute = (requests: number, since: number): number =>
    round((requests * MINUTE) / Math.max(MIN_RECENT, to - since), 1);
  const since = Math.max(from, to - RECENT);
  const first = lowerBound(time, since);
  const recent = status.subarray(first, lowerBound(time, to + 1));
  const limitStart = limitStartIn(recent);
  const { served } = answersIn(recent.subarray(Math.max(0, limitStart)));
  return {
    recentPerMinute: perMinute(recent.length, since),
    recentServedPerMinute: perMinute(served, limitStart < 0 ? since : time[first + limitStart]),
  };
}

export function responseTimesOf(
  duration: Float32Array,
  perMinute: number,
  meanBytes: number,
): CrawlerReport["responseTimes"] {
  let total = 0;
  let timed = 0;
  for (let i = 0; i < duration.length; i++) {
    if (!(duration[i] >= 0)) continue;
    total += duration[i];
    timed++;
  }
  if (timed === 0) return null;
  const known = timed === duration.length ? duration : duration.filter((value) => value >= 0);
  const sample = new Float64Array(evenSample(known, SAMPLE_SIZE)).sort();
  const median = quantileOfSorted(sample, 0.5) ?? 0;
  return {
    medianSeconds: round(median / SECOND, 3),
    p95Seconds: round((quantileOfSorted(sample, 0.95) ?? 0) / SECOND, 3),
    totalSeconds: round(total / SECOND, 1),
    originIsSlow: median >= SLOW_RESPONSE && perMinute <= GENTLE_PER_MINUTE && meanBytes < DOWNLOAD_BYTES,
  };
}

type Costed = Pick<Measured, "answers" | "bytes" | "responseTimes">;

/** Each row's mean share of the costs that the log shows: requests served, bytes, and server time. */
export function weightsOf(rows: readonly Costed[]): number[] {
  const costs = [
    ({ answers }: Costed) => answers.served,
    ({ bytes }: Costed) => bytes ?? 0,
    ({ responseTimes }: Costed) => responseTimes?.totalSeconds ?? 0,
  ]
    .map((costOf) => ({ costOf, total: sumOf(rows, costOf) }))
    .filter(({ total }) => total > 0);
  return rows.map((row) =>
    round(
      sumOf(costs, ({ costOf, total }) => costOf(row) / total / costs.length),
      6,
    ),
  );
}

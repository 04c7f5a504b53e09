import { lowerBound, sumOf } from "../collections.js";
import { isError } from "../timeline/records.js";
import { Role } from "../timeline/roles.js";
import type { Timeline } from "../timeline/timeline.js";
import { MINUTE, SECOND, type Span } from "../units.js";
import type { Case } from "./case.js";
import type { Refusal } from "./episodes.js";
import { quantileOf } from "./statistics.js";
import { RETRY } from "./thresholds.js";

/** What a crawler did after being told to wait once. */
export interface Wait {
  refusal: number;
  /** The index of a request that asked for a refused URL again too soon, if one did. */
  earlyRetry: number | null;
  /** Whether its very next request was for the refused URL, just as the wait ended. */
  retriedOnTime: boolean;
  /** Its requests after those in flight and before the wait was over: the first one's index, and how many. */
  firstInside: number;
  requests: number;
  requestsFromRefusedAddress: number;
  /** What it would have sent in that time, by its pace just before, by its pace before any refusal, and by its rhythm. */
  expectedByPace: number;
  expectedByFirstPace: number;
  expectedByRhythm: number;
}

function slackOf({ timing }: Timeline): number {
  return timing === "start-to-the-millisecond" ? RETRY.exactSlack : RETRY.slack;
}

/** The part of a wait in which no request can be excused, measured from the refusal. */
function insideOf(timeline: Timeline, wait: number): Span {
  const share = wait * RETRY.inFlightShare;
  const from =
    timeline.timing === "start-to-the-millisecond"
      ? Math.min(RETRY.exactInFlight, share)
      : Math.floor(Math.min(RETRY.maxInFlight, Math.max(RETRY.minInFlight, share)) / SECOND) * SECOND;
  return { from, to: Math.max(from, wait - slackOf(timeline)) };
}

function isRetriedOnTime(timeline: Timeline, { index, wait }: Refusal): boolean {
  const late = timeline.time[index + 1] - timeline.time[index] - wait;
  return late >= -slackOf(timeline) && late <= RETRY.onTime && timeline.urlAt(index + 1) === timeline.urlAt(index);
}

function requestsIn(time: Float64Array, start: number, { from, to }: Span): number {
  return lowerBound(time, start + to) - lowerBound(time, start + from);
}

/** Requests that were served: those just before `index`, or if there are too few, the first ones of all. */
function servedNear({ status, length }: Timeline, index: number): number[] {
  const served: number[] = [];
  const reach = 20 * RETRY.paceRequests;
  for (let i = index - 1; i >= Math.max(0, index - reach) && served.length < RETRY.paceRequests; i--) {
    if (!isError(status[i])) served.push(i);
  }
  if (served.length >= RETRY.minPaceRequests) return served;
  for (let i = index; i < Math.min(length - 1, index + reach) && served.length < RETRY.paceRequests; i++) {
    if (!isError(status[i])) served.push(i);
  }
  return served;
}

/** The mean gap after a served request, leaving out the lulls between visits; NaN if too few were served. */
function usualGap({ time }: Timeline, served: readonly number[], wait: number): number {
  const gaps = served.map((i) => time[i + 1] - time[i]);
  const lull = Math.max(10 * (quantileOf(gaps, 0.5) ?? 0), 2 * wait, MINUTE);
  const usual = gaps.filter((gap) => gap <= lull);
  const total = sumOf(usual, (gap) => gap);
  // Requests that all share one second of the log still took some time.
  return usual.length < RETRY.minPaceRequests ? Number.NaN : Math.max(total, RETRY.slack) / usual.length;
}

/** The most that the usual gap could really be, since the log blurs both ends of every run of served requests. */
function longestUsualGap({ status, timing }: Timeline, served: readonly number[], gap: number): number {
  if (timing === "start-to-the-millisecond") return gap;
  const runs = served.filter((i) => isError(status[i + 1])).length;
  const rounding = (RETRY.margin * Math.sqrt(runs) * RETRY.slack) / 2 / served.length;
  // A served request that is stamped at its end falls among the refusals after it, which halves the gap seen.
  return (gap + rounding) * (timing === "either-end" ? 1 + runs / served.length : 1);
}

/** The gap that it kept before any refusal could have slowed it; NaN if the log does not show that. */
function firstGapOf(timeline: Timeline, { index, wait }: Refusal): number {
  const served = usualGap(timeline, servedNear(timeline, index), wait);
  // One whose operator promises to slow down may have done so before the log began.
  if (!Number.isNaN(served) || timeline.party.crawler.profile?.backOff) return served;
  const count = Math.min(RETRY.paceRequests, timeline.length - 1 - index);
  const opening = (timeline.time[index + count] - timeline.time[index]) / count;
  return opening > 0 && opening <= RETRY.unservedMaxGap ? opening : Number.NaN;
}

/** How many requests usually follow a served one in the same stretch. For a crawler that comes in bursts, few do. */
function usualFollowers(
  { time }: Timeline,
  served: readonly number[],
  inside: Span,
  refusalTimes: Float64Array,
): number | null {
  const undisturbed = served.filter((i) => requestsIn(refusalTimes, time[i], { from: 0, to: inside.to }) === 0);
  if (undisturbed.length < RETRY.minPaceRequests) return null;
  return sumOf(undisturbed, (i) => requestsIn(time, time[i], inside)) / undisturbed.length;
}

/** For each refusal whose URL was asked for again too soon, the index of that retry. */
function earlyRetries(timeline: Timeline, refusals: readonly Refusal[]): Map<number, number> {
  const { time, length } = timeline;
  const retries = new Map<number, number>();
  const waiting = new Map<number, Refusal>();
  let openUntil = 0;
  for (let next = 0, i = refusals[0].index; i < length; i++) {
    if (time[i] >= openUntil) {
      if (next === refusals.length) break;
      i = refusals[next].index;
      waiting.clear();
    }
    const url = timeline.urlAt(i);
    const refused = waiting.get(url);
    const elapsed = refused ? time[i] - time[refused.index] : 0;
    if (refused && elapsed > 0 && elapsed < refused.wait - slackOf(timeline) && !retries.has(refused.index))
      retries.set(refused.index, i);
    if (refusals[next]?.index !== i) continue;
    waiting.set(url, refusals[next]);
    openUntil = Math.max(openUntil, time[i] + refusals[next++].wait);
  }
  return retries;
}

/** Silence is not obedience, and a hole in the log is not a pause. */
function isObservable({ timeline: { time, length }, holes }: Case, start: number, wait: number): boolean {
  const comesBack = time[length - 1] >= start + wait - RETRY.slack;
  const resumed = time[lowerBound(time, start + wait - RETRY.slack)];
  // In a log of one crawler its own pause looks like a hole, but one that ends when the wait does is a pause.
  const endsOnTime = resumed <= start + wait + MINUTE;
  // Holes are known in whole minutes, so each may reach up to a minute further either way.
  const hides = ({ from, to }: Span): boolean =>
    from - MINUTE < start + wait && to > start && !(endsOnTime && to + MINUTE > start + wait);
  return comesBack && !holes.some(hides);
}

/** The waits that do not overlap, each opened by the first refusal after the one before. */
export function waitsIn(facts: Case, episodes: readonly Refusal[][]): Wait[] {
  const { timeline } = facts;
  const { time, role } = timeline;
  const timed = episodes
    .map((episode) => episode.filter(({ wait }) => wait > 0))
    .filter((episode) => episode.length > 0);
  if (timed.length === 0) return [];
  const retries = earlyRetries(timeline, timed.flat());
  const refusalTimes = Float64Array.from(episodes.flat(), ({ index }) => time[index]);
  const firstGap = firstGapOf(timeline, timed[0][0]);
  const waits: Wait[] = [];
  let open: Wait | undefined;
  let openUntil = 0;
  for (const episode of timed) {
    let pace: { gap: number; followers: number; length: number } | undefined;
    for (const { index, wait } of episode) {
      if (time[index] < openUntil) {
        if (open) open.earlyRetry ??= retries.get(index) ?? null;
        continue;
      }
      openUntil = time[index] + wait - slackOf(timeline);
      open = undefined;
      const inside = insideOf(timeline, wait);
      const length = inside.to - inside.from;
      // The wait begins when the refusal arrives, which for a slow one is well after its request began.
      const firstInside = lowerBound(time, time[index] + inside.from + (timeline.duration[index] || 0));
      if (!isObservable(facts, time[index], wait) && !retries.has(index)) continue;
      if (!pace) {
        const served = servedNear(timeline, episode[0].index);
        const gap = usualGap(timeline, served, wait);
        const byGap = length / longestUsualGap(timeline, served, gap);
        pace = { gap, followers: usualFollowers(timeline, served, inside, refusalTimes) ?? byGap, length };
      }
      open = {
        refusal: index,
        earlyRetry: retries.get(index) ?? null,
        retriedOnTime: isRetriedOnTime(timeline, { index, wait }),
        firstInside,
        requests: 0,
        requestsFromRefusedAddress: 0,
        expectedByPace: length / pace.gap || 0,
        expectedByFirstPace: length / firstGap || 0,
        expectedByRhythm: (pace.followers * length) / pace.length || 0,
      };
      for (let i = firstInside; time[i] < time[index] + inside.to; i++) {
        if (role[i] === Role.Robots) continue;
        open.requests++;
        if (timeline.addressAt(i) === timeline.addressAt(index)) open.requestsFromRefusedAddress++;
      }
      waits.push(open);
    }
  }
  return waits;
}

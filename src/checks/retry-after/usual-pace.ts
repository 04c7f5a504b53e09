import { lowerBound } from "../../common/collections.js";
import { MINUTE, type Span } from "../../common/units.js";
import { isError } from "../../store/request.js";
import type { Timeline } from "../../timeline/timeline.js";
import { quantileOf } from "../statistics.js";
import { RETRY } from "./thresholds.js";

/** How far served requests are looked for. */
const REACH = 20 * RETRY.paceRequests;

/** How a crawler behaves while it is being served, around one point after another. */
export class UsualPace {
  /** NaN when too few requests were served. */
  gap = Number.NaN;
  /** The most that the gap could really be. */
  private longestGap = Number.NaN;
  private readonly room = new Int32Array(RETRY.paceRequests);
  /** In order. */
  private served = this.room;
  private readonly errorTimes: Float64Array;

  constructor(private readonly timeline: Timeline) {
    this.errorTimes = new Float64Array(timeline.errors).map((index) => timeline.time[index]);
  }

  moveTo(index: number, wait: number): this {
    const { status, time, timing } = this.timeline;
    const served = this.servedNear(index);
    const seen = meanGapAfter(time, served, wait);
    // The log blurs the end of each run of served requests, by rounding and by stamping a slow one among later refusals.
    let runs = 0;
    for (let i = 0; i < served.length; i++) if (isError(status[served[i] + 1])) runs++;
    const blurred = timing === "start-to-the-millisecond" ? 0 : runs / served.length;
    this.served = served;
    this.longestGap = seen * (timing === "either-end" ? 1 + blurred : 1) + blurred * RETRY.slack;
    this.gap = seen;
    if (blurred > RETRY.loneShare) {
      // Behind a rate limiter every run is one request long. If blur could explain it, all its gaps show its pace best.
      const [first, last] = [served[0], served[served.length - 1]];
      const overall = (time[last] - time[first]) / (last - first);
      if (overall <= this.longestGap) this.gap = Math.max(seen, overall);
    }
    return this;
  }

  /** How many requests usually follow a served one in the same stretch. For a crawler that comes in bursts, few do. */
  followers({ from, to }: Span): number {
    const { served, errorTimes } = this;
    const { time } = this.timeline;
    let undisturbed = 0;
    let followers = 0;
    let error = lowerBound(errorTimes, time[served[0]]);
    let first = -1;
    let end = -1;
    for (let i = 0; i < served.length; i++) {
      const start = time[served[i]];
      while (error < errorTimes.length && errorTimes[error] < start) error++;
      if (error < errorTimes.length && errorTimes[error] < start + to) continue;
      if (first < 0) first = end = lowerBound(time, start);
      while (first < time.length && time[first] < start + from) first++;
      while (end < time.length && time[end] < start + to) end++;
      followers += end - first;
      undisturbed++;
    }
    return undisturbed < RETRY.minPaceRequests ? (to - from) / this.longestGap : followers / undisturbed;
  }

  private isNeverServedNear(index: number): boolean {
    const { errors, length } = this.timeline;
    const [from, to] = [Math.max(0, index - REACH), Math.min(length - 1, index + REACH)];
    return lowerBound(errors, to) - lowerBound(errors, from) === to - from;
  }

  /** Requests that were served: those just before `index`, or if there are too few, the first ones of all. */
  private servedNear(index: number): Int32Array<ArrayBuffer> {
    const { room } = this;
    const { status, length } = this.timeline;
    let start = room.length;
    if (this.isNeverServedNear(index)) return room.subarray(0, 0);
    for (let i = index - 1; i >= Math.max(0, index - REACH) && start > 0; i--)
      if (!isError(status[i])) room[--start] = i;
    if (room.length - start >= RETRY.minPaceRequests) return start === 0 ? room : room.subarray(start);
    let end = room.length - start;
    room.copyWithin(0, start);
    for (let i = index; i < Math.min(length - 1, index + REACH) && end < room.length; i++)
      if (!isError(status[i])) room[end++] = i;
    return room.subarray(0, end);
  }
}

/** The gap that it kept before any refusal could have slowed it; NaN if the log does not show that. */
export function firstGapOf({ time, length }: Timeline, pace: UsualPace, first: number, wait: number): number {
  const { gap } = pace.moveTo(first, wait);
  if (!Number.isNaN(gap)) return gap;
  const count = Math.min(RETRY.paceRequests, length - 1 - first);
  const opening = (time[first + count] - time[first]) / count;
  return opening > 0 && opening <= RETRY.unservedMaxGap ? opening : Number.NaN;
}

/** Whether the log holds a stretch in which nothing held it back. */
export function isEverServedFreely({ errors, length }: Timeline): boolean {
  const isFreeUpTo = (end: number, place: number): boolean => end - (errors[place - 1] ?? -1) > RETRY.minPaceRequests;
  return errors.some(isFreeUpTo) || isFreeUpTo(length, errors.length);
}

function meanUpTo(gaps: readonly number[], lull: number): number {
  let count = 0;
  let total = 0;
  for (let i = 0; i < gaps.length; i++) {
    if (gaps[i] > lull) continue;
    count++;
    total += gaps[i];
  }
  // Requests that all share one second of the log still took some time.
  return count < RETRY.minPaceRequests ? Number.NaN : Math.max(total, RETRY.slack) / count;
}

/** Leaves out the lulls between visits: gaps longer than two waits, a minute, and ten of its median gaps. */
function meanGapAfter(time: Float64Array, served: Int32Array, wait: number): number {
  const gaps: number[] = [];
  let longest = 0;
  for (let i = 0; i < served.length; i++) {
    gaps.push(time[served[i] + 1] - time[served[i]]);
    longest = Math.max(longest, gaps[i]);
  }
  const lull = Math.max(2 * wait, MINUTE);
  return meanUpTo(gaps, longest <= lull ? lull : Math.max(lull, 10 * (quantileOf(gaps, 0.5) ?? 0)));
}

import { lowerBound } from "../collections.js";
import { MINUTE } from "../units.js";
import { Role } from "./roles.js";
import type { Timeline } from "./timeline.js";

/** Some of a timeline's requests: when each began, and its index in the timeline. */
export interface Series {
  time: Float64Array;
  index: Uint32Array;
}

/** The requests that Crawl-delay covers. */
export function countedSeries({ time, role, length }: Timeline): Series {
  const series = { time: new Float64Array(length), index: new Uint32Array(length) };
  let count = 0;
  for (let i = 0; i < length; i++) {
    if (role[i] !== Role.Counted) continue;
    series.time[count] = time[i];
    series.index[count++] = i;
  }
  return slice(series, 0, count);
}

export function slice({ time, index }: Series, start: number, end: number): Series {
  return { time: time.subarray(start, end), index: index.subarray(start, end) };
}

/** Those that began in [from, to). */
export function between(series: Series, from: number, to: number): Series {
  return slice(series, lowerBound(series.time, from), lowerBound(series.time, to));
}

/** @param keeps Is given an index in the timeline. */
export function where({ time, index }: Series, keeps: (index: number) => boolean): Series {
  const kept = { time: new Float64Array(time.length), index: new Uint32Array(time.length) };
  let count = 0;
  for (let i = 0; i < time.length; i++) {
    if (!keeps(index[i])) continue;
    kept.time[count] = time[i];
    kept.index[count++] = index[i];
  }
  return slice(kept, 0, count);
}

/** The minutes that had a request, in order, and how many each had. */
export interface MinuteBuckets {
  minute: Int32Array;
  requests: Uint32Array;
}

export function minuteBuckets(time: Float64Array): MinuteBuckets {
  const most = time.length === 0 ? 0 : Math.min(time.length, Math.ceil((time[time.length - 1] - time[0]) / MINUTE) + 1);
  const minute = new Int32Array(most);
  const requests = new Uint32Array(most);
  let count = 0;
  let minuteEnd = Number.NEGATIVE_INFINITY;
  for (let i = 0; i < time.length; i++) {
    if (time[i] >= minuteEnd) {
      minute[count] = Math.floor(time[i] / MINUTE);
      minuteEnd = (minute[count++] + 1) * MINUTE;
    }
    requests[count - 1]++;
  }
  return { minute: minute.subarray(0, count), requests: requests.subarray(0, count) };
}

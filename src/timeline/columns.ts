import { Stamp } from "../logs/entry.js";
import { durationAt, Flag, flagsAt, isRedirect, kindOf, offsetOf, stampOf, startTimeAt } from "./records.js";
import { sortByKey } from "./sort.js";
import type { RequestStore } from "./store.js";

/** How well a log tells when requests began. */
export type Timing = "start-to-the-millisecond" | "start-to-the-second" | "either-end";

/** Requests in order of their start, one typed array for each thing known about them. */
export interface Columns {
  request: Uint32Array;
  time: Float64Array;
  status: Uint16Array;
  kind: Uint8Array;
  client: Uint32Array;
  pathClass: Uint32Array;
  /** NaN where the log has none. */
  duration: Float32Array;
  timing: Timing;
}

/** Sorts a redirect before the request that follows it in the same second, whatever the order of the lines. */
const AFTER_REDIRECTS = 0.5;

function sortedStarts(store: RequestStore, requests: Uint32Array): Float64Array {
  const time = new Float64Array(requests.length);
  for (let i = 0; i < requests.length; i++) {
    const block = store.blockOf(requests[i]);
    const at = offsetOf(requests[i]);
    time[i] = startTimeAt(block, at) + (isRedirect(flagsAt(block, at) & Flag.StatusMask) ? 0 : AFTER_REDIRECTS);
  }
  sortByKey(time, requests);
  return time;
}

/** Sorts `request` in place and reads the records that it names. */
export function gatherColumns(store: RequestStore, request: Uint32Array): Columns {
  const { length } = request;
  const time = sortedStarts(store, request);
  const status = new Uint16Array(length);
  const kind = new Uint8Array(length);
  const client = new Uint32Array(length);
  const pathClass = new Uint32Array(length);
  const duration = new Float32Array(length);
  let startsKnown = true;
  let allFlags = -1;
  for (let i = 0; i < length; i++) {
    const block = store.blockOf(request[i]);
    const at = offsetOf(request[i]);
    const flags = flagsAt(block, at);
    time[i] = Math.floor(time[i]);
    status[i] = flags & Flag.StatusMask;
    kind[i] = kindOf(flags);
    client[i] = store.client(request[i]);
    pathClass[i] = store.pathClass(request[i]);
    duration[i] = durationAt(block, at);
    startsKnown &&= stampOf(flags) === Stamp.Start || (stampOf(flags) === Stamp.End && duration[i] >= 0);
    allFlags &= flags;
  }
  const exact = (allFlags & Flag.SubSecond) !== 0 ? "start-to-the-millisecond" : "start-to-the-second";
  return { request, time, status, kind, client, pathClass, duration, timing: startsKnown ? exact : "either-end" };
}

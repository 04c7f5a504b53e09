import { sortByKey } from "../common/sort.js";
import { Stamp } from "../logs/parse/fields.js";
import {
  BLOCK_SHIFT,
  ClientTrait,
  durationAt,
  kindIn,
  Mark,
  methodIn,
  offsetOf,
  pathClassIn,
  startTimeAt,
  statusIn,
  Word,
} from "./records.js";
import { isRedirect } from "./request.js";
import type { RequestStore } from "./store.js";

export { urlHashOf } from "../ingest/requests/target.js";

/** How well a log tells when requests began. */
export type Timing = "start-to-the-millisecond" | "start-to-the-second" | "either-end";

/** Requests in order of their start, one typed array for each thing known about them. */
export interface Columns {
  request: Uint32Array;
  time: Float64Array;
  status: Uint16Array;
  kind: Uint8Array;
  method: Uint8Array;
  client: Uint32Array;
  pathClass: Uint32Array;
  /** The hash of the path and query. */
  url: Int32Array;
  /** The same hash of the referer's, or `NO_REFERER`. */
  referer: Int32Array;
  /** NaN where the log has none; empty when it has none at all. */
  duration: Float32Array;
  timing: Timing;
  /** Whether some line named no time zone, and the user gave none. */
  zoneGuessed: boolean;
  /** Whether some target may be what the server rewrote a request to. Such a path is never classed as barred. */
  rewritten: boolean;
}

/** Sorts a redirect before the request that follows it in the same second, whatever the order of the lines. */
const AFTER_REDIRECTS = 0.5;

/** What some request turned out to have. */
enum Seen {
  Duration = 1,
  UnknownStart = 2,
  WholeSecond = 4,
  GuessedZone = 8,
  Rewritten = 16,
}

function seenIn(traits: number, isTimed: boolean): number {
  const stamp = traits & ClientTrait.StampMask;
  return (
    (isTimed ? Seen.Duration : 0) |
    (stamp === Stamp.Start || (stamp === Stamp.End && isTimed) ? 0 : Seen.UnknownStart) |
    (traits & ClientTrait.SubSecond ? 0 : Seen.WholeSecond) |
    (traits & ClientTrait.ZoneGuessed ? Seen.GuessedZone : 0) |
    (traits & ClientTrait.Rewritten ? Seen.Rewritten : 0)
  );
}

function fillSortKeys(blocks: readonly Int32Array[], request: Uint32Array, time: Float64Array): void {
  for (let i = 0; i < request.length; i++) {
    const block = blocks[request[i] >>> BLOCK_SHIFT];
    const at = offsetOf(request[i]);
    time[i] = startTimeAt(block, at) + (isRedirect(statusIn(block[at + Word.Outcome])) ? 0 : AFTER_REDIRECTS);
  }
}

function fillColumns(store: RequestStore, columns: Columns): number {
  const {
    blocks,
    clients: { traits },
  } = store;
  const { request, time, status, kind, method, client, pathClass, url, referer, duration } = columns;
  const { hashes } = store.targets;
  let seen = 0;
  for (let i = 0; i < request.length; i++) {
    const block = blocks[request[i] >>> BLOCK_SHIFT];
    const at = offsetOf(request[i]);
    const marks = block[at + Word.MinuteAndMarks];
    const outcome = block[at + Word.Outcome];
    time[i] = Math.floor(time[i]);
    status[i] = statusIn(outcome);
    kind[i] = kindIn(outcome);
    pathClass[i] = pathClassIn(outcome);
    method[i] = methodIn(marks);
    client[i] = block[at + Word.Client];
    url[i] = hashes[block[at + Word.Target]];
    if (marks & Mark.Referer) referer[i] = store.refererHash(request[i]);
    duration[i] = durationAt(block, at);
    seen |= seenIn(traits[client[i]], duration[i] >= 0);
  }
  return seen;
}

/** Sorts `request` in place and reads the records that it names. */
export function columnsOf(store: RequestStore, request: Uint32Array): Columns {
  const { blocks } = store;
  const { length } = request;
  const columns: Columns = {
    request,
    time: new Float64Array(length),
    status: new Uint16Array(length),
    kind: new Uint8Array(length),
    method: new Uint8Array(length),
    client: new Uint32Array(length),
    pathClass: new Uint32Array(length),
    url: new Int32Array(length),
    referer: new Int32Array(length),
    duration: new Float32Array(length),
    timing: "either-end",
    zoneGuessed: false,
    rewritten: false,
  };
  fillSortKeys(blocks, request, columns.time);
  sortByKey(columns.time, request);
  const seen = fillColumns(store, columns);
  if (!(seen & Seen.Duration)) columns.duration = new Float32Array(0);
  if (!(seen & Seen.UnknownStart))
    columns.timing = seen & Seen.WholeSecond ? "start-to-the-second" : "start-to-the-millisecond";
  columns.zoneGuessed = (seen & Seen.GuessedZone) !== 0;
  columns.rewritten = (seen & Seen.Rewritten) !== 0;
  return columns;
}

import { addCount, Numbering } from "../common/collections.js";
import type { Columns, Timing } from "../store/columns.js";
import type { FollowsRedirects } from "./redirects.js";

export const NOT_LOGGED = -1;

export interface RobotsFetch {
  time: number;
  status: number;
  /** Whether the answer carried the file. */
  delivered: boolean;
  /** NaN when not logged. */
  size: number;
  address: number;
  network: number;
  /** Whether many unrelated clients arrive from that address. */
  viaProxy: boolean;
}

/** One number for each of a row's clients. Equal numbers mean the same address, or the same network. */
export interface ClientColumns {
  address: Int32Array;
  network: Int32Array;
  requests: Uint32Array;
}

/** One row's requests within the time judged, in order of their start. An index means a place in it. */
export interface Timeline {
  length: number;
  /** Each one's number in the store. */
  request: Uint32Array;
  time: Float64Array;
  status: Uint16Array;
  role: Uint8Array;
  pathClass: Columns["pathClass"];
  /** The hash of the path and query. */
  url: Int32Array;
  /** A place in `clients`. */
  client: Uint32Array;
  /** Which of the site's origins, a host name and port, it went to; null when there is only one. */
  origin: Uint32Array | null;
  /** Which of the host-less files that run side by side it came from; null when there is only one. */
  stream: Uint32Array | null;
  /** Empty when the log has no response times. */
  duration: Float32Array;
  timing: Timing;
  /** Whether the log names no time zone, and the user gave none. */
  zoneGuessed: boolean;
  /** Whether the log holds paths as the server rewrote them. */
  rewritten: boolean;
  followsRedirects: FollowsRedirects;
  /** Its first request in the logs, even before the time judged. */
  firstSeen: number;
  clients: ClientColumns;
  /** Whether its busiest address is a proxy's or a private one, so that addresses do not tell clients apart. */
  behindProxy: boolean;
  /** Those before the time judged too, since they show what it knew. */
  fetches: RobotsFetch[];
  /** The indexes of the answers that tell a crawler to back off. */
  errors: Uint32Array;
  /** Beside each error, the seconds that it asked for; NaN if the log has the field but no value, or else `NOT_LOGGED`. */
  retryAfter: Float64Array;
}

export function timesOf(fetches: readonly RobotsFetch[]): Float64Array {
  return new Float64Array(fetches.map(({ time }) => time));
}

export function addressAt({ clients, client }: Timeline, index: number): number {
  return clients.address[client[index]];
}

export function networkAt({ clients, client }: Timeline, index: number): number {
  return clients.network[client[index]];
}

/** Sums the clients' requests by one of their columns. */
export function requestsBy(column: Int32Array, requests: Uint32Array): Map<number, number> {
  const counts = new Map<number, number>();
  for (let i = 0, run = 0; i < column.length; i++) {
    run += requests[i];
    if (i + 1 < column.length && column[i + 1] === column[i]) continue;
    addCount(counts, column[i], run);
    run = 0;
  }
  return counts;
}

/** For each request, a small number that stands for its client's value in one of their columns. */
export function groupsBy({ client }: Timeline, column: Int32Array): Uint32Array {
  const values = new Numbering<number>();
  const groupOfClient = column.map((value) => values.numberOf(value));
  const group = new Uint32Array(client.length);
  for (let i = 0; i < group.length; i++) group[i] = groupOfClient[client[i]];
  return group;
}

export function isUniform(column: Int32Array | Uint32Array): boolean {
  for (let i = 1; i < column.length; i++) if (column[i] !== column[0]) return false;
  return true;
}

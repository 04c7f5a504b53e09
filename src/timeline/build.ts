import { getOrCreate, IntList, lowerBound } from "../common/collections.js";
import type { Span } from "../common/units.js";
import { type Columns, columnsOf, urlHashOf } from "../store/columns.js";
import { isError, Method, PathKind } from "../store/request.js";
import type { RequestStore } from "../store/store.js";
import { originsOf } from "./origins.js";
import { followsRedirects } from "./redirects.js";
import { assignRoles, Role } from "./roles.js";
import { RowClients } from "./row-clients.js";
import { isUniform, NOT_LOGGED, type RobotsFetch, type Timeline } from "./timeline.js";

function errorsIn(status: Uint16Array): Uint32Array {
  const errors = new IntList();
  for (let i = 0; i < status.length; i++) if (isError(status[i])) errors.push(i);
  return new Uint32Array(errors.toArray());
}

function fetchesIn(columns: Columns, role: Uint8Array, end: number, store: RequestStore): RobotsFetch[] {
  const { request, time, status, kind, method, client } = columns;
  const { clients } = store;
  const fetches: RobotsFetch[] = [];
  const isShared = new Map<number, boolean>();
  for (let i = role.indexOf(Role.Robots); i >= 0 && i < end; i = role.indexOf(Role.Robots, i + 1)) {
    const isGet = method[i] === Method.Get;
    fetches.push({
      time: time[i],
      status: status[i],
      delivered: isGet && (status[i] === 200 || status[i] === 206),
      size: isGet && kind[i] === PathKind.Robots ? store.size(request[i]) : Number.NaN,
      address: clients.address[client[i]],
      network: clients.network[client[i]],
      viaProxy: getOrCreate(isShared, clients.address[client[i]], () =>
        clients.proxies.isShared(clients.addressText(client[i])),
      ),
    });
  }
  return fetches;
}

/** Copies one row's requests out of the store, so that the checks need nothing else. */
export class TimelineBuilder {
  private readonly zeros: Uint32Array;
  private readonly hasStreams: boolean;

  constructor(
    private readonly store: RequestStore,
    private readonly window: Span,
    private readonly streamOfSource: Int32Array,
  ) {
    this.zeros = new Uint32Array(store.clients.count);
    this.hasStreams = new Set(streamOfSource).size > 1;
  }

  /** @param sitemaps The paths that its site's robots.txt advertises. */
  build(requests: Uint32Array, sitemaps: readonly string[]): { timeline: Timeline; clients: RowClients } | null {
    const { store, window } = this;
    const columns = columnsOf(store, requests);
    const start = lowerBound(columns.time, window.from);
    const end = lowerBound(columns.time, window.to);
    if (end <= start) return null;
    const clients = new RowClients(columns.client.subarray(start, end), store.clients, this.zeros);
    const request = columns.request.subarray(start, end);
    const status = columns.status.subarray(start, end);
    const errors = errorsIn(status);
    const follows = followsRedirects(columns);
    const role = assignRoles(columns, follows, sitemaps.map(urlHashOf));
    const origin = originsOf(clients, status);
    const stream = this.hasStreams ? this.streamsOf(request) : null;
    const isHostless = stream !== null && clients.hasUnnamedHost();
    const timeline: Timeline = {
      length: end - start,
      request,
      time: columns.time.subarray(start, end),
      status,
      role: role.subarray(start, end),
      pathClass: columns.pathClass.subarray(start, end),
      url: columns.url.subarray(start, end),
      client: clients.place,
      // Of files that are named after one host, one may be its TLS log.
      origin: stream && !isHostless ? stream.map((one, i) => 2 * (origin?.[i] ?? 0) + one) : origin,
      stream: isHostless ? stream : null,
      duration: columns.duration.subarray(start, end),
      timing: columns.timing,
      zoneGuessed: columns.zoneGuessed,
      rewritten: columns.rewritten,
      followsRedirects: follows,
      firstSeen: columns.time[0],
      clients,
      behindProxy: clients.isBehindProxy(),
      fetches: fetchesIn(columns, role, end, store),
      errors,
      retryAfter: new Float64Array(errors).map((index) => store.retryAfter(request[index]) ?? NOT_LOGGED),
    };
    return { timeline, clients };
  }

  private streamsOf(request: Uint32Array): Uint32Array | null {
    const stream = request.map((one) => this.streamOfSource[this.store.sourceOf(one)]);
    return isUniform(stream) ? null : stream;
  }
}

import { getOrCreate, Numbering } from "../common/collections.js";
import { isRedirect, NONE } from "../store/request.js";
import type { RowClients } from "./row-clients.js";
import { isUniform } from "./timeline.js";

/** A port that answers less than this share of requests itself only leads to another. */
const MIN_SERVED_SHARE = 0.1;

/** Numbers each request's origin; null if there is only one. Crawlers pace each host name, and each port, apart. */
export function originsOf(clients: RowClients, status: Uint16Array): Uint32Array | null {
  const { host, port, place, requests } = clients;
  if (isUniform(host) && isUniform(port)) return null;
  const served = new Uint32Array(host.length);
  for (let i = 0; i < place.length; i++) if (!isRedirect(status[i])) served[place[i]]++;
  /** For each host's ports, by how much their served requests exceed the least share. */
  const ports = new Map<number, Map<number, number>>();
  for (let client = 0; client < host.length; client++) {
    const own = getOrCreate(ports, host[client], () => new Map<number, number>());
    own.set(port[client], (own.get(port[client]) ?? 0) + served[client] - MIN_SERVED_SHARE * requests[client]);
  }
  const origins = new Numbering<string>();
  const originOfClient = Uint32Array.from(host, (name, client) => {
    const own = [...(ports.get(name) ?? [])].filter(([number, surplus]) => number !== NONE && surplus > 0);
    const [number] = own.find(([one]) => one === port[client]) ?? own[0] ?? [NONE];
    return origins.numberOf(`${name} ${number}`);
  });
  return origins.values.length > 1 ? place.map((client) => originOfClient[client]) : null;
}

import { getOrCreate, groupBy, mostFrequent, sumOf } from "../common/collections.js";
import { networkOf } from "../crawlers/addresses.js";
import { ipv6Groups } from "../crawlers/networks.js";
import type { Clients } from "../store/clients.js";
import { type ClientColumns, requestsBy } from "../timeline/timeline.js";
import { bitsOf, commonBits, prefixOf } from "../traffic/prefixes.js";
import type { Who } from "./who.js";

const NETWORKS_LISTED = 5;
/** More neighbouring blocks than this are given as the one prefix that covers them. */
const BLOCKS_LISTED_APART = 3;

export interface NetworkRequests {
  network: string;
  requests: number;
}

/** The /24 or /48 of an address. */
function blockOf(address: string): string {
  return address.includes(":")
    ? `${ipv6Groups(address).slice(0, 3).join(":")}::/48`
    : `${address.slice(0, address.lastIndexOf("."))}.0/24`;
}

/** Requests by block, within the busiest wide networks only, since a swarm has a million addresses. */
function blocksIn(
  { address, network, requests }: ClientColumns,
  { addresses, proxies }: Clients,
): [block: string, requests: number][] {
  const busiest = new Map(
    [...requestsBy(network, requests)].sort(([, a], [, b]) => b - a).slice(0, 4 * NETWORKS_LISTED),
  );
  const blocks = new Map<number | string, { address: number; requests: number }>();
  for (let i = 0; i < address.length; i++) {
    if (!busiest.has(network[i])) continue;
    const block = addresses.ipv4BlockOf(address[i]) ?? blockOf(addresses.textOf(address[i]));
    getOrCreate(blocks, block, () => ({ address: address[i], requests: 0 })).requests += requests[i];
  }
  return [...blocks.values()].flatMap((block): [string, number][] => {
    const text = addresses.textOf(block.address);
    return proxies.isPublicClient(text) ? [[blockOf(text), block.requests]] : [];
  });
}

/** A row's busiest networks, none narrower than a /24 or a /48. Those of proxies, and any that may be people's, are left out. */
export function networksOf(who: Who, row: ClientColumns, clients: Clients): NetworkRequests[] {
  if (who.mayBePeople) return [];
  const blocks = blocksIn(row, clients);
  const networks = [...groupBy(blocks, ([block]) => networkOf(block)).values()].flatMap((near): [string, number][] => {
    const bits = near.map(([block]) => bitsOf(block));
    if (near.length <= BLOCKS_LISTED_APART) return near.map(([, requests], i) => [prefixOf(bits[i]), requests]);
    return [[prefixOf(commonBits(bits)), sumOf(near, ([, requests]) => requests)]];
  });
  return mostFrequent(new Map(networks))
    .slice(0, NETWORKS_LISTED)
    .map(([network, requests]) => ({ network, requests }));
}

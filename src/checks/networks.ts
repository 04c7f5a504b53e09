import type { Timeline } from "../timeline/timeline.js";

/** Those who borrow a crawler's name seldom ask for robots.txt, so the networks that do are the likelier to be genuine. */
export function fetchingNetworks({ fetches, store }: Timeline): Set<number> {
  return new Set(fetches.map(({ client }) => store.clients.network(client)));
}

export function hasSeveralNetworks(timeline: Timeline): boolean {
  const first = timeline.networkAt(0);
  for (const client of timeline.requestsByClient.keys())
    if (timeline.store.clients.network(client) !== first) return true;
  return false;
}

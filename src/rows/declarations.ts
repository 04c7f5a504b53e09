import { addCount, evenSample, mostFrequent } from "../common/collections.js";
import { type Crawler, OTHER_NAMES } from "../crawlers/crawler.js";
import { contactOf } from "../crawlers/product-name.js";
import { type Purpose, purposeOf } from "../crawlers/purpose.js";
import { BOT_WORD, CRAWLER_WORD, CRAWLING_SOFTWARE } from "../crawlers/software.js";
import type { RequestStore } from "../store/store.js";

/** Software with this many operators on one site is a social network's server, each fetching the links shared on it. */
const FEDERATED_OPERATORS = 10;
const SAMPLED_REQUESTS = 100;

/** What the user agents behind one name say of themselves. */
export interface Declarations {
  purpose: Purpose;
  /** The host that a client gives for its operator. Null unless they give several. */
  contactOf: ((client: number) => string | null) | null;
}

/** Null for the software's own site, which says nothing of who runs it. */
function operatorsContact(name: string, userAgent: string): string | null {
  const contact = contactOf(userAgent)?.toLowerCase() ?? null;
  return contact === null || contact === "github.com" || contact.includes(name.toLowerCase()) ? null : contact;
}

/** By the store's key. */
function userAgentsOf(requests: Uint32Array, store: RequestStore): Map<number, string> {
  const agents = new Map<number, string>();
  for (let i = 0, last = -1; i < requests.length; i++) {
    const key = store.clients.agent[store.client(requests[i])];
    if (key !== last && !agents.has(key)) agents.set(key, store.clients.userAgent(key));
    last = key;
  }
  return agents;
}

function purposeFor({ name, profile }: Crawler, userAgent: string, operators: number): Purpose {
  if (profile) return "tool";
  if (name === OTHER_NAMES.name) return BOT_WORD.test(userAgent) ? "crawler" : "tool";
  const purpose = purposeOf(name, userAgent);
  const isFederated = operators >= FEDERATED_OPERATORS && !CRAWLER_WORD.test(name) && !CRAWLING_SOFTWARE.test(name);
  return purpose === "crawler" && isFederated ? "program" : purpose;
}

export function declarationsOf(crawler: Crawler, requests: Uint32Array, store: RequestStore): Declarations {
  const { clients } = store;
  const agents = userAgentsOf(requests, store);
  const contacts = new Map(Array.from(agents, ([key, agent]) => [key, operatorsContact(crawler.name, agent)]));
  const operators = new Set([...contacts.values()].filter(Boolean)).size;
  const counts = new Map<string, number>();
  for (const request of evenSample(requests, SAMPLED_REQUESTS))
    addCount(counts, agents.get(clients.agent[store.client(request)]) ?? "");
  return {
    purpose: purposeFor(crawler, mostFrequent(counts)[0][0], operators),
    contactOf: operators > 1 ? (client) => contacts.get(clients.agent[client]) ?? null : null,
  };
}

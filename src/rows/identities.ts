import { compareText } from "../common/collections.js";
import { LIMITS } from "../common/limits.js";
import type { Identity } from "../crawlers/crawler.js";
import { type Claimant, ClaimCheck, type Standing, type Verifiers } from "../crawlers/identity.js";
import type { DnsQuestion } from "../crawlers/reverse-dns.js";
import type { Clients } from "../store/clients.js";
import { ClientTrait } from "../store/records.js";
import type { RequestStore } from "../store/store.js";

export interface ClientIdentities {
  /** False when every identity is as claimed, because nothing was given to check it by. */
  wereChecked: boolean;
  identityOf: (client: number) => Identity;
  /** How many addresses could have been checked, had they not been a proxy's, private or masked. */
  hidden: number;
  unanswered: number;
  /** The addresses that forward a verified crawler's, and so are probably proxies. */
  forwarding: string[];
}

/** Fewer could all end in zero by chance. */
const MIN_MASKED_ADDRESSES = 3;

const STANDINGS: readonly Standing[] = [
  "claimed",
  "verified",
  "unlisted",
  "impostor",
  "hidden",
  "forwarding",
  "unanswered",
];
const IDENTITIES = STANDINGS.map(
  (standing): Identity =>
    standing === "hidden" || standing === "forwarding" || standing === "unanswered" ? "claimed" : standing,
);

function claimantOf(clients: Clients, client: number): Claimant {
  return {
    address: clients.traits[client] & ClientTrait.Proven ? clients.addressText(client) : "",
    forwardedFor: clients.forwardedFor.get(client) ?? null,
  };
}

/** Whether the host has blanked the end of every address, so that missing from a list or from DNS proves nothing. */
function areMasked({ addresses, proxies }: Clients): boolean {
  let masked = 0;
  for (let number = 0; number < addresses.size; number++) {
    const address = addresses.textOf(number);
    if (/\.0$|::$/.test(address)) masked++;
    else if (proxies.isPublicClient(address)) return false;
  }
  return masked >= MIN_MASKED_ADDRESSES;
}

/** Settles by DNS what the lists left open, for the busiest addresses. */
async function askDns(
  clients: Clients,
  checks: readonly ClaimCheck[],
  standings: Uint8Array,
  dns: NonNullable<Verifiers["dns"]>,
) {
  const requestsAt = new Uint32Array(clients.addresses.size);
  const open = clients.crawler
    .map((_, client) => client)
    .filter(
      (client) =>
        checks[clients.crawler[client]].usesDns && ["claimed", "unlisted"].includes(STANDINGS[standings[client]]),
    );
  for (const client of open) requestsAt[clients.address[client]] += clients.requests[client];
  const requestsOf = (client: number): number => requestsAt[clients.address[client]];
  open.sort((a, b) => requestsOf(b) - requestsOf(a) || compareText(clients.addressText(a), clients.addressText(b)));
  const asked = new Set<number>();
  const questions = new Map<number, DnsQuestion[]>();
  for (const client of open) {
    if (asked.size < LIMITS.dnsAddresses) asked.add(clients.address[client]);
    if (asked.has(clients.address[client]))
      questions.set(client, checks[clients.crawler[client]].questionsFor(claimantOf(clients, client)));
    else if (STANDINGS[standings[client]] === "claimed") standings[client] = STANDINGS.indexOf("unanswered");
  }
  const results = await dns([...questions.values()].flat());
  let next = 0;
  for (const [client, { length }] of questions) {
    if (length === 0) continue;
    const standing = checks[clients.crawler[client]].byDns(
      STANDINGS[standings[client]],
      results.slice(next, next + length),
    );
    standings[client] = STANDINGS.indexOf(standing);
    next += length;
  }
}

/** Checks each client's address against the crawler that it claims to be. */
export async function identifyClients({ clients }: RequestStore, verifiers: Verifiers): Promise<ClientIdentities> {
  if (!verifiers.lists && !verifiers.dns)
    return { wereChecked: false, identityOf: () => "claimed", hidden: 0, unanswered: 0, forwarding: [] };
  const checks = clients.crawlers.map((crawler) => new ClaimCheck(crawler, verifiers));
  const masked = areMasked(clients);
  const standings = new Uint8Array(clients.count).map((_, client) => {
    const check = checks[clients.crawler[client]];
    if (!check.isPossible) return STANDINGS.indexOf("claimed");
    const standing = check.byLists(claimantOf(clients, client));
    return STANDINGS.indexOf(masked && standing !== "verified" ? "hidden" : standing);
  });
  if (verifiers.dns) await askDns(clients, checks, standings, verifiers.dns);
  const addressesThatAre = (standing: Standing): number[] => {
    const code = STANDINGS.indexOf(standing);
    return [...new Set(clients.address.filter((_, client) => standings[client] === code))];
  };
  return {
    wereChecked: true,
    identityOf: (client) => IDENTITIES[standings[client]],
    hidden: addressesThatAre("hidden").length,
    unanswered: addressesThatAre("unanswered").length,
    forwarding: addressesThatAre("forwarding")
      .map((address) => clients.addresses.textOf(address))
      .sort(),
  };
}

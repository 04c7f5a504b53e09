import { isIPv4 } from "node:net";
import type { AddressLists } from "./address-lists.js";
import type { Proxies } from "./addresses.js";
import type { Crawler, Identity } from "./crawler.js";
import type { DnsQuestion, DnsResult } from "./reverse-dns.js";

export interface Claimant {
  crawler: Crawler;
  address: string;
}

export interface Verifiers {
  proxies: Proxies;
  lists: AddressLists | null;
  dns: ((questions: DnsQuestion[]) => Promise<DnsResult[]>) | null;
}

export interface Identities {
  /** One for each claimant. */
  identities: Identity[];
  /** Claimants that could have been checked, had their address not been a proxy's or a private one. */
  hidden: number;
  unanswered: number;
}

function dnsSuffixesFor({ crawler: { profile }, address }: Claimant): readonly string[] {
  return profile?.dnsIpv4Only && !isIPv4(address) ? [] : (profile?.dnsSuffixes ?? []);
}

export async function identify(
  claimants: readonly Claimant[],
  { proxies, lists, dns }: Verifiers,
): Promise<Identities> {
  const questions: (DnsQuestion & { claimant: number })[] = [];
  let hidden = 0;
  const identities = claimants.map((claimant, index): Identity => {
    const { crawler, address } = claimant;
    const networks = lists?.networksFor(crawler.name, crawler.profile) ?? [];
    const suffixes = dns ? dnsSuffixesFor(claimant) : [];
    if (networks.length + suffixes.length === 0) return "claimed";
    if (networks.some((network) => network.has(address))) return "verified";
    if (!proxies.isPublicClient(address)) {
      hidden++;
      return "claimed";
    }
    if (suffixes.length > 0) questions.push({ address, suffixes, claimant: index });
    return networks.length > 0 ? "unlisted" : "claimed";
  });
  const results = (await dns?.(questions)) ?? [];
  results.forEach((result, i) => {
    if (result !== "unanswered") identities[questions[i].claimant] = result === "confirmed" ? "verified" : "impostor";
  });
  return { identities, hidden, unanswered: results.filter((result) => result === "unanswered").length };
}

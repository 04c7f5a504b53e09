import { getOrCreate } from "../common/collections.js";
import { isScanner, MIN_PROBES, mostlyProbes } from "../crawlers/probes.js";
import { BOT_WORD } from "../crawlers/software.js";
import { PathKind } from "../store/request.js";
import type { RequestStore } from "../store/store.js";
import { CRAWLED_PAGES } from "./conduct.js";
import type { ProxyTest } from "./proxies.js";

const MAX_SHARE_FOUND = 0.2;

/** Which of a client's requests go to the scanners' row. */
export enum Scanning {
  None,
  All,
  /** A real crawler and a scanner with its name reach the server through one proxy. */
  ProbesOnly,
}

class ProbeCounts {
  probes = 0;
  pages = 0;
  /** Pages that exist. */
  served = 0;
  robots = 0;

  add(other: ProbeCounts): void {
    this.probes += other.probes;
    this.pages += other.pages;
    this.served += other.served;
    this.robots += other.robots;
  }

  /** Probes come in more forms than can be listed, so where hardly anything is found, each known one stands for three. */
  get likelyProbes(): number {
    return this.served <= MAX_SHARE_FOUND * this.pages && this.probes >= MIN_PROBES ? 3 * this.probes : this.probes;
  }

  get scans(): boolean {
    return isScanner(this.likelyProbes, this.pages);
  }
}

/** A client that probed, or that shares a name and a network with one that did. */
interface Candidate {
  client: number;
  own: ProbeCounts;
  network: ProbeCounts;
  name: ProbeCounts;
}

const tallyIn = (tallies: Map<number, ProbeCounts>, key: number): ProbeCounts =>
  getOrCreate(tallies, key, () => new ProbeCounts());

// The two long loops stand apart, or V8 drops their compiled form each time it reaches the code after them.

function addProbingNetworks(store: RequestStore, requests: Uint32Array, networks: Map<number, ProbeCounts>): void {
  for (let i = 0; i < requests.length; i++)
    if (store.isProbe(requests[i])) tallyIn(networks, store.clients.network[store.client(requests[i])]);
}

function tallyRequests(store: RequestStore, requests: Uint32Array, tallyOf: (client: number) => ProbeCounts): void {
  for (let i = 0; i < requests.length; i++) {
    const request = requests[i];
    const tally = tallyOf(store.client(request));
    const isProbe = store.isProbe(request);
    const kind = store.kind(request);
    if (isProbe) tally.probes++;
    if (isProbe || kind === PathKind.Page) tally.pages++;
    if (!isProbe && kind === PathKind.Page && store.status(request) < 300) tally.served++;
    if (kind === PathKind.Robots) tally.robots++;
  }
}

function candidatesAmong(store: RequestStore, requests: Uint32Array): Candidate[] {
  const { clients } = store;
  const networks = new Map<number, ProbeCounts>();
  addProbingNetworks(store, requests, networks);
  if (networks.size === 0) return [];
  const name = new ProbeCounts();
  const tallies = new Map<number, ProbeCounts>();
  tallyRequests(store, requests, (client) => (networks.has(clients.network[client]) ? tallyIn(tallies, client) : name));
  return Array.from(tallies, ([client, own]) => {
    const network = tallyIn(networks, clients.network[client]);
    network.add(own);
    name.add(own);
    return { client, own, network, name };
  });
}

/**
 * Tests each network behind each name, so that a probing "Googlebot" goes to the scanners and the real one is judged alone.
 * Scanners also spread a few probes over many names or networks, so those totals count for whoever is probing.
 * @param requestsOf Each crawler's requests.
 */
export function findScanners(
  store: RequestStore,
  requestsOf: readonly Uint32Array[],
  isProxy: ProxyTest,
): Map<number, Scanning> {
  const { clients } = store;
  const candidates = requestsOf.flatMap((requests) => candidatesAmong(store, requests));
  const addresses = new Map<number, ProbeCounts>();
  for (const { client, own } of candidates) tallyIn(addresses, clients.address[client]).add(own);

  function scanningOf({ client, own, network, name }: Candidate): Scanning {
    const crawler = clients.crawlers[clients.crawler[client]];
    const probing = mostlyProbes(crawler.profile ? own.probes : own.likelyProbes, own.pages);
    const nearScanner = network.scans || tallyIn(addresses, clients.address[client]).scans;
    if (!probing) {
      const isBorrowedName = name.scans && !crawler.profile && !crawler.perAddress && !BOT_WORD.test(crawler.name);
      return own.pages < CRAWLED_PAGES && (isBorrowedName || (nearScanner && !isProxy(client)))
        ? Scanning.All
        : Scanning.None;
    }
    if (!own.scans && !nearScanner && !name.scans && (crawler.profile || own.probes < own.pages)) return Scanning.None;
    // After a site leaves PHP, search engines go on asking for its old scripts among its new pages.
    const alsoCrawls = crawler.profile && network.served >= CRAWLED_PAGES && network.robots > 1;
    if (!alsoCrawls || (own.scans && own.served === 0)) return Scanning.All;
    return isProxy(client) ? Scanning.ProbesOnly : Scanning.None;
  }

  const verdicts = candidates.map((candidate) => [candidate.client, scanningOf(candidate)] as const);
  return new Map(verdicts.filter(([, scanning]) => scanning !== Scanning.None));
}

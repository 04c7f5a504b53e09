import { addCount, evenSample, IntList, mostFrequent } from "../common/collections.js";
import { siteOf } from "../common/hosts.js";
import type { Clients } from "../store/clients.js";
import { NONE } from "../store/request.js";
import { placeOfPeak } from "./series.js";
import { type ClientColumns, requestsBy } from "./timeline.js";

const MAX_AGENTS = 1000;

function numberInOrder(client: Uint32Array, placeAfter: Uint32Array, found: IntList, place: Uint32Array): void {
  for (let i = 0; i < client.length; i++) {
    if (placeAfter[client[i]] === 0) {
      found.push(client[i]);
      placeAfter[client[i]] = found.length;
    }
    place[i] = placeAfter[client[i]] - 1;
  }
}

function countEach(values: Uint32Array, limit: number): Uint32Array {
  const counts = new Uint32Array(limit);
  for (let i = 0; i < values.length; i++) counts[values[i]]++;
  return counts;
}

/** The clients behind one row's requests, and what the store knows of them. */
export class RowClients implements ClientColumns {
  /** The store's number for each client, and beside it how many requests that one made. */
  private readonly distinct: Uint32Array;
  readonly requests: Uint32Array;
  /** For each request, its client's place in those lists. */
  readonly place: Uint32Array;
  /** Beside each client, as the store numbers them. */
  readonly address: Int32Array;
  readonly network: Int32Array;
  readonly host: Int32Array;
  readonly port: Int32Array;

  /**
   * @param client The store's number for each request's client.
   * @param zeros One for each client in the store; left as found.
   */
  constructor(
    client: Uint32Array,
    private readonly clients: Clients,
    zeros: Uint32Array,
  ) {
    const found = new IntList();
    this.place = new Uint32Array(client.length);
    numberInOrder(client, zeros, found, this.place);
    this.distinct = new Uint32Array(found.toArray());
    this.requests = countEach(this.place, found.length);
    for (let i = 0; i < found.length; i++) zeros[this.distinct[i]] = 0;
    this.address = this.own(clients.address);
    this.network = this.own(clients.network);
    this.host = this.own(clients.host);
    this.port = this.own(clients.port);
  }

  isBehindProxy(): boolean {
    const { clients, distinct, requests } = this;
    const address = clients.addressText(distinct[placeOfPeak(requests)]);
    return !clients.proxies.isPublicClient(address);
  }

  /** The names under which the site was asked for, commonest first. */
  hosts(): string[] {
    const { hosts } = this.clients;
    return mostFrequent(this.countBy(this.host, (number) => hosts.values[number])).map(([name]) => name);
  }

  hasUnnamedHost(): boolean {
    return this.host.includes(NONE);
  }

  /** Requests by the site that their referer or absolute target names. */
  mentionedSites(): Map<string, number> {
    const { mentionedHost, mentionedHosts } = this.clients;
    return this.countBy(this.own(mentionedHost), (number) => siteOf(mentionedHosts.values[number]));
  }

  /** Commonest first. Past `MAX_AGENTS` different ones, they are counted in a sample of that many requests. */
  userAgents(): string[] {
    const agent = this.own(this.clients.agent);
    const inSample = (): Uint32Array => countEach(new Uint32Array(evenSample(this.place, MAX_AGENTS)), agent.length);
    const counts = this.countAgents(agent, this.requests);
    return mostFrequent(counts.size > MAX_AGENTS ? this.countAgents(agent, inSample()) : counts).map(([text]) => text);
  }

  addressCount(): number {
    const sorted = this.address.toSorted();
    let count = 1;
    for (let i = 1; i < sorted.length; i++) if (sorted[i] !== sorted[i - 1]) count++;
    return count;
  }

  private own(column: Int32Array): Int32Array {
    const values = new Int32Array(this.distinct.length);
    for (let i = 0; i < values.length; i++) values[i] = column[this.distinct[i]];
    return values;
  }

  private countAgents(agent: Int32Array, requests: Uint32Array): Map<string, number> {
    const counts = new Map<string, number>();
    for (const [number, count] of requestsBy(agent, requests)) {
      if (count > 0 && counts.size <= MAX_AGENTS) addCount(counts, this.clients.userAgent(number), count);
    }
    return counts;
  }

  private countBy(column: Int32Array, nameOf: (number: number) => string): Map<string, number> {
    const counts = new Map<string, number>();
    for (const [number, requests] of requestsBy(column, this.requests)) {
      if (number !== NONE) addCount(counts, nameOf(number), requests);
    }
    return counts;
  }
}

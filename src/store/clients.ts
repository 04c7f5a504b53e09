import { type ByteKeys, keyText } from "../bytes/byte-table.js";
import { sumOf } from "../common/collections.js";
import { LIMITS } from "../common/limits.js";
import type { Proxies } from "../crawlers/addresses.js";
import { type Crawler, OTHER_NAMES } from "../crawlers/crawler.js";
import { Addresses } from "../ingest/tables/addresses.js";
import { ClientColumn } from "../ingest/tables/client-table.js";
import type { ThreadResult } from "../ingest/thread-result.js";
import { latin1ToText } from "../logs/parse/escapes.js";
import { keepBusiest } from "./long-tail.js";
import type { SharedList } from "./names.js";
import { ClientTrait } from "./records.js";
import { NONE } from "./request.js";

/** Stands for the user agents of all the names that were folded. */
const FOLDED_AGENTS = "(various)";

/** What one thread's numbers become. */
interface Renumbering {
  crawlers: Int32Array;
  hosts: Int32Array;
  mentionedHosts: Int32Array;
}

/** Every thread's clients in one numbering. A client is one user agent, from one address, on one host. */
export class Clients {
  readonly count: number;
  /** Where each thread's clients begin. */
  readonly bases: number[] = [];
  readonly crawlers: Crawler[];
  readonly addresses = new Addresses();
  readonly hosts: { values: string[] };
  readonly mentionedHosts: { values: string[] };
  /** One number for each client: an index into the lists above, or `NONE`. */
  readonly crawler: Int32Array;
  readonly address: Int32Array;
  /** The address that the server itself saw. */
  readonly peer: Int32Array;
  readonly host: Int32Array;
  readonly port: Int32Array;
  /** For requests with no host, the one in their referer or absolute target. Anyone can write any name there. */
  readonly mentionedHost: Int32Array;
  /** Equal for the addresses of one /16, one IPv6 /32 or one domain. */
  readonly network: Int32Array;
  /** Equal only for clients whose user agent is the same, which saves decoding it again. `NONE` if its name was folded. */
  readonly agent: Int32Array;
  /** Bits of `ClientTrait`. */
  readonly traits: Uint8Array;
  /** How many requests each made, duplicates included. */
  readonly requests: Uint32Array;
  /** For the few clients that say they pass requests on, though they are not known to be proxies: for whom. */
  readonly forwardedFor = new Map<number, string>();
  private readonly agentsOfThread: ByteKeys[];

  constructor(
    threads: readonly ThreadResult[],
    crawlers: SharedList<Crawler>,
    hosts: SharedList<string>,
    readonly proxies: Proxies,
  ) {
    this.count = sumOf(threads, ({ clients }) => clients.length) / ClientColumn.Count;
    const columns = Array.from({ length: 8 }, () => new Int32Array(this.count));
    [this.crawler, this.address, this.peer, this.host, this.port, this.mentionedHost, this.network, this.agent] =
      columns;
    this.requests = new Uint32Array(this.count);
    this.traits = new Uint8Array(this.count);
    this.agentsOfThread = threads.map(({ agents }) => agents);
    const mentioned = keepBusiest(
      threads.map(({ mentionedHosts }) => mentionedHosts),
      LIMITS.hosts,
    );
    this.crawlers = crawlers.values;
    this.hosts = { values: hosts.values };
    this.mentionedHosts = { values: mentioned.texts };
    let base = 0;
    for (const [i, thread] of threads.entries()) {
      this.bases.push(base);
      this.addThread(thread, i, {
        crawlers: crawlers.numbers[i],
        hosts: hosts.numbers[i],
        mentionedHosts: mentioned.places[i],
      });
      base += thread.clients.length / ClientColumn.Count;
    }
  }

  addressText(client: number): string {
    return this.addresses.textOf(this.address[client]);
  }

  /** @param agent A value from the column of that name. */
  userAgent(agent: number): string {
    const threads = this.agentsOfThread.length;
    if (agent === NONE) return FOLDED_AGENTS;
    return latin1ToText(keyText(this.agentsOfThread[agent % threads], Math.floor(agent / threads)));
  }

  private addThread(
    { clients, claimOfAgent, addresses: list }: ThreadResult,
    thread: number,
    shared: Renumbering,
  ): void {
    const { addresses } = this;
    const folded = this.crawlers.findIndex(({ name }) => name === OTHER_NAMES.name);
    const listed = addresses.addAll(list);
    const numberOf = (value: number, isListed: number): number =>
      isListed ? listed[value] : addresses.numberOfIpv4(value);
    for (let at = 0, client = this.bases[thread]; at < clients.length; at += ClientColumn.Count, client++) {
      const traits = clients[at + ClientColumn.PortAndTraits];
      const host = clients[at + ClientColumn.Host];
      const mentionedHost = clients[at + ClientColumn.MentionedHost];
      const forwardedFor = clients[at + ClientColumn.ForwardedFor];
      const agent = clients[at + ClientColumn.Agent];
      this.crawler[client] = shared.crawlers[claimOfAgent[agent]];
      this.agent[client] = this.crawler[client] === folded ? NONE : agent * this.agentsOfThread.length + thread;
      this.address[client] = numberOf(clients[at + ClientColumn.Address], traits & ClientTrait.ListedAddress);
      this.network[client] = addresses.networkOf(this.address[client]);
      this.peer[client] = numberOf(clients[at + ClientColumn.Peer], traits & ClientTrait.ListedPeer);
      this.host[client] = host === NONE ? NONE : shared.hosts[host];
      this.mentionedHost[client] = mentionedHost === NONE ? NONE : shared.mentionedHosts[mentionedHost];
      this.port[client] = traits >>> 16 || NONE;
      this.traits[client] = traits;
      if (forwardedFor !== NONE) this.forwardedFor.set(client, addresses.textOf(listed[forwardedFor]));
    }
  }
}

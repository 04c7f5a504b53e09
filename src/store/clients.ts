import { ByteTable, keyText } from "../bytes/byte-table.js";
import { LIMITS } from "../common/limits.js";
import type { Proxies } from "../crawlers/addresses.js";
import { type Crawler, OTHER_NAMES } from "../crawlers/crawler.js";
import { Addresses } from "../ingest/tables/addresses.js";
import { ClientColumn } from "../ingest/tables/client-table.js";
import { TupleTable } from "../ingest/tables/tuple-table.js";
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
  agents: Int32Array;
  hosts: Int32Array;
  mentionedHosts: Int32Array;
}

/** Rewrites a thread's rows of `ClientColumn` in the numbers that all threads share. */
function renumber({ clients, addresses: list }: ThreadResult, shared: Renumbering, addresses: Addresses): void {
  const listed = addresses.addAll(list);
  const replace = (at: number, numbers: Int32Array): void => {
    if (clients[at] !== NONE) clients[at] = numbers[clients[at]];
  };
  const replaceAddress = (at: number, isListed: number): void => {
    clients[at] = isListed ? listed[clients[at]] : addresses.numberOfIpv4(clients[at]);
  };
  for (let at = 0; at < clients.length; at += ClientColumn.Count) {
    const traits = clients[at + ClientColumn.PortAndTraits];
    replace(at + ClientColumn.Agent, shared.agents);
    replace(at + ClientColumn.Host, shared.hosts);
    replace(at + ClientColumn.MentionedHost, shared.mentionedHosts);
    replace(at + ClientColumn.ForwardedFor, listed);
    replaceAddress(at + ClientColumn.Address, traits & ClientTrait.ListedAddress);
    replaceAddress(at + ClientColumn.Peer, traits & ClientTrait.ListedPeer);
  }
}

/** A client is one user agent, from one address, on one host. It has one number, however many threads met it. */
export class Clients {
  readonly count: number;
  /** For each thread, what its own numbers for clients become. */
  readonly numbers: Int32Array[];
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
  /** For `userAgent`. */
  readonly agent: Int32Array;
  /** Bits of `ClientTrait`. */
  readonly traits: Uint8Array;
  /** How many requests each made, duplicates included. */
  readonly requests: Uint32Array;
  /** For the few clients that say they pass requests on, though they are not known to be proxies: for whom. */
  readonly forwardedFor = new Map<number, string>();
  private readonly agents = new ByteTable();
  private readonly crawlerOfAgent: number[] = [];
  /** The crawler that stands for all the names that were folded. Its user agent is `NONE`. */
  private readonly folded: number;

  constructor(
    threads: readonly ThreadResult[],
    crawlers: SharedList<Crawler>,
    hosts: SharedList<string>,
    readonly proxies: Proxies,
  ) {
    const mentioned = keepBusiest(
      threads.map(({ mentionedHosts }) => mentionedHosts),
      LIMITS.hosts,
    );
    this.crawlers = crawlers.values;
    this.hosts = { values: hosts.values };
    this.mentionedHosts = { values: mentioned.texts };
    this.folded = this.crawlers.findIndex(({ name }) => name === OTHER_NAMES.name);
    const table = new TupleTable(ClientColumn.Count);
    this.numbers = threads.map((thread, i) => {
      const agents = this.addAgents(thread, crawlers.numbers[i]);
      renumber(thread, { agents, hosts: hosts.numbers[i], mentionedHosts: mentioned.places[i] }, this.addresses);
      return table.numbersOf(thread.clients);
    });
    this.count = table.size;
    this.agent = table.column(ClientColumn.Agent);
    this.address = table.column(ClientColumn.Address);
    this.peer = table.column(ClientColumn.Peer);
    this.host = table.column(ClientColumn.Host);
    this.mentionedHost = table.column(ClientColumn.MentionedHost);
    [this.crawler, this.network, this.port] = Array.from({ length: 3 }, () => new Int32Array(this.count));
    this.traits = new Uint8Array(this.count);
    this.requests = new Uint32Array(this.count);
    this.deriveColumns(table);
  }

  addressText(client: number): string {
    return this.addresses.textOf(this.address[client]);
  }

  userAgent(agent: number): string {
    return agent === NONE ? FOLDED_AGENTS : latin1ToText(this.agents.textOf(agent));
  }

  /** Gives the shared number of each of a thread's user agents. */
  private addAgents({ agents, claimOfAgent }: ThreadResult, crawlerOfClaim: Int32Array): Int32Array {
    return claimOfAgent.map((claim, own) => {
      if (crawlerOfClaim[claim] === this.folded) return NONE;
      const agent = this.agents.internText(keyText(agents, own));
      this.crawlerOfAgent[agent] = crawlerOfClaim[claim];
      return agent;
    });
  }

  private deriveColumns(table: TupleTable): void {
    const { addresses, agent } = this;
    for (let client = 0; client < this.count; client++) {
      const traits = table.valueAt(client, ClientColumn.PortAndTraits);
      const forwardedFor = table.valueAt(client, ClientColumn.ForwardedFor);
      this.crawler[client] = agent[client] === NONE ? this.folded : this.crawlerOfAgent[agent[client]];
      this.network[client] = addresses.networkOf(this.address[client]);
      this.port[client] = traits >>> 16 || NONE;
      this.traits[client] = traits;
      if (forwardedFor !== NONE) this.forwardedFor.set(client, addresses.textOf(forwardedFor));
    }
  }
}

import { compareText } from "../common/collections.js";
import { LIMITS } from "../common/limits.js";
import type { ClientKind, Crawler } from "../crawlers/crawler.js";
import type { Profile } from "../crawlers/profile.js";
import type { Purpose } from "../crawlers/purpose.js";
import { PathKind } from "../store/request.js";
import type { RequestStore } from "../store/store.js";
import { type Conduct, CRAWLED_PAGES, conductOf, kindOf, standsOut } from "./conduct.js";
import { declarationsOf } from "./declarations.js";
import type { ProxyTest } from "./proxies.js";
import { splitBy } from "./split.js";
import type { Attribution } from "./who.js";

/** One operator's machines seldom lie in more networks than this; people's do. */
const NETWORKS_OF_ONE_OPERATOR = 3;
/** Below this many requests for pages, what looks like people's software is left among the visitors. */
const MIN_PAGES_OF_APP = 1000;
const VARIOUS = "various clients";

export interface Attributed extends Attribution {
  requests: Uint32Array;
}

function kindInRegistry({ exempt, onRequest }: Profile): ClientKind {
  return exempt === "monitor" ? "service" : exempt || onRequest ? "fetcher" : "crawler";
}

/** Says who is behind each name: one operator, or several, and of what kind. */
export class Operators {
  /** For each address, how far it is towards a row of its own. All zero between names. */
  private readonly progress: Uint32Array;

  constructor(
    private readonly store: RequestStore,
    private readonly isProxy: ProxyTest,
  ) {
    this.progress = new Uint32Array(store.clients.addresses.size);
  }

  /** @param isNamed Whether some robots.txt names it. */
  behind(crawler: Crawler, requests: Uint32Array, isNamed: boolean): Attributed[] {
    const { name, profile, perAddress } = crawler;
    if (profile && !perAddress) return [{ crawler, kind: kindInRegistry(profile), requests }];
    const { contactOf, ...declared } = declarationsOf(crawler, requests, this.store);
    const isSeveral = contactOf !== null;
    let { purpose } = declared;
    if (purpose === "crawler" && !perAddress && !isSeveral) return [{ crawler, kind: purpose, requests }];
    const conduct = conductOf(this.store, requests);
    const kind = kindOf(name, purpose, conduct);
    const isSpread = isSeveral || this.isSpread(requests);
    if (purpose === "service" || purpose === "fetcher" || purpose === "scanner") {
      if (kind === "crawler") purpose = kind;
      else return [together({ crawler, kind, requests }, conduct, perAddress || isSpread)];
    }
    if (purpose === "app" && isNamed && !perAddress) purpose = "unknown";
    // A bare name that comes from everywhere and never reads robots.txt is most likely some site's own app.
    const isApp = purpose === "unknown" && isSpread && !conduct.readsRobots && !isNamed && !conduct.writes;
    const byAddress = perAddress || isApp || purpose === "app";
    if (!byAddress && !isSeveral) return [together({ crawler, kind, requests }, conduct, isSpread)];
    const busy = byAddress ? this.busyAddresses(requests) : new Set<number>();
    const rows = this.apart(crawler, requests, isApp ? "app" : purpose, isNamed, (client) => {
      const address = this.store.clients.address[client];
      return contactOf?.(client) ?? (busy.has(address) ? address : null);
    });
    return purpose === "app"
      ? rows.filter((row) => !row.pooled || this.pagesIn(row.requests) >= MIN_PAGES_OF_APP)
      : rows;
  }

  /** A row for each operator that crawls or stands out, and one for all the rest. */
  private apart(
    crawler: Crawler,
    requests: Uint32Array,
    purpose: Purpose,
    isNamed: boolean,
    operatorOf: (client: number) => string | number | null,
  ): Attributed[] {
    const { store } = this;
    const rows: Attributed[] = [];
    const separate = new Set<string | number | null>();
    const operatorAt = (request: number) => operatorOf(store.client(request));
    for (const [operator, own] of splitBy(requests, operatorAt)) {
      if (operator === null) continue;
      const conduct = conductOf(store, own);
      const isBound = isNamed && purpose !== "app" && own.length >= CRAWLED_PAGES;
      const kind = isBound ? "crawler" : kindOf(crawler.name, purpose, conduct);
      if (kind !== "crawler" && (purpose === "app" || !standsOut(conduct))) continue;
      separate.add(operator);
      const label =
        typeof operator === "string" ? { qualifier: operator } : { address: store.clients.addresses.textOf(operator) };
      rows.push({ crawler, kind, requests: own, ...label });
    }
    const rest = separate.size === 0 ? requests : requests.filter((request) => !separate.has(operatorAt(request)));
    const kind = purpose === "crawler" || separate.size >= LIMITS.rows ? "crawler" : "fetcher";
    const pool: Attributed = {
      crawler,
      kind,
      qualifier: VARIOUS,
      pooled: true,
      mayBePeople: kind === "fetcher",
      requests: rest,
    };
    return rest.length > 0 ? [...rows, pool] : rows;
  }

  /** The addresses that might earn a row: they make 20 requests, or read robots.txt and go on. */
  private busyAddresses(requests: Uint32Array): Set<number> {
    const { store, progress } = this;
    const { address, addresses } = store.clients;
    const busy = new Map<number, number>();
    for (const request of requests) {
      const client = store.client(request);
      progress[address[client]] += store.kind(request) === PathKind.Robots ? CRAWLED_PAGES - 1 : 1;
      if (progress[address[client]] >= CRAWLED_PAGES) busy.set(address[client], client);
    }
    const direct = [...busy].filter(([, client]) => !this.isProxy(client)).map(([own]) => own);
    if (direct.length > LIMITS.rows)
      direct.sort((a, b) => progress[b] - progress[a] || compareText(addresses.textOf(a), addresses.textOf(b)));
    for (const request of requests) progress[address[store.client(request)]] = 0;
    return new Set(direct.slice(0, LIMITS.rows));
  }

  private pagesIn(requests: Uint32Array): number {
    return requests.filter((request) => this.store.kind(request) === PathKind.Page).length;
  }

  private isSpread(requests: Uint32Array): boolean {
    const { store } = this;
    const networks = new Set<number>();
    for (let i = 0; i < requests.length && networks.size <= NETWORKS_OF_ONE_OPERATOR; i++)
      networks.add(store.clients.network[store.client(requests[i])]);
    return networks.size > NETWORKS_OF_ONE_OPERATOR || this.isProxy(store.client(requests[0]));
  }
}

/** One row for a whole name. A fetcher outside the registry may run on people's own machines. */
function together(row: Attributed, conduct: Conduct, isSpread: boolean): Attributed {
  const qualifier = row.crawler.perAddress ? VARIOUS : undefined;
  return row.kind === "fetcher"
    ? { ...row, qualifier, pooled: isSpread, mayBePeople: isSpread || !standsOut(conduct) }
    : { ...row, qualifier };
}

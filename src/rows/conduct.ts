import { SECOND } from "../common/units.js";
import type { ClientKind } from "../crawlers/crawler.js";
import type { Purpose } from "../crawlers/purpose.js";
import { CRAWLER_WORD } from "../crawlers/software.js";
import { isThrottled, Method, PathKind } from "../store/request.js";
import type { RequestStore } from "../store/store.js";

/** A client that GETs this many different pages is crawling. */
export const CRAWLED_PAGES = 20;
/** A person's app can reach a few hundred. */
const CRAWLED_PAGES_OF_APP = 1000;
/** More requests than a person makes by hand with a tool. */
const HEAVY_REQUESTS = 500;
const MIN_SHARE_OF_WRITES = 0.5;
const POLLING = { maxUrls: 3, minRequests: 20, minGap: 5 * SECOND };
const FEED_PATH = /feed|rss|atom|\.xml|\.ics/i;

/** What some requests show of their sender. */
export interface Conduct {
  requests: number;
  readsRobots: boolean;
  /** Its GETs for pages that exist and how many of those differ, both counted until `CRAWLED_PAGES_OF_APP` differ. */
  pages: number;
  differentPages: number;
  /** It was answered with 429 or 503. */
  wasRefused: boolean;
  /** What it posts is accepted, as with a webhook. */
  writes: boolean;
  /** It asks for the same few pages, as a monitor does, and the server never tells it to slow down. */
  polls: boolean;
}

export function conductOf(store: RequestStore, requests: Uint32Array): Conduct {
  const conduct = { requests: requests.length, readsRobots: false, pages: 0, wasRefused: false };
  const pages = new Set<number>();
  let writes = 0;
  let wasLimited = false;
  for (let i = 0; i < requests.length; i++) {
    const request = requests[i];
    const kind = store.kind(request);
    const method = store.method(request);
    const status = store.status(request);
    conduct.readsRobots ||= kind === PathKind.Robots;
    conduct.wasRefused ||= isThrottled(status);
    wasLimited ||= status === 429;
    if (method === Method.Other && status < 400) writes++;
    if (kind !== PathKind.Page || method !== Method.Get || status === 404 || pages.size === CRAWLED_PAGES_OF_APP)
      continue;
    conduct.pages++;
    pages.add(store.urlHash(request));
  }
  return {
    ...conduct,
    differentPages: pages.size,
    writes: writes >= MIN_SHARE_OF_WRITES * requests.length,
    polls: !wasLimited && writes === 0 && pages.size <= POLLING.maxUrls && polls(store, requests),
  };
}

function polls(store: RequestStore, requests: Uint32Array): boolean {
  const [first, last] = [requests[0], requests[requests.length - 1]];
  return (
    requests.length >= POLLING.minRequests &&
    Math.abs(store.startTime(last) - store.startTime(first)) >= POLLING.minGap * requests.length &&
    store.kind(first) === PathKind.Page &&
    new Set(requests.map((request) => store.urlHash(request))).size <= POLLING.maxUrls &&
    !FEED_PATH.test(store.lookUpTargets([first])(first))
  );
}

/** Whether a client that does not crawl is still a program, and one that the owner would want to see. */
export function standsOut({ requests, wasRefused }: Conduct): boolean {
  return requests >= (wasRefused ? CRAWLED_PAGES : HEAVY_REQUESTS);
}

/** What is known of a client comes first, and its conduct second. */
export function kindOf(name: string, purpose: Purpose, conduct: Conduct): ClientKind {
  const { readsRobots, pages, differentPages } = conduct;
  const rangesWidely = differentPages >= CRAWLED_PAGES;
  const callsItselfCrawler = CRAWLER_WORD.test(name);
  switch (purpose) {
    case "crawler":
      return purpose;
    case "fetcher":
      // Previewers read robots.txt too, and fetch every page that is shared.
      return rangesWidely && callsItselfCrawler ? "crawler" : purpose;
    case "service":
      // Those who "monitor" prices or the news keep finding new pages.
      return rangesWidely && differentPages > pages / 2 && (readsRobots || callsItselfCrawler) ? "crawler" : purpose;
    case "scanner":
      return rangesWidely ? "crawler" : purpose;
    case "app":
      return differentPages >= (readsRobots ? CRAWLED_PAGES : CRAWLED_PAGES_OF_APP) ? "crawler" : "fetcher";
    default:
      if (readsRobots || rangesWidely) return "crawler";
      return conduct.polls || (conduct.writes && purpose !== "tool") ? "service" : "fetcher";
  }
}

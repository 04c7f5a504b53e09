import { groupBy, sumOf } from "../common/collections.js";
import { MINUTE, type Span } from "../common/units.js";
import { Proxies } from "../crawlers/addresses.js";
import { type Bucketing, bucketingOf } from "../figures/chart.js";
import type { LogContents } from "../ingest/thread-result.js";
import { readSample } from "../ingest/traffic/read-sample.js";
import type { Settings } from "../options/settings.js";
import type { Stored } from "../store/build-store.js";
import { isBrowser } from "./browsers.js";
import { isPage, requestsIn, type SampledRequest, within } from "./sample.js";
import { type Rise, risesIn } from "./surges.js";

/** What is known of the whole traffic before any row is judged. */
export interface Survey {
  bucketing: Bucketing;
  /** Exact counts for each bucket. */
  buckets: Record<"named" | "unnamed" | "unnamedBytes" | "failed", number[]>;
  /** Of the requests with no crawler's name. Each bucket's weights add up to its exact count. */
  sample: SampledRequest[];
  /** The sample's pages under browsers' names, by the store's number for their address. Proxies' are left out. */
  browserPages: Map<number, SampledRequest[]>;
  rises: Rise[];
}

/** A stray date goes in the nearest bucket, so that the buckets add up to the log. */
export function bucketOf(time: number, { firstMinute, bucketMinutes, buckets }: Bucketing): number {
  return Math.max(0, Math.min(buckets - 1, Math.floor((time / MINUTE - firstMinute) / bucketMinutes)));
}

export function surveyOf(
  { threads }: LogContents,
  { store, counted, span, window }: Stored,
  settings: Settings,
): Survey {
  const unnamedLines = threads.map((thread) => thread.unnamedLines);
  const bucketing = bucketingOf(span);
  const bucketed = (column: ArrayLike<number>): number[] => {
    const sums: number[] = new Array(bucketing.buckets).fill(0);
    for (let i = 0; i < column.length; i++) sums[bucketOf(counted.minute[i] * MINUTE, bucketing)] += column[i];
    return sums;
  };
  const buckets = {
    named: bucketed(counted.named),
    unnamed: bucketed(counted.unnamed),
    unnamedBytes: bucketed(counted.unnamedBytes),
    failed: bucketed(counted.failed),
  };
  const requests = counted.named.map((named, i) => named + counted.unnamed[i]);
  const rises = risesIn({ minute: counted.minute, requests, failed: counted.failed });
  const sample = within(readSample(unnamedLines, new Proxies(settings.trustedProxies), rises), window);
  for (const [bucket, own] of groupBy(sample, ({ time }) => bucketOf(time, bucketing))) {
    const scale = buckets.unnamed[bucket] / requestsIn(own);
    for (const request of own) request.weight *= scale;
  }
  const pages = sample.filter((request) => isPage(request) && !request.client.isShared && isBrowser(request.agent));
  const browserPages = groupBy(pages, ({ client }) => store.clients.addresses.find(client.address));
  return { bucketing, buckets, sample, browserPages, rises };
}

/** How many pages these addresses asked for under a browser's name. Estimated in a large log. */
export function browserPagesFrom({ browserPages }: Survey, addresses: Iterable<number>, span: Span): number {
  return sumOf(addresses, (address) => {
    const pages = within(browserPages.get(address) ?? [], span);
    // One sampled line may stand for hundreds, but the address's own count is known.
    return Math.min(requestsIn(pages), pages[0]?.client.pages ?? 0);
  });
}

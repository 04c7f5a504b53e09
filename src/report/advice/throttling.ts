import { getOrCreate, sumOf } from "../../common/collections.js";
import { isPublicAddress } from "../../crawlers/addresses.js";
import { DEFAULT_DELAY_SECONDS } from "../../throttle/command.js";
import { plainPattern } from "../../throttle/paths.js";
import { namedTargetOf } from "../../throttle/targets.js";
import { bitsOf } from "../../traffic/prefixes.js";
import type { Throttling } from "../types.js";
import { type AdviceContext, type AdvisedRow, isFake, isSearchEngine, type Namesakes } from "./row.js";

/** A row's networks stand for it when they sent this share of its requests. */
const COVERED_SHARE = 0.8;
/** nginx cannot keep a client waiting for much over a minute. */
const LONGEST_DELAY_SECONDS = 63;
const MAX_PATHS = 3;

type ThrottledClients = Pick<Throttling, "targets" | "except">;

/** Its name, if `throttle` takes that and it occurs in its user agents. */
function byName({ product, userAgents }: AdvisedRow): string[] {
  const target = namedTargetOf(product);
  const matches =
    typeof target !== "string" && userAgents.every((agent) => new RegExp(target.expression, "i").test(agent));
  return matches ? [product] : [];
}

/** A private or CDN address may be a proxy's, and throttling that would throttle every visitor. */
function byNetwork({ networks, requests }: AdvisedRow): string[] {
  const own = networks.filter(({ network }) => isPublicAddress(network.split("/")[0]));
  return sumOf(own, (network) => network.requests) >= COVERED_SHARE * requests ? own.map(({ network }) => network) : [];
}

export function namesakesAmong(rows: readonly AdvisedRow[]): Map<string, Namesakes> {
  const byProduct = new Map<string, Namesakes>();
  for (const row of rows) {
    const own = getOrCreate(byProduct, row.product, () => ({ hasFakes: false, realNetworks: [] }));
    if (isFake(row)) own.hasFakes = true;
    else own.realNetworks.push(...row.networks.map(({ network }) => network));
  }
  return byProduct;
}

/** Fakes go by their networks, unless the real crawler is in one of those too; then by name, with the real one excepted. */
function fakesOf(row: AdvisedRow, { ipRanges, namesakes }: AdviceContext): ThrottledClients {
  const targets = byNetwork(row);
  const realNetworks = namesakes.get(row.product)?.realNetworks ?? [];
  const overlaps = (a: string, b: string): boolean =>
    bitsOf(a).startsWith(bitsOf(b)) || bitsOf(b).startsWith(bitsOf(a));
  if (targets.length > 0 && !realNetworks.some((network) => targets.some((target) => overlaps(target, network))))
    return { targets };
  return { targets: ipRanges.length > 0 ? byName(row) : [], except: [...ipRanges] };
}

function targetsOf(row: AdvisedRow, { namesakes }: AdviceContext): string[] {
  const { address, product } = row;
  // An address that ends in 0 may have been blanked by the host, and its network is then the nearest match.
  if (address !== null && (address === product || (isPublicAddress(address) && !address.endsWith(".0"))))
    return [address];
  const [networks, named] = [byNetwork(row), byName(row)];
  const hasFakes = namesakes.get(product)?.hasFakes;
  return hasFakes || named.length === 0 || (address !== null && networks.length > 0) ? networks : named;
}

/** What a server could know the row by. A crawler and its fakes are never given one name, and so one limit. */
export function clientsOf(row: AdvisedRow, context: AdviceContext): ThrottledClients | null {
  const clients = isFake(row) ? fakesOf(row, context) : { targets: targetsOf(row, context) };
  return clients.targets.length > 0 ? clients : null;
}

/** The delay that robots.txt asks, or else one that would at least halve its rate; null if none would. */
export function delayFor({ crawlDelay, rates }: AdvisedRow): number | null {
  const perMinute = Math.max(rates.recentPerMinute, rates.after?.meanPerMinute ?? 0);
  const bites = (delay: number): boolean => perMinute >= (1.9 * 60) / delay;
  if (crawlDelay.figures && crawlDelay.verdict === "ignored") return crawlDelay.figures.delaySeconds;
  return [DEFAULT_DELAY_SECONDS, LONGEST_DELAY_SECONDS].find(bites) ?? null;
}

/** The paths that it asked for against robots.txt; none if that bars the whole site, and null if they cannot be named. */
export function barredPathsOf(row: AdvisedRow): string[] | null {
  const patterns = (row.disallow.figures?.rules ?? []).map(({ text }) => text.replace(/^[^/*]*/, ""));
  if (patterns.some((pattern) => /^\/?\**$/.test(pattern))) return [];
  const plain = patterns.slice(0, MAX_PATHS).flatMap((pattern) => plainPattern(pattern) ?? []);
  return plain.length > 0 ? plain : null;
}

export function searchWarning(row: AdvisedRow, { delaySeconds }: Throttling): string | null {
  if (!isSearchEngine(row)) return null;
  return delaySeconds === null
    ? `${row.product} will drop the blocked pages from search.`
    : `Lift the limit on ${row.product} within a day or so, or it may drop pages from search.`;
}

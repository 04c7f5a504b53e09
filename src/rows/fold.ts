import { DELAY } from "../checks/crawl-delay/thresholds.js";
import { DISALLOW } from "../checks/disallow/thresholds.js";
import { addCount, compareText, groupBy } from "../common/collections.js";
import { LIMITS } from "../common/limits.js";
import { SECOND } from "../common/units.js";
import { ANYONE } from "../crawlers/crawler.js";
import { policyFor } from "../robots/policy.js";
import { ALLOWED, isThrottled } from "../store/request.js";
import type { Assembly, Row } from "./assemble.js";
import { joined } from "./split.js";
import { type Attribution, isCalled, whoIs } from "./who.js";

/** Of every so many rows allowed, one may break Disallow: with its evidence and charts it costs that many small ones. */
const COST_OF_OFFENDER = 25;
/** Fewer rows that break Disallow are not worth pooling. */
const MIN_OFFENDERS_POOLED = 10;
/** A name with this many rows in one pool keeps a pool to itself. */
const ROWS_TO_KEEP_NAME = 100;

interface FoldableRow {
  row: Row;
  barred: number;
}

type Pool = Attribution & Pick<Row, "site">;

function barredIn({ who, requests }: Row, { store }: Assembly): number {
  if (who.kind !== "crawler") return 0;
  let barred = 0;
  for (let i = 0; i < requests.length; i++) barred += Number(store.pathClass(requests[i]) !== ALLOWED);
  return barred;
}

/** Whether its pace could be found against it, which a pool would hide. */
function mayBeTooFast({ who, site, requests }: Row, { store, siteRules }: Assembly): boolean {
  if (who.pooled || who.kind === "service") return false;
  if (requests.some((request, i) => i < requests.length - 2 && isThrottled(store.status(request)))) return true;
  if (requests.length < DELAY.ignoredMinExcess) return false;
  const delays = siteRules.of(site).versions.map(({ file }) => policyFor(file, who.crawler).delay?.seconds ?? 0);
  const delay = Math.max(0, ...delays) * SECOND;
  const times = Float64Array.from(requests, (request) => store.startTime(request)).sort();
  return times.filter((time, i) => time - times[i - 1] < delay).length >= DELAY.ignoredMinExcess;
}

/** Barred requests stay on their site and under the rules that bind them, so that their pool is judged on Disallow. */
function poolFor({ row, barred }: FoldableRow, keepsName: boolean, { siteRules }: Assembly): Pool {
  const { crawler, kind, identity } = row.who;
  const versions = barred > 0 ? siteRules.of(row.site).versions : [];
  const hasOwnRules = versions.some(({ file }) => policyFor(file, crawler) !== policyFor(file, ANYONE));
  const pool = { kind, site: barred > 0 ? row.site : null, pooled: true, mayBePeople: kind === "fetcher" };
  return keepsName || hasOwnRules
    ? { ...pool, crawler, identity, qualifier: "others" }
    : { ...pool, crawler: { ...ANYONE, name: `other ${kind}s` } };
}

const breaksDisallow = ({ barred }: FoldableRow): boolean => barred >= DISALLOW.ignoredMinRequests;

function pooled(tail: readonly FoldableRow[], assembly: Assembly): Row[] {
  const nameOf = ({ row, barred }: FoldableRow): string => `${barred > 0 ? row.site : null} ${row.who.product}`;
  const rowsOfName = new Map<string, number>();
  for (const candidate of tail) addCount(rowsOfName, nameOf(candidate));
  const members = tail.map((candidate) => ({
    ...candidate,
    pool: poolFor(candidate, (rowsOfName.get(nameOf(candidate)) ?? 0) >= ROWS_TO_KEEP_NAME, assembly),
  }));
  const pools = groupBy(members, ({ pool }) => `${pool.kind} ${pool.identity} ${pool.site} ${pool.crawler.name}`);
  return [...pools.values()].flatMap((all) => {
    const offenders = all.filter(breaksDisallow);
    const apart = offenders.length < MIN_OFFENDERS_POOLED ? offenders : [];
    const together = all.filter((member) => !apart.includes(member));
    if (together.length < 2) return all.map(({ row }) => row);
    const [{ pool }] = together;
    const requests = joined(together.map(({ row }) => row.requests));
    return [
      ...apart.map(({ row }) => row),
      { who: { ...whoIs(pool), folded: together.length }, site: pool.site, requests },
    ];
  });
}

/**
 * Counts the long tail of rows together, by name or by kind. Rows that were asked for, and any whose pace may offend,
 * are kept. So are the worst that break Disallow, and the busiest of the rest.
 */
export function foldLongTail(rows: Row[], assembly: Assembly): Row[] {
  const keptOfEach = Math.ceil(LIMITS.rows / COST_OF_OFFENDER);
  if (rows.length <= keptOfEach) return rows;
  const candidates = rows.map((row): FoldableRow => ({ row, barred: barredIn(row, assembly) }));
  const isTooMany = rows.length > LIMITS.rows;
  if (!isTooMany && candidates.filter(breaksDisallow).length <= keptOfEach) return rows;
  const keyOf = ({ who, site }: Row): string => `${who.name} ${site} ${who.identity}`;
  candidates.sort(
    (a, b) =>
      b.barred - a.barred || b.row.requests.length - a.row.requests.length || compareText(keyOf(a.row), keyOf(b.row)),
  );
  const isAskedFor = ({ who }: Row): boolean => assembly.settings.crawlers.some((name) => isCalled(who, name));
  const mustStay = ({ row }: FoldableRow): boolean =>
    row.who.kind === "scanner" || isAskedFor(row) || mayBeTooFast(row, assembly);
  const foldable = candidates.filter((candidate) => !mustStay(candidate));
  const harmless = isTooMany ? foldable.filter((candidate) => !breaksDisallow(candidate)) : [];
  harmless.sort((a, b) => b.row.requests.length - a.row.requests.length);
  const tail = [...foldable.filter(breaksDisallow).slice(keptOfEach), ...harmless.slice(keptOfEach)];
  const folded = new Set(tail.map(({ row }) => row));
  return [...rows.filter((row) => !folded.has(row)), ...pooled(tail, assembly)];
}

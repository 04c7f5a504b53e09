import { evenSample } from "../common/collections.js";
import type { Gathered } from "../gather.js";
import { proposeRules } from "../report/advice/proposals.js";
import type { Measured } from "../report/types.js";
import { ALLOWED, PathKind } from "../store/request.js";
import type { TargetOf } from "../store/store.js";
import { topShapes } from "../traffic/shapes.js";
import type { MeasuredRow } from "./measure.js";

/** Paths are looked up for this many of the costliest rows. */
const ROWS_WITH_PATHS = 10;
const MAX_PATHS = 300;
const TOP_SHAPES = 5;

/** A row, and a sample of its requests by their numbers in the store. */
interface Crawl {
  row: Measured;
  requests: number[];
}

export function costliestCrawls(rows: readonly MeasuredRow[]): Crawl[] {
  return rows
    .flatMap(({ row, crawled }) => (crawled ? [{ row, crawled }] : []))
    .sort((a, b) => b.row.weight - a.row.weight)
    .slice(0, ROWS_WITH_PATHS)
    .map(({ row, crawled }) => ({ row, requests: evenSample(crawled, MAX_PATHS) }));
}

/** Fills in the figures that need paths. */
export function addPathFigures(crawls: readonly Crawl[], { store, survey }: Gathered, targetOf: TargetOf): void {
  const crawled = crawls
    .flatMap(({ requests }) => requests)
    .map((request) => ({ target: targetOf(request), kind: store.kind(request), status: store.status(request) }));
  const servedSupport = [...crawled, ...survey.sample].filter(
    ({ kind, status }) => kind === PathKind.Support && status < 400,
  );
  const scriptsAndStyles = [...new Set(servedSupport.map(({ target }) => target))];
  for (const { row, requests } of crawls) {
    const isSearchEngine = row.operator?.searchEngine ?? false;
    // A search engine is wanted for the site's images too.
    const targets = requests
      .filter((one) => store.pathClass(one) === ALLOWED && (!isSearchEngine || store.kind(one) === PathKind.Page))
      .map(targetOf);
    row.topShapes = topShapes(requests.map(targetOf), TOP_SHAPES);
    row.proposals = proposeRules({ targets, sampled: requests.length, isSearchEngine }, scriptsAndStyles);
  }
}

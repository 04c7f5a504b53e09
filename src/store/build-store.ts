import { sumOf } from "../common/collections.js";
import { InputError } from "../common/errors.js";
import { ALWAYS, iso, MINUTE, NEVER, type Span } from "../common/units.js";
import { Proxies } from "../crawlers/addresses.js";
import type { LogContents } from "../ingest/thread-result.js";
import { CUSTOM_FORMAT, parseLogFormat } from "../logs/formats/log-format.js";
import { unreadableSource } from "../logs/parse/unreadable.js";
import type { Settings } from "../options/settings.js";
import { placeInLog } from "../options/times.js";
import { Clients } from "./clients.js";
import { Coverage } from "./coverage.js";
import { coveredBy } from "./duplicates/candidates.js";
import { removeDuplicates } from "./duplicates/find.js";
import { Passes } from "./duplicates/passes.js";
import { holesIn } from "./holes.js";
import type { LongTail } from "./long-tail.js";
import { minutesWithin } from "./minutes.js";
import { mergeCrawlers, mergeHosts } from "./names.js";
import { partsBySource, spanOf } from "./parts.js";
import { type LoggedRobotsAnswer, robotsAnswersIn } from "./robots-answers.js";
import { type SourceSummary, summariseSource } from "./source-summary.js";
import { RequestStore } from "./store.js";
import { type Totals, totalsOf } from "./totals.js";

/** What the logs held. Nothing changes it once it is built. */
export interface Stored {
  sources: SourceSummary[];
  store: RequestStore;
  /** Every line that was read. */
  coverage: Coverage;
  /** The requests that `totals` counts. */
  counted: Coverage;
  totals: Totals;
  /** What `--since` and `--until` leave. */
  window: Span;
  /** The first and last request within the window. */
  span: Span;
  holes: Span[];
  robotsAnswers: LoggedRobotsAnswer[];
  /** Every request that was read, visitors' included. */
  hostRequests: Map<string | null, number>;
  /** Whether any two files cover one time, as the logs of several servers do. */
  filesOverlap: boolean;
  folded: { names: LongTail; hosts: LongTail };
}

function requireRequests(sources: readonly SourceSummary[], { site }: Settings, hasOwnLayout: boolean): void {
  if (!sources.some(({ requests }) => requests > 0)) {
    const telling =
      sources.find(({ unreadable, skipped }) => unreadable > 0 && !skipped) ?? sources.find(({ lines }) => lines > 0);
    if (telling?.skipped)
      throw new InputError(
        `No file beside ${telling.name} is an access log; name the folder that your server logs to.`,
      );
    throw unreadableSource((telling ?? sources[0]).name, telling ?? sources[0]);
  }
  if (hasOwnLayout && !sources.some(({ formats }) => formats.includes(CUSTOM_FORMAT))) {
    throw new InputError(
      "No line matches --log-format, though the logs are in a known format; mend the flag or leave it out.",
    );
  }
  if (sources.every(({ requests, otherSites }) => requests === otherSites)) {
    throw new InputError(`The logs hold no request for --host ${site}; run without it to see which hosts they name.`);
  }
}

function spanWithin(window: Span, coverage: Coverage, logged: Span, totals: Totals): Span {
  const main = coverage.mainSpan();
  const from = Math.max(window.from, main.from, logged.from);
  const to = Math.min(window.to, main.to, logged.to);
  if (from <= to && totals.named + totals.unnamed > 0) return { from, to };
  const [first, last] = [main.from, main.to].map((time) => iso(time).replace(":00.000", ""));
  throw new InputError(`No request falls between --since and --until; the logs run from ${first} to ${last}.`);
}

function windowOf({ since, until }: Settings, coverage: Coverage): Span {
  return {
    from: since ? placeInLog(since, coverage).from : ALWAYS,
    to: until ? placeInLog(until, coverage).to : NEVER,
  };
}

export function buildStore(contents: LogContents, settings: Settings): Stored {
  const { threads } = contents;
  const parts = partsBySource(threads);
  const sources = parts.map(summariseSource);
  requireRequests(sources, settings, parseLogFormat(settings.options.logFormat).layout !== null);
  const crawlers = mergeCrawlers(contents, settings);
  const hosts = mergeHosts(contents, settings);
  const clients = new Clients(threads, crawlers, hosts, new Proxies(settings.trustedProxies));
  const store = new RequestStore(threads, parts, crawlers.numbers, clients);

  const passes = new Passes(parts, store);
  const logged = passes.tables();
  const coverage = new Coverage(logged);
  const window = windowOf(settings, coverage);
  removeDuplicates(store, passes);
  const [within, counted] = [logged, passes.tables()].map((tables) =>
    tables.map((table) => minutesWithin(table, window)),
  );
  const totals = totalsOf(store, window, within, counted);
  const span = spanWithin(window, coverage, spanOf(parts.flat()) ?? window, totals);

  const hostRequests = new Map<string | null, number>(hosts.values.map((host, i) => [host, hosts.requests[i]]));
  const withoutHost = sumOf(sources, (source) => source.withoutHost);
  if (withoutHost > 0) hostRequests.set(null, withoutHost);
  const filesOverlap = coveredBy(
    sources.flatMap((source) => source.span ?? []),
    2,
  ).some(({ from, to }) => to - from > MINUTE);
  return {
    sources,
    store,
    coverage,
    counted: store.hasDuplicates || settings.since || settings.until ? new Coverage(counted) : coverage,
    totals,
    window,
    span,
    holes: holesIn(coverage).filter(({ from, to }) => to > span.from && from < span.to),
    robotsAnswers: robotsAnswersIn(parts.flat(), hosts),
    hostRequests,
    filesOverlap,
    folded: { names: crawlers.tail, hosts: hosts.tail },
  };
}

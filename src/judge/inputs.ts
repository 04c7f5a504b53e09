import type { CheckInput } from "../checks/input.js";
import { getOrCreate, lowerBound } from "../common/collections.js";
import { ALWAYS, NEVER, type Span } from "../common/units.js";
import type { Gathered } from "../gather.js";
import type { Row } from "../rows/assemble.js";
import { countMixedSites, MISSING } from "../sites/mixed-sites.js";
import type { SiteRule } from "../sites/site-rules.js";
import { TimelineBuilder } from "../timeline/build.js";
import { Role } from "../timeline/roles.js";
import type { RowClients } from "../timeline/row-clients.js";
import { type Series, seriesOf } from "../timeline/series.js";
import { mergeSpans } from "../timeline/spans.js";
import type { Timeline } from "../timeline/timeline.js";
import { browserPagesFrom } from "../traffic/survey.js";
import { rulesFor } from "./rules.js";

/** It has changed its name when its addresses fetch this many pages as a browser, at this share of its old rate. */
const MIN_BROWSER_PAGES = 30;
const MIN_SHARE_OF_OLD_RATE = 0.3;
/** A crawler with more clients than this does not keep its addresses. */
const MAX_CLIENTS_TRACED = 10_000;

/** The paths of the sitemaps that any version advertises. */
function sitemapsIn({ versions }: SiteRule): string[] {
  return versions
    .flatMap(({ file }) => file.directives)
    .flatMap(({ key, value }) => (key === "sitemap" ? value.replace(/^https?:\/\/[^/]*/i, "") : []));
}

/** How many sites a row from a log without hosts seems to mix. */
function mixedSitesOf({ fetches }: Timeline, clients: RowClients, siteRule: SiteRule): number {
  if (!clients.hasUnnamedHost()) return 1;
  const answerSizes = fetches.flatMap(({ delivered, size, status }) =>
    delivered && size >= 0 ? [size] : status === 404 ? [MISSING] : [],
  );
  return countMixedSites({ answerSizes, referredSites: [...clients.mentionedSites().values()] }, siteRule);
}

/** Turns rows of the store into the plain data that the checks take. */
export class CheckInputs {
  private readonly timelines: TimelineBuilder;
  private readonly sitemaps = new Map<SiteRule, string[]>();
  private readonly shared: Pick<CheckInput, "given" | "log" | "holes" | "mergesServers" | "visitors">;

  constructor(private readonly gathered: Gathered) {
    const { store, settings, sites, window, coverage } = gathered;
    const { grace, cacheTime, options } = settings;
    this.timelines = new TimelineBuilder(store, window, sites.streamOfSource);
    const total = (column: Int32Array): number => coverage.total(column, { from: ALWAYS, to: NEVER });
    this.shared = {
      given: { grace, cacheTime, retryAfterSeconds: options.retryAfter ?? null },
      log: { from: coverage.mainSpan().from, to: gathered.span.to },
      holes: mergeSpans([...gathered.holes, ...coverage.possibleHoles()]),
      visitors: {
        minute: coverage.minute,
        requests: coverage.unnamed,
        unavailable: coverage.unnamedUnavailable,
        unavailableShare: total(coverage.unnamedUnavailable) / total(coverage.unnamed) || 0,
      },
      mergesServers: gathered.filesOverlap,
    };
  }

  /** Null for a row with no request in the time judged. */
  of({ who, requests }: Row, site: SiteRule): { input: CheckInput; clients: RowClients } | null {
    const { store, window, robotsFiles } = this.gathered;
    const built = this.timelines.build(
      requests,
      getOrCreate(this.sitemaps, site, () => sitemapsIn(site)),
    );
    if (!built) return null;
    const { timeline, clients } = built;
    const versions = site.versions.filter(({ from }, i) => i === 0 || from < window.to);
    const counted = seriesOf(timeline, (role) => role === Role.Counted);
    const input = {
      who,
      timeline,
      counted,
      rules: rulesFor(who.crawler, versions, robotsFiles, store.pathClasses),
      site,
      mixedSites: mixedSitesOf(timeline, clients, site),
      changedName: who.kind === "crawler" && this.hasChangedName(timeline, counted, site),
      ...this.shared,
    };
    return { input, clients };
  }

  /** Whether its addresses took up a browser's name when the rules changed, or failing that when it was first refused. */
  private hasChangedName({ time, errors, clients, behindProxy }: Timeline, counted: Series, site: SiteRule): boolean {
    const { survey, span } = this.gathered;
    const turn = site.changedAt ?? time[errors[0]];
    const pagesBefore = lowerBound(counted.time, turn);
    if (behindProxy || pagesBefore < MIN_BROWSER_PAGES) return false;
    const [before, after] = [
      { from: span.from, to: turn },
      { from: turn, to: span.to },
    ];
    const rate = (pages: number, { from, to }: Span): number => pages / (to - from);
    const addresses = new Set(
      clients.address.subarray(0, MAX_CLIENTS_TRACED).filter((address) => survey.browserPages.has(address)),
    );
    const asBrowser = browserPagesFrom(survey, addresses, after);
    if (asBrowser < MIN_BROWSER_PAGES) return false;
    // People behind the same address, or its own renderer, were there before too.
    const rise = rate(asBrowser, after) - 2 * rate(browserPagesFrom(survey, addresses, before), before);
    return rise >= MIN_SHARE_OF_OLD_RATE * rate(pagesBefore, before);
  }
}

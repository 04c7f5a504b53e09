import { lowerBound } from "../../common/collections.js";
import { ALWAYS, isoOrNull, NEVER, type Span } from "../../common/units.js";
import { clearSpans, type Series } from "../../timeline/series.js";
import { isInSpans, mergeSpans } from "../../timeline/spans.js";
import { addressAt, type RobotsFetch, type Timeline, timesOf } from "../../timeline/timeline.js";
import type { CheckInput } from "../input.js";
import { WAITS } from "../thresholds.js";
import type { Answerability } from "./reasons.js";

const isDenied = ({ status }: RobotsFetch): boolean => status >= 400 && status !== 499;
/** RFC 9309 lets a crawler take these answers to mean that there are no rules. */
const meansNoRules = (fetch: RobotsFetch): boolean => isDenied(fetch) && fetch.status < 500 && fetch.status !== 429;
const leavesItUpToDate = ({ delivered, status }: RobotsFetch): boolean => delivered || status === 304;

/** The fetches since a change that delivered the new file. */
export function deliveriesSince(fetches: readonly RobotsFetch[], since: number): RobotsFetch[] {
  const deliveries = fetches.filter((fetch) => fetch.delivered && fetch.time >= since);
  const oldSize = fetches.findLast((fetch) => fetch.delivered && fetch.time < since)?.size;
  // While it gets the size that it got before, and later gets another for good, it is still being given the old file.
  const firstNew = deliveries.findIndex(({ size }) => size !== oldSize);
  const changesForGood = firstNew > 0 && deliveries.slice(firstNew).every(({ size }) => size !== oldSize);
  return changesForGood ? deliveries.slice(firstNew) : deliveries;
}

/** How long a crawler may go on after fetching a new robots.txt, and after a change if it fetches none. */
export function waitsOf({ who, given }: CheckInput): { grace: number; cacheTime: number } {
  const grace = given.grace ?? who.uptakeTime ?? WAITS.grace;
  // A cache time of minutes leaves no room for a queue to drain.
  const documented = who.cacheTime && Math.max(who.cacheTime, Math.min(WAITS.cacheTime, who.cacheTime + grace));
  return { grace, cacheTime: given.cacheTime ?? documented ?? WAITS.cacheTime };
}

/** Which requests can count against a crawler, for a rule first served at one time. */
export class Knowledge {
  /** Its fetches of the file were denied, and none delivered it. */
  readonly wasDenied: boolean;
  /** When the log last shows it to hold this file; `ALWAYS` if it never does. */
  readonly lastRead: number;
  private readonly timeline: Timeline;
  /** From then on every address had to know. */
  private readonly everyoneFrom: number;
  private readonly addressFrom = new Map<number, number>();
  private readonly latestFrom: number;
  private readonly basis: Answerability["basis"];
  /** The times in which it had good cause not to know the rule. */
  private readonly excused: Span[];

  /** @param needsNoWait The operator says that it does not read this directive, so there is nothing to wait for. */
  constructor(input: CheckInput, since: number, needsNoWait = false) {
    const { timeline, who, site, given, log } = input;
    const waits = waitsOf(input);
    const isNewcomer = timeline.firstSeen > since && log.from <= since - Math.max(WAITS.cacheTime, waits.cacheTime);
    const grace = isNewcomer ? (given.grace ?? who.uptakeTime ?? WAITS.newcomerGrace) : waits.grace;
    const served = timeline.fetches.filter(({ time }) => !isInSpans(site.unserved, time));
    const deliveries = deliveriesSince(served, since);
    const first = deliveries[0]?.time ?? NEVER;
    const expiry = needsNoWait ? since : since + waits.cacheTime;
    this.timeline = timeline;
    // A refetch just before the cache time runs out still earns the whole grace.
    this.everyoneFrom = first <= expiry ? Math.max(expiry, first + grace) : expiry;
    this.latestFrom = this.everyoneFrom;
    for (const { address, viaProxy, time } of input.wholeCacheTime && !isNewcomer ? [] : deliveries) {
      if (time > expiry || viaProxy || this.addressFrom.has(address)) continue;
      this.addressFrom.set(address, time + grace);
      this.latestFrom = Math.max(this.latestFrom, time + grace);
    }
    this.basis =
      since === ALWAYS
        ? input.rules[0].from === ALWAYS
          ? "already-known"
          : "assumed"
        : needsNoWait
          ? "operator-refuses"
          : "cache-time";

    const reads = timesOf(served.filter((fetch) => fetch.time >= since && leavesItUpToDate(fetch)));
    const firstRead = reads[0] ?? NEVER;
    const deniedAtFirst = served.filter((fetch) => fetch.time >= since && fetch.time < firstRead && isDenied(fetch));
    // What it was given instead stays in its cache until it reads this file.
    const untilRead = (from: number, to = from): Span => ({
      from,
      to: Math.min(to + Math.max(WAITS.cacheTime, waits.cacheTime), (reads[lowerBound(reads, to)] ?? NEVER) + grace),
    });
    // One denial may be a hiccup. More than one, or the same answer to its other requests, is a block.
    const wasKeptOut =
      deniedAtFirst.length > 1 || deniedAtFirst.some(({ status }) => timeline.status.every((one) => one === status));
    this.lastRead = reads.at(-1) ?? ALWAYS;
    this.wasDenied = deniedAtFirst.length > 0 && reads.length === 0;
    this.excused = mergeSpans([
      ...(wasKeptOut ? [{ from: since, to: firstRead + grace }] : []),
      ...[...deniedAtFirst, ...served.filter(meansNoRules)].map(({ time }) => untilRead(time)),
      ...site.unserved.map(({ from, to }) => untilRead(from, to)),
      ...(input.leftOut ?? []),
    ]);
  }

  /** Whether it had to know the rule when it made this request. */
  knewAt(index: number): boolean {
    const time = this.timeline.time[index];
    if (isInSpans(this.excused, time)) return false;
    return time >= this.latestFrom || time >= this.fromFor(index);
  }

  /** 1 for each request of the series at which it had to know, none before `from`. Only those in doubt are asked about. */
  knewIn({ time, index }: Series, from: number): Uint8Array {
    const marks = new Uint8Array(time.length);
    const certain = lowerBound(time, Math.max(from, this.latestFrom));
    for (let i = lowerBound(time, from); i < certain; i++) marks[i] = Number(time[i] >= this.fromFor(index[i]));
    return clearSpans(marks.fill(1, certain), time, this.excused);
  }

  /** From when the address that made this request had, or will have, to know. */
  fromFor(index: number): number {
    return this.addressFrom.get(addressAt(this.timeline, index)) ?? this.everyoneFrom;
  }

  describe(index: number | undefined): Answerability {
    const from = index === undefined ? this.everyoneFrom : this.fromFor(index);
    const byRefetch = index !== undefined && this.addressFrom.has(addressAt(this.timeline, index));
    return { basis: byRefetch ? "refetch" : this.basis, from: this.wasDenied ? null : isoOrNull(from) };
  }
}

import { median } from "simple-statistics";
import { getOrCreate } from "../common/collections.js";
import { MINUTE, type Span } from "../common/units.js";

const MAX_SURGES = 5;
const FACTOR = 4;
/** A surge goes on while the rate is this many times the usual, and through a lull of a few minutes. */
const LASTING_FACTOR = 2.5;
const MAX_LULL_MINUTES = 5;
const HOUR_MINUTES = 60;
const MIN_USUAL_MINUTES = 3;
const MIN_OTHER_DAYS = 2;
const NEARBY_DAYS = [1, 2, 3, 4, 5, 6, 7];
const MIN_FAILED_SHARE = 0.1;
/** On a quiet site one visitor makes many times the usual rate, so a rise must be large in itself too. */
const LEAST = { requests: { perMinute: 60, inAll: 1000 }, failures: { perMinute: 10, inAll: 100 } };

/** Counts for each minute that has a request, in order. */
export interface MinuteCounts {
  minute: ArrayLike<number>;
  requests: ArrayLike<number>;
  failed: ArrayLike<number>;
}

export interface Rise extends Span {
  kind: keyof typeof LEAST;
  requests: number;
  failed: number;
  peakPerMinute: number;
  usualPerMinute: number;
  usualFailedShare: number;
}

/** Places in the table of minutes, `end` excluded. */
interface Run {
  start: number;
  end: number;
}

/** What is usual in one column of the table. Minutes with no line are left out, as they may be holes in the log. */
class Usual {
  private readonly before: Float64Array;
  private readonly typical: number;
  private readonly hourly = new Map<number, number>();
  private readonly daily = new Map<number, number>();

  constructor(
    private readonly minute: ArrayLike<number>,
    counts: ArrayLike<number>,
  ) {
    const { length } = minute;
    this.before = new Float64Array(length + 1);
    for (let i = 0; i < length; i++) this.before[i + 1] = this.before[i] + counts[i];
    const step = Math.min(HOUR_MINUTES, Math.ceil(length / 24));
    const rates = Array.from({ length: Math.ceil(length / step) }, (_, i) => this.mean(i * step, (i + 1) * step));
    this.typical = median(rates);
    for (let start = 0, end = 0; start < length; start = end) {
      while (end < length && this.hourAt(end) === this.hourAt(start)) end++;
      this.hourly.set(this.hourAt(start), this.mean(start, end));
    }
  }

  total(start: number, end: number): number {
    return this.before[end] - this.before[start];
  }

  /** The log's median, or what came before if that is less: a flood can fill most of a log. */
  soFar(at: number): number {
    if (at < MIN_USUAL_MINUTES) return this.typical;
    return Math.min(this.typical, Math.max(this.mean(at - HOUR_MINUTES, at), this.mean(0, at)));
  }

  /** What comes at this hour on most days is usual too. */
  at(at: number): number {
    const hour = this.hourAt(at);
    return Math.max(
      this.soFar(at),
      getOrCreate(this.daily, hour, () => this.onOtherDays(hour)),
    );
  }

  private onOtherDays(hour: number): number {
    const [earlier, later] = [-24, 24].map((step) =>
      NEARBY_DAYS.map((days) => this.hourly.get(hour + step * days)).filter((rate) => rate !== undefined),
    );
    if (earlier.length + later.length < MIN_OTHER_DAYS) return 0;
    const daily = median([...earlier, ...later]);
    // Later days may be the same flood, if no earlier one was as busy.
    return earlier.length === 0 || earlier.some((rate) => rate >= daily / 2) ? daily : 0;
  }

  private hourAt(at: number): number {
    return Math.floor(this.minute[at] / HOUR_MINUTES);
  }

  private mean(from: number, to: number): number {
    const [start, end] = [Math.max(0, from), Math.min(to, this.minute.length)];
    return this.total(start, end) / (end - start);
  }
}

function runsIn(minute: ArrayLike<number>, counts: ArrayLike<number>, usual: Usual, kind: Rise["kind"]): Run[] {
  const least = LEAST[kind];
  const isHigh = (at: number, rate: number, factor: number): boolean =>
    counts[at] >= Math.max(factor * rate, rate + least.perMinute);
  const runs: Run[] = [];
  for (let start = 0; start < minute.length; start++) {
    if (counts[start] < least.perMinute || !isHigh(start, usual.soFar(start), FACTOR)) continue;
    const rate = usual.at(start);
    if (!isHigh(start, rate, FACTOR)) continue;
    let last = start;
    for (let at = start + 1; at < minute.length && minute[at] - minute[last] <= MAX_LULL_MINUTES + 1; at++) {
      if (isHigh(at, rate, LASTING_FACTOR)) last = at;
    }
    const expected = rate * (minute[last] - minute[start] + 1);
    if (usual.total(start, last + 1) >= Math.max(LASTING_FACTOR * expected, expected + least.inAll))
      runs.push({ start, end: last + 1 });
    start = last;
  }
  return runs;
}

/** The stretches in which requests, or failures, rose far above usual. Largest first. */
export function risesIn({ minute, requests, failed }: MinuteCounts): Rise[] {
  const [usual, usualFailed] = [new Usual(minute, requests), new Usual(minute, failed)];
  const busy = runsIn(minute, requests, usual, "requests");
  const failing = runsIn(minute, failed, usualFailed, "failures").filter(
    ({ start, end }) =>
      usualFailed.total(start, end) >= MIN_FAILED_SHARE * usual.total(start, end) &&
      !busy.some((run) => run.start < end && start < run.end),
  );
  const riseOf = ({ start, end }: Run, kind: Rise["kind"]): Rise => ({
    kind,
    from: minute[start] * MINUTE,
    to: (minute[end - 1] + 1) * MINUTE,
    requests: usual.total(start, end),
    failed: usualFailed.total(start, end),
    peakPerMinute: Array.from({ length: end - start }, (_, i) => requests[start + i]).reduce((a, b) => Math.max(a, b)),
    usualPerMinute: usual.at(start),
    usualFailedShare: Math.min(1, usualFailed.at(start) / usual.at(start)),
  });
  const size = (rise: Rise): number =>
    rise.requests - (rise.usualPerMinute * (rise.to - rise.from)) / MINUTE + rise.failed;
  const rises = [...busy.map((run) => riseOf(run, "requests")), ...failing.map((run) => riseOf(run, "failures"))];
  const latest = Math.max(...rises.map(({ to }) => to));
  // The latest may be the one that is being looked into, however small it is so far.
  return rises.sort((a, b) => size(b) - size(a)).filter(({ to }, i) => i < MAX_SURGES || to === latest);
}

import { wordAt } from "../bytes/window.js";
import { enlarged } from "../common/collections.js";
import { MINUTE, SECOND } from "../common/units.js";
import type { Batch } from "../logs/parse/batch.js";
import { Field } from "../logs/parse/fields.js";
import { addSample, MinuteColumn, mergeMinutes, NO_SAMPLE } from "../store/minutes.js";
import { NONE } from "../store/request.js";
import { type Labels, OTHER_SITE } from "./labels.js";

/** A line this many minutes older than the one before it may begin another file that was joined on. */
export const JUMP_MINUTES = 2;
/** A part with more is simply out of order. */
const MAX_JUMPS = 256;

/** Lines in a row, counted by minute. */
export interface CountedStretch {
  firstLine: number;
  /** Rows of `MinuteColumn`, in order of time. */
  minutes: Float64Array;
}

/** All the requests of one part, counted. */
export interface PartTally {
  /** Cut wherever time jumped back. */
  stretches: CountedStretch[];
  firstTime: number;
  lastTime: number;
  /** Requests for other sites than the plan's. Nothing else here counts them. */
  otherSites: number;
  withoutHost: number;
  /** Successes and redirects logged with no bytes, which shows that sizes leave out the headers. */
  emptyAnswers: number;
}

/** Equal for two lines about one request, even in two formats, and cheaper than reading either. */
function fingerprintOf(batch: Batch, row: number): number {
  const targetEnd = batch.end(row, Field.Target);
  const length = targetEnd - batch.start(row, Field.Target);
  const addressEnd = batch.end(row, Field.Address);
  const hasAddress = batch.has(row, Field.Address) && addressEnd - batch.start(row, Field.Address) >= 4;
  const second = (batch.millisecond[row] / SECOND) | 0;
  let hash = Math.imul((second << 26) ^ (batch.status[row] << 16) ^ length ^ batch.minute[row], 0x9e3779b1);
  hash = Math.imul(hash ^ (hash >>> 15) ^ (length >= 4 ? wordAt(targetEnd - 4) : 0), 0x9e3779b1);
  hash = Math.imul(hash ^ (hash >>> 15) ^ (hasAddress ? wordAt(addressEnd - 4) : 0), 0x9e3779b1);
  return hash >>> 2;
}

/** Counts every request, visitors' included, in memory that grows with minutes and not with lines. */
export class Tally {
  private part = Tally.emptyPart();
  private rows = new Float64Array(1024 * MinuteColumn.Count);
  private used = 0;
  private firstLine = 0;
  private readonly rowOfKey = new Map<number, number>();
  /** The row that the last line was counted in, and the milliseconds of its minute that it covers. */
  private at = 0;
  private minute = NONE;
  private from = 0;
  private to = 0;

  /** @param cuts Milliseconds into a minute at which every minute is cut, so that a window can end there exactly. */
  constructor(
    private readonly labels: Labels,
    private readonly cuts: readonly number[],
  ) {}

  private static emptyPart(): PartTally {
    return {
      stretches: [],
      firstTime: Number.POSITIVE_INFINITY,
      lastTime: 0,
      otherSites: 0,
      withoutHost: 0,
      emptyAnswers: 0,
    };
  }

  collect(batch: Batch): void {
    this.countByMinute(batch);
    this.countTotals(batch);
  }

  endPart(): PartTally {
    this.endStretch();
    const { part } = this;
    this.part = Tally.emptyPart();
    this.minute = NONE;
    return part;
  }

  private endStretch(): void {
    if (this.used > 0)
      this.part.stretches.push({ firstLine: this.firstLine, minutes: mergeMinutes([this.rows.slice(0, this.used)]) });
    this.rowOfKey.clear();
    this.used = 0;
  }

  private countByMinute(batch: Batch): void {
    const { agent } = this.labels;
    for (let row = 0; row < batch.count; row++) {
      if (agent[row] === OTHER_SITE) continue;
      const millisecond = batch.millisecond[row];
      if (batch.minute[row] !== this.minute || millisecond < this.from || millisecond >= this.to)
        this.turnTo(batch, row);
      const { rows, at } = this;
      // 499 is nginx's mark for a client that gave up waiting.
      if (batch.status[row] >= 499) rows[at + MinuteColumn.Failed]++;
      if (agent[row] !== NONE) rows[at + MinuteColumn.Named]++;
      else {
        rows[at + MinuteColumn.Unnamed]++;
        rows[at + MinuteColumn.UnnamedBytes] += batch.size[row] || 0;
        if (batch.status[row] === 503) rows[at + MinuteColumn.UnnamedUnavailable]++;
        addSample(rows, at, fingerprintOf(batch, row), 1);
      }
    }
  }

  private countTotals(batch: Batch): void {
    const { part } = this;
    const { host } = this.labels;
    let { firstTime, lastTime } = part;
    for (let row = 0; row < batch.count; row++) {
      if (host[row] === OTHER_SITE) {
        part.otherSites++;
        continue;
      }
      if (host[row] === NONE) part.withoutHost++;
      const time = batch.time(row);
      if (time < firstTime) firstTime = time;
      if (time > lastTime) lastTime = time;
      const status = batch.status[row];
      if (!(batch.size[row] > 0) && status >= 200 && status < 400 && batch.has(row, Field.Size)) part.emptyAnswers++;
    }
    part.firstTime = firstTime;
    part.lastTime = lastTime;
  }

  private turnTo(batch: Batch, row: number): void {
    const { cuts, part, rowOfKey } = this;
    const minute = batch.minute[row];
    if (minute <= this.minute - JUMP_MINUTES && part.stretches.length < MAX_JUMPS) this.endStretch();
    if (this.used === 0) this.firstLine = batch.line[row];
    let passed = 0;
    while (passed < cuts.length && cuts[passed] <= batch.millisecond[row]) passed++;
    this.minute = minute;
    this.from = passed > 0 ? cuts[passed - 1] : 0;
    this.to = passed < cuts.length ? cuts[passed] : MINUTE;
    const key = minute * (cuts.length + 1) + passed;
    this.at = rowOfKey.get(key) ?? this.used;
    if (this.at < this.used) return;
    rowOfKey.set(key, this.at);
    this.addRow(batch.offsetMinutes[row]);
  }

  private addRow(offsetMinutes: number): void {
    this.used += MinuteColumn.Count;
    if (this.used > this.rows.length) this.rows = enlarged(this.rows, 2 * this.rows.length);
    const { rows, at } = this;
    for (let column = 0; column < MinuteColumn.Count; column++) rows[at + column] = 0;
    rows[at + MinuteColumn.Time] = this.minute * MINUTE + this.from;
    rows[at + MinuteColumn.OffsetMinutes] = offsetMinutes;
    rows[at + MinuteColumn.Sample] = NO_SAMPLE;
  }
}

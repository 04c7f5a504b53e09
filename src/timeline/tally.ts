import { addCount, IntList } from "../collections.js";
import type { Entry } from "../logs/entry.js";
import { MINUTE } from "../units.js";
import { MinuteColumn, NONE, type Segment } from "./shard.js";

/** Counts every request of one part, visitors' included, in memory that grows with minutes and not with lines. */
export class Tally {
  readonly robotsAnswers = new IntList();
  otherSites = 0;
  private readonly minutes = new IntList();
  private readonly rowOfMinute = new Map<number, number>();
  private readonly hostRequests = new Map<number, number>();
  private minute = NONE;
  private row = 0;
  private firstMinute = 2 ** 30;
  private firstMillisecond = MINUTE;
  private lastMinute = 0;
  private lastMillisecond = 0;
  private host = NONE;
  private hostRun = 0;

  count(entry: Entry, host: number, isCrawler: boolean): void {
    const { minute, millisecond } = entry;
    if (minute !== this.minute) this.turnTo(minute, entry.offsetMinutes);
    this.minutes.values[this.row + (isCrawler ? MinuteColumn.Crawlers : MinuteColumn.Visitors)]++;
    if (minute === this.firstMinute && millisecond < this.firstMillisecond) this.firstMillisecond = millisecond;
    if (minute === this.lastMinute && millisecond > this.lastMillisecond) this.lastMillisecond = millisecond;
    if (host !== this.host) this.endHostRun(host);
    this.hostRun++;
  }

  finish(): Pick<Segment, "otherSites" | "firstTime" | "lastTime" | "minutes" | "hostRequests" | "robotsAnswers"> {
    this.endHostRun(NONE);
    return {
      otherSites: this.otherSites,
      firstTime: this.firstMinute * MINUTE + this.firstMillisecond,
      lastTime: this.lastMinute * MINUTE + this.lastMillisecond,
      minutes: this.minutes.toArray().slice(),
      hostRequests: this.hostRequests,
      robotsAnswers: this.robotsAnswers.toArray().slice(),
    };
  }

  private turnTo(minute: number, offsetMinutes: number): void {
    let row = this.rowOfMinute.get(minute);
    if (row === undefined) {
      row = this.minutes.length;
      this.rowOfMinute.set(minute, row);
      for (const value of [minute, 0, 0, offsetMinutes]) this.minutes.push(value);
    }
    this.minute = minute;
    this.row = row;
    if (minute < this.firstMinute) {
      this.firstMinute = minute;
      this.firstMillisecond = MINUTE;
    }
    if (minute > this.lastMinute) {
      this.lastMinute = minute;
      this.lastMillisecond = 0;
    }
  }

  private endHostRun(next: number): void {
    if (this.hostRun > 0) addCount(this.hostRequests, this.host, this.hostRun);
    this.host = next;
    this.hostRun = 0;
  }
}

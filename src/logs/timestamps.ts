import { Ascii, isDigit } from "../bytes/ascii.js";
import { ByteCache } from "../bytes/byte-cache.js";
import { byteAt, firstBytes, textAt, wordAt } from "../bytes/window.js";
import { LIMITS } from "../limits.js";
import { MINUTE, MONTH_NAMES, SECOND } from "../units.js";

export interface Moment {
  minute: number;
  millisecond: number;
  subSecond: boolean;
  offsetMinutes: number;
}

const MONTHS = MONTH_NAMES.map((name) => name.toLowerCase());
const FIRST_MINUTE = Date.UTC(LIMITS.firstYear, 0) / MINUTE;
const END_MINUTE = Date.UTC(LIMITS.lastYear + 1, 0) / MINUTE;

const COMMON_DAY = /^(\d\d)\/([A-Za-z]{3})\/(\d{4}):$/;
const ISO_DAY = /^(\d{4})[-/](\d\d)[-/](\d\d)[T \t]$/;
const LEAP_SECOND = 60;
const ZONE = /^ ?(?:Z|UTC|([+-])([01]\d)(?::?([0-5]\d))?)?$/;
const MAX_ZONE_LENGTH = " +00:00".length;

/** The minute at which a day begins. */
function dayOf(text: string): number | null {
  const common = COMMON_DAY.exec(text);
  const parts = common
    ? [common[3], MONTHS.indexOf(common[2].toLowerCase()) + 1, common[1]]
    : ISO_DAY.exec(text)?.slice(1);
  if (!parts) return null;
  const [year, month, day] = parts.map(Number);
  const date = new Date(Date.UTC(year, month - 1, day));
  return date.getUTCFullYear() === year && date.getUTCMonth() === month - 1 ? date.getTime() / MINUTE : null;
}

/** Over 99 if they are not two digits. */
function twoDigits(at: number): number {
  return isDigit(byteAt(at)) && isDigit(byteAt(at + 1))
    ? (byteAt(at) - Ascii.Zero) * 10 + byteAt(at + 1) - Ascii.Zero
    : 100;
}

function offsetOf(text: string): number | null {
  const zone = ZONE.exec(text);
  if (!zone) return null;
  const minutes = Number(zone[2] ?? 0) * 60 + Number(zone[3] ?? 0);
  return zone[1] === "-" ? 0 - minutes : minutes;
}

/** The milliseconds in a fraction such as ".25", or -1. */
function millisecondsIn(start: number, end: number): number {
  let milliseconds = 0;
  for (let at = start + 1, weight = 100; at < end; at++, weight = (weight / 10) | 0) {
    if (!isDigit(byteAt(at))) return -1;
    milliseconds += (byteAt(at) - Ascii.Zero) * weight;
  }
  return byteAt(start) === Ascii.Dot ? milliseconds : -1;
}

function isInRange(minute: number): boolean {
  return minute >= FIRST_MINUTE && minute < END_MINUTE;
}

function remembered(parse: (text: string) => number | null): ByteCache<number | null> {
  return new ByteCache((start, end) => parse(textAt(start, end)));
}

/** Reads the common log time, ISO 8601 (UTC if it has no zone) and epoch times in any usual unit. */
export class TimestampReader {
  /** Five words of the last timestamp's minute and two of its zone. The next nearly always differs only in its seconds. */
  private readonly last = new Int32Array(7);
  private length = -1;
  private secondsAt = 0;
  private zoneLength = 0;
  private minute = 0;
  private offsetMinutes = 0;
  private readonly days = remembered(dayOf);
  private readonly zones = remembered(offsetOf);

  read(start: number, end: number, into: Moment): boolean {
    if (end - start !== this.length || !this.isLikeLast(start, end)) {
      if (byteAt(start) === Ascii.OpenBracket)
        return isDigit(byteAt(start + 1)) && end - start > 2 && this.read(start + 1, end - 1, into);
      if (isDigit(byteAt(start + 4)) && byteAt(start + 2) !== Ascii.Slash)
        return readEpoch(start, end, into) && isInRange(into.minute);
      if (!this.learn(start, end)) return false;
    }
    const at = start + this.secondsAt;
    const second = twoDigits(at);
    const subSecond = at + 2 < end - this.zoneLength;
    const fraction = subSecond ? millisecondsIn(at + 2, end - this.zoneLength) : 0;
    into.minute = this.minute;
    into.millisecond = (second === LEAP_SECOND ? second - 1 : second) * SECOND + fraction;
    into.subSecond = subSecond;
    into.offsetMinutes = this.offsetMinutes;
    return second <= LEAP_SECOND && fraction >= 0;
  }

  private isLikeLast(start: number, end: number): boolean {
    const { last, zoneLength } = this;
    const date = (wordAt(start) ^ last[0]) | (wordAt(start + 4) ^ last[1]) | (wordAt(start + 8) ^ last[2]);
    const clock = (wordAt(start + 12) ^ last[3]) | (wordAt(start + this.secondsAt - 4) ^ last[4]);
    const zoneStart = wordAt(end - zoneLength) ^ last[5];
    const zone = zoneLength < 4 ? firstBytes(zoneStart, zoneLength) : zoneStart | (wordAt(end - 4) ^ last[6]);
    return (date | clock | zone) === 0;
  }

  /** Reads the minute and the zone in full. */
  private learn(start: number, end: number): boolean {
    const clock = start + (byteAt(start + 2) === Ascii.Slash ? "02/Jan/2027:" : "2027-01-02T").length;
    const seconds = clock + "16:54:".length;
    let zone = seconds + 2;
    if (zone < end && byteAt(zone) === Ascii.Dot) for (zone++; zone < end && isDigit(byteAt(zone)); ) zone++;
    const hasColons = byteAt(clock + 2) === Ascii.Colon && byteAt(clock + 5) === Ascii.Colon;
    if (zone > end || end - zone > MAX_ZONE_LENGTH || !hasColons || twoDigits(clock) > 23 || twoDigits(clock + 3) > 59)
      return false;
    const day = this.days.get(start, clock);
    const offset = this.zones.get(zone, end);
    if (day === null || offset === null) return false;
    const minute = day + twoDigits(clock) * 60 + twoDigits(clock + 3) - offset;
    if (!isInRange(minute)) return false;
    this.last.set([start, start + 4, start + 8, start + 12, seconds - 4, zone, end - 4].map(wordAt));
    this.length = end - start;
    this.secondsAt = seconds - start;
    this.zoneLength = end - zone;
    this.minute = minute | 0;
    this.offsetMinutes = offset | 0;
    return true;
  }
}

/** Epoch seconds have at most ten digits, and finer units three, six or nine more. */
function readEpoch(start: number, end: number, into: Moment): boolean {
  let dot = start;
  while (dot < end && isDigit(byteAt(dot))) dot++;
  if (dot < end && byteAt(dot) !== Ascii.Dot) return false;
  const secondsEnd = dot - 3 * Math.max(0, Math.ceil((dot - start - 10) / 3));
  let time = 0;
  let at = start;
  for (; at < secondsEnd; at++) time = time * 10 + byteAt(at) - Ascii.Zero;
  for (let decimals = 0; decimals < 3; decimals++, at++) {
    if (at === dot) at++;
    if (at < end && !isDigit(byteAt(at))) return false;
    time = time * 10 + (at < end ? byteAt(at) - Ascii.Zero : 0);
  }
  into.minute = Math.floor(time / MINUTE) | 0;
  into.millisecond = (time - into.minute * MINUTE) | 0;
  into.subSecond = secondsEnd < end;
  into.offsetMinutes = 0;
  return true;
}

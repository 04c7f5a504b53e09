import { Ascii, isDigit } from "../../../bytes/ascii.js";
import { ByteCache } from "../../../bytes/byte-cache.js";
import { byteAt, findByte, firstBytes, place, Region, textAt, wordAt } from "../../../bytes/window.js";
import { LIMITS } from "../../../common/limits.js";
import { MINUTE, MONTH_NAMES, SECOND } from "../../../common/units.js";

const MONTHS = MONTH_NAMES.map((name) => name.toLowerCase());
const FIRST_MINUTE = Date.UTC(LIMITS.firstYear, 0) / MINUTE;
const END_MINUTE = Date.UTC(LIMITS.lastYear + 1, 0) / MINUTE;

const COMMON_DAY = /^(\d\d)\/([A-Za-z]{3})\/(\d{4})[: ]$/;
const ISO_DAY = /^(\d{4})[-/](\d\d)[-/](\d\d)[T \t,;]$/;
const LEAP_SECOND = 60;
const ZONE = /^ ?(?:Z|UTC|GMT|([+-])([01]\d)(?::?([0-5]\d))?)?$/;
const MAX_ZONE_LENGTH = " +00:00".length;
/** Go adds the zone's name to its offset. */
const NAMED_OFFSET = /^(.{19,29} [+-]\d{4}) [A-Z]{3,5}$/;
const HTTP_DATE = /^[A-Z][a-z]{2}, (\d\d) ([A-Z][a-z]{2}) (\d{4}) (.*)$/;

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
  const digits = wordAt(at) ^ 0x3030;
  return ((digits | (digits + 0x0606)) & 0xf0f0) === 0 ? (digits & 0xff) * 10 + ((digits >> 8) & 0xff) : 100;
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
  for (let at = start + 1; at < end || at < start + 4; at++) {
    const digit = at < end ? byteAt(at) - Ascii.Zero : 0;
    if (digit >>> 0 > 9) return -1;
    if (at < start + 4) milliseconds = milliseconds * 10 + digit;
  }
  return isDecimalSign(byteAt(start)) ? milliseconds : -1;
}

function isDecimalSign(byte: number): boolean {
  return byte === Ascii.Dot || byte === Ascii.Comma;
}

function isInRange(minute: number): boolean {
  return minute >= FIRST_MINUTE && minute < END_MINUTE;
}

function remembered(parse: (text: string) => number | null): ByteCache<number | null> {
  return new ByteCache((start, end) => parse(textAt(start, end)));
}

/** Reads the common log time, ISO 8601 and epoch times in any usual unit. A time with no zone is read as UTC. */
export class TimestampReader {
  /** The last time read, as `Batch` holds it. */
  minute = 0;
  millisecond = 0;
  offsetMinutes = 0;
  hasFraction = false;
  hasZone = false;
  /** The last timestamp's minute and zone, in words. The next nearly always differs only in its seconds. */
  private word0 = 0;
  private word1 = 0;
  private word2 = 0;
  private word3 = 0;
  private wordBeforeSeconds = 0;
  private zoneStart = 0;
  private zoneEnd = 0;
  private zoneStartMask = 0;
  private zoneEndMask = 0;
  private length = -1;
  private secondsAt = 0;
  private zoneLength = 0;
  private readonly days = remembered(dayOf);
  private readonly zones = remembered(offsetOf);

  read(start: number, end: number): boolean {
    const isRead = end - start === this.length && this.isLikeLast(start, end) && this.readSeconds(start, end);
    return isRead || this.readAnew(start, end);
  }

  private isLikeLast(start: number, end: number): boolean {
    const date = (wordAt(start) ^ this.word0) | (wordAt(start + 4) ^ this.word1) | (wordAt(start + 8) ^ this.word2);
    const clock = (wordAt(start + 12) ^ this.word3) | (wordAt(start + this.secondsAt - 4) ^ this.wordBeforeSeconds);
    const zone =
      ((wordAt(end - this.zoneLength) ^ this.zoneStart) & this.zoneStartMask) |
      ((wordAt(end - 4) ^ this.zoneEnd) & this.zoneEndMask);
    return (date | clock | zone) === 0;
  }

  private readSeconds(start: number, end: number): boolean {
    const at = start + this.secondsAt;
    const second = twoDigits(at);
    const subSecond = at + 2 < end - this.zoneLength;
    const fraction = subSecond ? millisecondsIn(at + 2, end - this.zoneLength) : 0;
    this.millisecond = Math.min(second, LEAP_SECOND - 1) * SECOND + fraction;
    this.hasFraction = subSecond;
    return second <= LEAP_SECOND && fraction >= 0;
  }

  private readAnew(start: number, end: number): boolean {
    if (byteAt(start) === Ascii.OpenBracket)
      return isDigit(byteAt(start + 1)) && end - start > 2 && this.read(start + 1, end - 1);
    if (isDigit(byteAt(start + 4)) && byteAt(start + 2) !== Ascii.Slash && byteAt(start + 2) !== Ascii.Backslash)
      return this.readEpoch(start, end) && isInRange(this.minute);
    if (this.learn(start, end)) return this.readSeconds(start, end);
    const usual = textAt(start, Math.min(end, start + 50))
      .replace(NAMED_OFFSET, "$1")
      .replace(HTTP_DATE, "$1/$2/$3:$4")
      .replaceAll("\\/", "/");
    const usualEnd = place(Region.Text, usual);
    return this.learn(Region.Text, usualEnd) && this.readSeconds(Region.Text, usualEnd);
  }

  /** Reads the minute and the zone in full. */
  private learn(start: number, end: number): boolean {
    const clock = start + (byteAt(start + 2) === Ascii.Slash ? "02/Jan/2027:" : "2027-01-02T").length;
    const seconds = clock + "16:54:".length;
    let zone = seconds + 2;
    if (zone < end && isDecimalSign(byteAt(zone))) for (zone++; zone < end && isDigit(byteAt(zone)); ) zone++;
    const hasColons = byteAt(clock + 2) === Ascii.Colon && byteAt(clock + 5) === Ascii.Colon;
    if (zone > end || end - zone > MAX_ZONE_LENGTH || !hasColons || twoDigits(clock) > 23 || twoDigits(clock + 3) > 59)
      return false;
    const day = this.days.get(start, clock);
    const offset = this.zones.get(zone, end);
    if (day === null || offset === null) return false;
    const minute = day + twoDigits(clock) * 60 + twoDigits(clock + 3) - offset;
    if (!isInRange(minute)) return false;
    this.word0 = wordAt(start);
    this.word1 = wordAt(start + 4);
    this.word2 = wordAt(start + 8);
    this.word3 = wordAt(start + 12);
    this.wordBeforeSeconds = wordAt(seconds - 4);
    this.zoneStart = wordAt(zone);
    this.zoneEnd = wordAt(end - 4);
    this.zoneStartMask = end - zone < 4 ? firstBytes(-1, end - zone) : -1;
    this.zoneEndMask = end - zone < 4 ? 0 : -1;
    this.length = end - start;
    this.secondsAt = seconds - start;
    this.zoneLength = end - zone;
    this.hasZone = zone < end;
    this.minute = minute | 0;
    this.offsetMinutes = offset | 0;
    return true;
  }

  /** Epoch seconds have at most ten digits, and finer units three, six or nine more. */
  private readEpoch(start: number, end: number): boolean {
    this.length = -1;
    this.hasZone = true;
    const dot = findByte(Ascii.Dot, start, end);
    const secondsEnd = dot - start <= 10 ? dot : dot - 3 * Math.ceil((dot - start - 10) / 3);
    // Tens of seconds fit in 32 bits, where division is quick.
    let tens = 0;
    for (let at = start; at < secondsEnd - 1; at++) {
      if (!isDigit(byteAt(at))) return false;
      tens = (Math.imul(tens, 10) + byteAt(at) - Ascii.Zero) | 0;
    }
    let milliseconds = 0;
    for (let at = secondsEnd - 1, digits = 0; digits < 4; digits++, at++) {
      if (at === dot) at++;
      if (at < end && !isDigit(byteAt(at))) return false;
      milliseconds = milliseconds * 10 + (at < end ? byteAt(at) - Ascii.Zero : 0);
    }
    this.minute = (tens / 6) | 0;
    this.millisecond = (tens - this.minute * 6) * 10 * SECOND + milliseconds;
    this.hasFraction = secondsEnd < end;
    this.offsetMinutes = 0;
    return true;
  }
}

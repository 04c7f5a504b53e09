import { Ascii, Chunk, copyBytes, equalBytes, isDigit } from "../bytes/chunk.js";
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

/** Both notations have the minute's text at the front, then seconds, a fraction and the zone. */
const COMMON_MINUTE = /^(\d\d)\/([A-Za-z]{3})\/(\d{4}):(\d\d):(\d\d):$/;
const COMMON_MINUTE_LENGTH = "02/Jan/2027:16:54:".length;
const ISO_MINUTE = /^(\d{4})[-/](\d\d)[-/](\d\d)[T \t](\d\d):(\d\d):$/;
const ISO_MINUTE_LENGTH = "2027-01-02T16:54:".length;
const ZONE = /^ ?(?:Z|UTC|([+-])([01]\d)(?::?([0-5]\d))?)?$/;
const MAX_ZONE_LENGTH = " +00:00".length;

function localMinuteOf(text: string): number | null {
  const common = COMMON_MINUTE.exec(text);
  const parts = common
    ? [common[3], MONTHS.indexOf(common[2].toLowerCase()) + 1, common[1], common[4], common[5]]
    : ISO_MINUTE.exec(text)?.slice(1);
  if (!parts) return null;
  const [year, month, day, hour, minute] = parts.map(Number);
  const date = new Date(Date.UTC(year, month - 1, day, hour, minute));
  const exists = date.getUTCFullYear() === year && date.getUTCMonth() === month - 1 && date.getUTCHours() === hour;
  return exists ? date.getTime() / MINUTE : null;
}

function offsetOf(text: string): number | null {
  const zone = ZONE.exec(text);
  if (!zone) return null;
  const minutes = Number(zone[2] ?? 0) * 60 + Number(zone[3] ?? 0);
  return zone[1] === "-" ? 0 - minutes : minutes;
}

/** Remembers the last text parsed, because neighbouring lines nearly always share their minute and zone. */
class LastParsed {
  private readonly text = new Chunk(COMMON_MINUTE_LENGTH);
  private length = -1;
  private value: number | null = null;

  constructor(private readonly parse: (text: string) => number | null) {}

  get(chunk: Chunk, start: number, length: number): number | null {
    if (length !== this.length || !equalBytes(chunk.view, start, this.text.view, 0, length)) {
      copyBytes(chunk.view, start, start + length, this.text.view, 0);
      this.length = length;
      const value = this.parse(chunk.latin1(start, start + length));
      this.value = value === null ? null : value | 0;
    }
    return this.value;
  }
}

/** Reads the common log time, ISO 8601 (UTC if it has no zone) and epoch times in any usual unit. */
export class TimestampReader {
  private readonly minutes = new LastParsed(localMinuteOf);
  private readonly zones = new LastParsed(offsetOf);

  read(chunk: Chunk, start: number, end: number, into: Moment): boolean {
    const { view } = chunk;
    let read: boolean;
    if (view.getUint8(start + 2) === Ascii.Slash) read = this.readText(chunk, start, end, COMMON_MINUTE_LENGTH, into);
    else if (isDigit(view.getUint8(start + 4))) read = readEpoch(view, start, end, into);
    else if (view.getUint8(start) === Ascii.OpenBracket)
      return end - start > 2 && isDigit(view.getUint8(start + 1)) && this.read(chunk, start + 1, end - 1, into);
    else read = this.readText(chunk, start, end, ISO_MINUTE_LENGTH, into);
    return read && into.minute >= FIRST_MINUTE && into.minute < END_MINUTE;
  }

  private readText(chunk: Chunk, start: number, end: number, minuteLength: number, into: Moment): boolean {
    const { view } = chunk;
    let at = start + minuteLength + 2;
    if (at > end) return false;
    const localMinute = this.minutes.get(chunk, start, minuteLength);
    const tens = view.getUint8(at - 2);
    const ones = view.getUint8(at - 1);
    const second = (tens - Ascii.Zero) * 10 + ones - Ascii.Zero;
    if (localMinute === null || !isDigit(tens) || !isDigit(ones) || second > 60) return false;
    let millisecond = (second === 60 ? 59 : second) * SECOND;
    const subSecond = at < end && view.getUint8(at) === Ascii.Dot;
    if (subSecond) {
      let weight = 100;
      for (at++; at < end && isDigit(view.getUint8(at)); at++, weight = (weight / 10) | 0) {
        millisecond += (view.getUint8(at) - Ascii.Zero) * weight;
      }
    }
    const offset = end - at > MAX_ZONE_LENGTH ? null : this.zones.get(chunk, at, end - at);
    if (offset === null) return false;
    into.minute = localMinute - offset;
    into.millisecond = millisecond;
    into.subSecond = subSecond;
    into.offsetMinutes = offset;
    return true;
  }
}

/** Epoch seconds have at most ten digits, and finer units three, six or nine more. */
function readEpoch(view: DataView, start: number, end: number, into: Moment): boolean {
  let dot = start;
  while (dot < end && isDigit(view.getUint8(dot))) dot++;
  if (dot < end && view.getUint8(dot) !== Ascii.Dot) return false;
  const secondsEnd = dot - 3 * Math.max(0, Math.ceil((dot - start - 10) / 3));
  let time = 0;
  let at = start;
  for (; at < secondsEnd; at++) time = time * 10 + view.getUint8(at) - Ascii.Zero;
  for (let decimals = 0; decimals < 3; decimals++, at++) {
    if (at === dot) at++;
    if (at < end && !isDigit(view.getUint8(at))) return false;
    time = time * 10 + (at < end ? view.getUint8(at) - Ascii.Zero : 0);
  }
  into.minute = Math.floor(time / MINUTE) | 0;
  into.millisecond = (time - into.minute * MINUTE) | 0;
  into.subSecond = secondsEnd < end;
  into.offsetMinutes = 0;
  return true;
}

import { Ascii } from "../../../bytes/ascii.js";
import { ByteCache } from "../../../bytes/byte-cache.js";
import { numberAt } from "../../../bytes/numbers.js";
import { byteAt, place, Region, textAt } from "../../../bytes/window.js";
import { getOrCreate } from "../../../common/collections.js";
import { parseHost, withoutPort } from "../../../common/hosts.js";
import { type Batch, ROW_SPANS, RowFlag } from "../batch.js";
import { Field } from "../fields.js";
import type { LocalOffset, TimeZone } from "../zones.js";
import { TimestampReader } from "./timestamps.js";

/** Stands in for a Host header that is no host name. */
const INVALID_HOST = "_";
const DATE_LENGTH = "2027-01-02".length;
const MAX_CLOCK_LENGTH = "16:54:54.000000000".length;
/** Every change of clocks falls on a quarter of an hour. */
const QUARTER = 15;

/** Turns a batch's spans into its columns, with one small loop for each. */
export class ColumnReader {
  private readonly times = new TimestampReader();
  private readonly exactTimes = new TimestampReader();
  private readonly offsets = new Map<number, LocalOffset>();
  private readonly hosts = new ByteCache((start, end) => {
    const text = textAt(start, end);
    return { name: parseHost(text) ?? INVALID_HOST, port: Number(text.slice(withoutPort(text).length + 1)) };
  });

  constructor(
    private readonly batch: Batch,
    private readonly zone: TimeZone | null,
  ) {}

  /** Reads the times of all rows, and takes out those whose time cannot be read. */
  readTimes(onBadTime: (row: number) => void): void {
    const { batch } = this;
    let kept = 0;
    for (let row = 0; row < batch.count; row++) {
      if (!this.readTime(row)) onBadTime(row);
      else if (kept++ < row) moveRow(batch, row, kept - 1);
    }
    batch.count = kept;
  }

  readTime(row: number): boolean {
    const { batch, times } = this;
    const isRead = batch.has(row, Field.Date)
      ? this.readDateAndClock(row)
      : times.read(batch.start(row, Field.Time), batch.end(row, Field.Time));
    if (!isRead) return false;
    batch.minute[row] = times.minute;
    batch.millisecond[row] = times.millisecond;
    batch.offsetMinutes[row] = times.offsetMinutes;
    if (times.hasFraction) batch.flags[row] |= RowFlag.SubSecond;
    if (batch.has(row, Field.ExactTime)) this.readExactTime(row);
    if (!times.hasZone && !batch.dialect[row].isUtc) this.placeInZone(row);
    return true;
  }

  readHosts(): void {
    const { batch, hosts } = this;
    for (let row = 0; row < batch.count; row++) {
      const host = batch.hasValue(row, Field.Host)
        ? hosts.get(batch.start(row, Field.Host), batch.end(row, Field.Host))
        : null;
      const name = host === null ? null : host.name;
      if (batch.host[row] !== name) batch.host[row] = name;
      if (batch.has(row, Field.Port))
        batch.port[row] = numberAt(batch.start(row, Field.Port), batch.end(row, Field.Port));
      else batch.port[row] = host === null ? 0 : host.port;
    }
  }

  readSizes(): void {
    const { batch } = this;
    for (let row = 0; row < batch.count; row++)
      batch.size[row] = batch.hasValue(row, Field.Size)
        ? sizeAt(batch.start(row, Field.Size), batch.end(row, Field.Size))
        : Number.NaN;
  }

  dropClientPorts(): void {
    const { batch } = this;
    for (let row = 0; row < batch.count; row++) {
      if (!batch.dialect[row].logsClientPort) continue;
      const start = batch.start(row, Field.Address);
      let colon = batch.end(row, Field.Address) - 1;
      while (colon > start && byteAt(colon) !== Ascii.Colon) colon--;
      if (colon > start) batch.set(row, Field.Address, start, colon);
    }
  }

  /** A `date` may be the day alone, with the clock in `time`, or either may hold both. */
  private readDateAndClock(row: number): boolean {
    const { batch, times } = this;
    const [start, end] = [batch.start(row, Field.Date), batch.end(row, Field.Date)];
    if (!batch.has(row, Field.Time)) return times.read(start, end);
    const [clock, clockEnd] = [batch.start(row, Field.Time), batch.end(row, Field.Time)];
    if (byteAt(clock + 2) !== Ascii.Colon || clockEnd - clock > MAX_CLOCK_LENGTH)
      return times.read(clock, clockEnd) || times.read(start, end);
    if (clock === start + DATE_LENGTH + 1) return times.read(start, clockEnd);
    return times.read(Region.Text, place(Region.Text, `${textAt(start, end)} ${textAt(clock, clockEnd)}`));
  }

  private readExactTime(row: number): void {
    const { batch, exactTimes } = this;
    if (!exactTimes.read(batch.start(row, Field.ExactTime), batch.end(row, Field.ExactTime))) return;
    batch.minute[row] = exactTimes.minute;
    batch.millisecond[row] = exactTimes.millisecond;
    if (exactTimes.hasFraction) batch.flags[row] |= RowFlag.SubSecond;
  }

  private placeInZone(row: number): void {
    const { batch, zone } = this;
    const offset =
      zone && getOrCreate(this.offsets, Math.floor(batch.minute[row] / QUARTER), () => zone(batch.minute[row]));
    if (!offset || offset.isAmbiguous) batch.flags[row] |= RowFlag.ZoneGuessed;
    batch.offsetMinutes[row] = offset?.minutes ?? 0;
    batch.minute[row] -= batch.offsetMinutes[row];
  }
}

function moveRow(batch: Batch, from: number, to: number): void {
  const { line, minute, millisecond, offsetMinutes, status, method, flags, fields, dialect } = batch;
  for (const column of [line, minute, millisecond, offsetMinutes, status, method, flags, fields, dialect])
    column.copyWithin(to, from, from + 1);
  batch.spans.copyWithin(to * ROW_SPANS, from * ROW_SPANS, (from + 1) * ROW_SPANS);
}

/** A spreadsheet may group the digits. No size has a fraction, so `1.051` is not ambiguous. */
function sizeAt(start: number, end: number): number {
  const size = numberAt(start, end);
  if (size >= 0 && (end - start < 5 || byteAt(end - 4) !== Ascii.Dot)) return size;
  const text = textAt(start, end);
  return /^\d{1,3}(?:\D+\d{3})+$/.test(text) ? Number(text.replace(/\D/g, "")) : size;
}

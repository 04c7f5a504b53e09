import { Ascii, isDigit } from "../bytes/ascii.js";
import { ByteCache } from "../bytes/byte-cache.js";
import { byteAt, findByte, textAt } from "../bytes/window.js";
import { MINUTE } from "../units.js";
import { Entry, Field } from "./entry.js";
import { FastLane } from "./fast-lane.js";
import { FORMATS, Quirk, TAILS } from "./formats.js";
import { parseHost } from "./hosts.js";
import { JsonLineReader } from "./json-line.js";
import type { Layout } from "./layout.js";
import { readLead } from "./lead.js";
import type { LogFormat } from "./log-format.js";
import { locateTarget } from "./request-line.js";
import { readStatus } from "./status.js";
import { type Moment, TimestampReader } from "./timestamps.js";
import { w3cLayout } from "./w3c.js";

export enum Outcome {
  Request,
  /** A connection that never asked for a path. */
  NoRequest,
  /** A header, or one of the server's own messages. */
  Other,
  NoAgent,
  BadTime,
  Unknown,
}

/** Stands in for a Host header that is no host name. */
const INVALID_HOST = "_";
const TARGET_FIELDS = (1 << Field.Request) | (1 << Field.Target) | (1 << Field.Url);

/** Turns the bytes of one line into an entry. The result depends on that line and the last `#Fields:` line alone. */
export class LineParser {
  readonly entry = new Entry();
  /** A quicker way to read the next line if it is like the last, whose format and escaping the entry still holds. */
  lane: FastLane | null = null;
  private readonly lanes = new Map<Layout, FastLane | null>();
  private readonly json: JsonLineReader;
  private readonly custom: Layout | null;
  private w3c: Layout[] = [];
  private readonly times = new TimestampReader();
  private readonly endTimes = new TimestampReader();
  private readonly endTime: Moment = { minute: 0, millisecond: 0, subSecond: false, offsetMinutes: 0 };
  private readonly hosts = new ByteCache((start, end) => parseHost(textAt(start, end)));

  constructor(format: LogFormat) {
    this.json = new JsonLineReader(format.jsonKeys);
    this.custom = format.layout;
  }

  /** Follows the names of a `#Fields:` line, or forgets the last one. */
  useFields(names: string | null): void {
    this.lane = null;
    this.w3c = names === null ? [] : [w3cLayout(names, " "), w3cLayout(names, "\t")];
  }

  parse(start: number, end: number): Outcome {
    const { entry, custom, w3c } = this;
    this.lane = null;
    let outcome = custom?.read(entry, start, end) ? this.interpret(Quirk.None) : Outcome.Unknown;
    if (custom && outcome < Outcome.BadTime) return this.openLane(custom, Quirk.None, outcome);
    if (byteAt(start) === Ascii.OpenBrace) return this.parseJson(start, end);
    for (let i = 0; i < w3c.length && outcome >= Outcome.BadTime; i++) {
      if (w3c[i].read(entry, start, end)) outcome = Math.min(outcome, this.interpret(Quirk.None));
    }
    for (let i = 0; i < FORMATS.length && outcome >= Outcome.BadTime; i++) {
      const { layout, quirk, isUnrivalled } = FORMATS[i];
      if (layout.read(entry, start, end)) outcome = Math.min(outcome, this.interpret(quirk));
      if (isUnrivalled && outcome < Outcome.BadTime && !custom && w3c.length === 0)
        return this.openLane(layout, quirk, outcome);
    }
    return outcome;
  }

  /** Reads what follows a combined line. Only crawlers' lines need it, so it is a step of its own. */
  readTail(): void {
    const { entry } = this;
    if (!entry.hasValue(Field.Rest) || (entry.format !== "combined" && entry.format !== "vhost_combined")) return;
    for (let i = 0; i < TAILS.length; i++) {
      if (!TAILS[i].readRest(entry)) continue;
      const { minute, millisecond, offsetMinutes } = entry;
      const isFiner = TAILS[i].has(Field.Time) && this.readTime();
      if (!isFiner) {
        entry.minute = minute;
        entry.millisecond = millisecond;
      }
      entry.offsetMinutes = offsetMinutes;
      return;
    }
  }

  /** How long the response took, or NaN. */
  duration(): number {
    const { entry, endTime } = this;
    if (entry.durationUnit > 0) return entry.number(Field.Duration) * entry.durationUnit;
    const isEnded =
      entry.has(Field.EndTime) && this.endTimes.read(entry.start(Field.EndTime), entry.end(Field.EndTime), endTime);
    return isEnded ? (endTime.minute - entry.minute) * MINUTE + endTime.millisecond - entry.millisecond : Number.NaN;
  }

  /** Sets the entry's host. False if the line only seemed to have one. */
  readHost(quirk: Quirk): boolean {
    const { entry } = this;
    if (!entry.hasValue(Field.Host)) {
      entry.host = null;
      return true;
    }
    const host = this.hosts.get(entry.start(Field.Host), entry.end(Field.Host));
    entry.host = host ?? INVALID_HOST;
    return quirk !== Quirk.HostFirst || (host !== null && endsLikeAddress(entry));
  }

  private openLane(layout: Layout, quirk: Quirk, outcome: Outcome): Outcome {
    if (outcome !== Outcome.Request) return outcome;
    if (!this.lanes.has(layout))
      this.lanes.set(layout, FastLane.suits(layout) ? new FastLane(layout, this, quirk) : null);
    this.lane = this.lanes.get(layout) ?? null;
    return outcome;
  }

  private parseJson(start: number, end: number): Outcome {
    const { entry } = this;
    if (!this.json.read(entry, start, end)) return Outcome.Unknown;
    if (entry.has(Field.Logger)) {
      // Caddy's error logger repeats the request that its access logger has already written.
      const isCaddyError = entry.format === "caddy" && entry.raw(Field.Logger).startsWith("http.log.error");
      if (isCaddyError || !entry.has(Field.Status)) return Outcome.Other;
    }
    return this.interpret(Quirk.None);
  }

  private readTime(): boolean {
    const { entry } = this;
    return this.times.read(entry.start(Field.Time), entry.end(Field.Time), entry);
  }

  private interpret(quirk: Quirk): Outcome {
    const { entry } = this;
    if (!entry.has(Field.Time) || (entry.present & TARGET_FIELDS) === 0 || !readStatus(entry)) return Outcome.Unknown;
    if (entry.has(Field.Lead) && !readLead(entry)) return Outcome.Unknown;
    // A quote in front of the address belongs to a line quoted as a whole, which a later layout reads.
    if (entry.hasValue(Field.Address) && byteAt(entry.start(Field.Address)) === Ascii.Quote) return Outcome.Unknown;
    if (!this.readTime()) return Outcome.BadTime;
    const isRequest = locateTarget(entry, quirk === Quirk.Balancer ? Field.Host : Field.TargetHost);
    if (!this.readHost(quirk)) return Outcome.Unknown;
    if (quirk === Quirk.Balancer) dropPort(entry);
    if (!entry.has(Field.Agent)) return Outcome.NoAgent;
    return isRequest ? Outcome.Request : Outcome.NoRequest;
  }
}

function endsLikeAddress(entry: Entry): boolean {
  const end = entry.end(Field.Address);
  return isDigit(byteAt(end - 1)) || findByte(Ascii.Colon, entry.start(Field.Address), end) < end;
}

function dropPort(entry: Entry): void {
  const start = entry.start(Field.Address);
  let colon = entry.end(Field.Address) - 1;
  while (colon > start && byteAt(colon) !== Ascii.Colon) colon--;
  if (colon > start) entry.set(Field.Address, start, colon);
}

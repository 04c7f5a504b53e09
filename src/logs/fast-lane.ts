import { Ascii } from "../bytes/ascii.js";
import { wordOf } from "../bytes/literal.js";
import { byteAt, wordAt } from "../bytes/window.js";
import { type Entry, Field, SPANS } from "./entry.js";
import type { Quirk } from "./formats.js";
import type { Layout } from "./layout.js";
import type { Matcher } from "./matcher.js";
import { threeDigitsAt } from "./status.js";
import { TimestampReader } from "./timestamps.js";

const GET = wordOf("GET ");
const HTTP = wordOf("HTTP");
const PROTOCOL_LENGTH = " HTTP/1.1".length;

/**
 * Reads the commonest line of all in one step: a GET for a path, in the layout of the line before. Whatever it does not
 * accept goes to `LineParser`, which would give the same result for every line, at twice the cost.
 */
export class FastLane {
  private readonly times = new TimestampReader();
  private readonly match: Matcher;
  private readonly fields: number;
  private readonly hasHost: boolean;

  constructor(
    private readonly layout: Layout,
    private readonly parser: { entry: Entry; readHost: (quirk: Quirk) => boolean },
    private readonly quirk: Quirk,
  ) {
    this.match = layout.matcher;
    this.fields = layout.fields | (1 << Field.Rest) | (1 << Field.Method) | (1 << Field.Target);
    this.fields &= ~(1 << Field.Query);
    this.hasHost = layout.has(Field.Host);
  }

  static suits(layout: Layout): boolean {
    return layout.has(Field.Request) && layout.has(Field.Agent) && !layout.has(Field.Url);
  }

  read(start: number, end: number): boolean {
    const { entry } = this.parser;
    const stop = this.match(start, end);
    if (stop < 0 || (stop < end && byteAt(stop) !== Ascii.Space)) return false;
    const request = SPANS[2 * Field.Request];
    const protocol = SPANS[2 * Field.Request + 1] - PROTOCOL_LENGTH;
    if (
      protocol < request + 5 ||
      byteAt(SPANS[2 * Field.Address]) === Ascii.Quote ||
      wordAt(request) !== GET ||
      byteAt(request + 4) !== Ascii.Slash ||
      byteAt(protocol) !== Ascii.Space ||
      wordAt(protocol + 1) !== HTTP
    )
      return false;
    entry.status =
      SPANS[2 * Field.Status + 1] - SPANS[2 * Field.Status] === 3 ? threeDigitsAt(SPANS[2 * Field.Status]) : -1;
    if (entry.status < 0 || !this.times.read(SPANS[2 * Field.Time], SPANS[2 * Field.Time + 1], entry)) return false;
    SPANS[2 * Field.Method] = request;
    SPANS[2 * Field.Method + 1] = request + 3;
    SPANS[2 * Field.Target] = request + 4;
    SPANS[2 * Field.Target + 1] = protocol;
    SPANS[2 * Field.Rest] = stop;
    SPANS[2 * Field.Rest + 1] = end;
    entry.present = this.fields;
    entry.stamp = this.layout.stamp;
    entry.durationUnit = this.layout.durationUnit;
    return !this.hasHost || this.parser.readHost(this.quirk);
  }
}

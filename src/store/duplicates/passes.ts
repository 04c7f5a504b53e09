import { lowerBound } from "../../common/collections.js";
import { MINUTE, SECOND, type Span } from "../../common/units.js";
import { type CountedStretch, JUMP_MINUTES } from "../../ingest/tally.js";
import { MinuteColumn, mergeMinutes } from "../minutes.js";
import { type PlacedPart, spanOf } from "../parts.js";
import type { RequestStore } from "../store.js";

/** Fewer old lines in a row are slow requests, which some servers stamp with their start. */
const MIN_OLD_LINES = 8;

/** A stretch of a source in which time runs forward: the whole file, unless several were joined. */
export interface Pass {
  source: number;
  firstLine: number;
  /** In whole seconds, with both ends in it. */
  span: Span;
  /** Rows of `MinuteColumn`, in order of time. */
  minutes: Float64Array;
}

function stretchesOf({ stretches, linesBefore }: PlacedPart): CountedStretch[] {
  return stretches.map(({ firstLine, minutes }) => ({ firstLine: linesBefore + firstLine, minutes }));
}

function lastTimeIn(table: Float64Array): number {
  return table[table.length - MinuteColumn.Count + MinuteColumn.Time];
}

function linesUpTo(table: Float64Array, time: number): number {
  let lines = 0;
  for (let at = 0; at < table.length && table[at + MinuteColumn.Time] <= time; at += MinuteColumn.Count)
    lines += table[at + MinuteColumn.Named] + table[at + MinuteColumn.Unnamed];
  return lines;
}

function passesOf(parts: readonly PlacedPart[]): Pass[] {
  const whole = spanOf(parts);
  if (!whole) return [];
  const found: { firstLine: number; tables: Float64Array[] }[] = [];
  let latest = 0;
  for (const { firstLine, minutes: table } of parts.flatMap(stretchesOf)) {
    if (found.length === 0 || linesUpTo(table, latest - JUMP_MINUTES * MINUTE) >= MIN_OLD_LINES) {
      found.push({ firstLine, tables: [] });
      latest = 0;
    }
    found[found.length - 1].tables.push(table);
    latest = Math.max(latest, lastTimeIn(table));
  }
  return found.map(({ firstLine, tables }) => {
    const minutes = mergeMinutes(tables);
    const last = lastTimeIn(minutes);
    const from = Math.max(minutes[MinuteColumn.Time], whole.from);
    const to = Math.min(last - (last % MINUTE) + MINUTE - 1, whole.to);
    const span = { from: from - (from % SECOND), to: to - (to % SECOND) + SECOND - 1 };
    return { source: parts[0].part.source, firstLine, span, minutes };
  });
}

/** The passes of all sources. Each is known by its place in `all`. */
export class Passes {
  readonly all: Pass[] = [];
  private readonly ofSource: { first: number; lines: Float64Array }[] = [];

  constructor(
    sources: readonly PlacedPart[][],
    private readonly store: RequestStore,
  ) {
    for (const parts of sources) {
      const own = passesOf(parts);
      this.ofSource[parts[0].part.source] = {
        first: this.all.length,
        lines: Float64Array.from(own, ({ firstLine }) => firstLine),
      };
      for (const pass of own) this.all.push(pass);
    }
  }

  tables(): Float64Array[] {
    return this.all.map(({ minutes }) => minutes);
  }

  passOf(request: number): number {
    const { first, lines } = this.ofSource[this.store.sourceOf(request)];
    return lines.length === 1 ? first : first + lowerBound(lines, this.store.lineOf(request) + 1) - 1;
  }
}

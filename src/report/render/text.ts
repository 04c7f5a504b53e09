import { styleText } from "node:util";
import Table from "cli-table3";
import type { Verdict } from "../../checks/findings.js";
import { visible } from "./escape.js";

export const WIDTH = 80;
const COLUMN_GAP = 2;

type Style = Parameters<typeof styleText>[0];
export type Paint = (style: Style, text: string) => string;

export function painter(colour: boolean): Paint {
  return colour ? (style, text) => styleText(style, text, { validateStream: false }) : (_, text) => text;
}

const VERDICT_CELLS: Record<Verdict, [text: string, style: Style]> = {
  ignored: ["IGNORED", ["bold", "red"]],
  inconclusive: ["inconclusive", "yellow"],
  honoured: ["honoured", "green"],
  "not-applicable": ["-", "dim"],
};

/** Capitals carry the meaning where there is no colour. */
export function verdictCell(verdict: Verdict, paint: Paint): string {
  const [text, style] = VERDICT_CELLS[verdict];
  return paint(style, text);
}

/** Breaks text into lines that fit, with control codes made visible. A word too long for a line is cut across lines. */
export function wrap(text: string, firstPrefix = "", prefix = " ".repeat(firstPrefix.length)): string[] {
  const room = WIDTH - Math.max(firstPrefix.length, prefix.length);
  const lines = visible(text).match(new RegExp(`\\S.{0,${room - 1}}(?= |$)|\\S{${room}}`, "gu")) ?? [""];
  return lines.map((line, i) => (i === 0 ? firstPrefix : prefix) + line.trimEnd());
}

const BORDERS =
  "top top-mid top-left top-right bottom bottom-mid bottom-left bottom-right left left-mid mid mid-mid right right-mid";

/** One line for each row, in columns without borders. */
export function columns(rows: readonly string[][], rightAligned: readonly boolean[], gap = COLUMN_GAP): string[] {
  const table = new Table({
    chars: { ...Object.fromEntries(BORDERS.split(" ").map((border) => [border, ""])), middle: " ".repeat(gap) },
    style: { "padding-left": 0, "padding-right": 0, head: [], border: [] },
    colAligns: rightAligned.map((isRight) => (isRight ? "right" : "left")),
  });
  table.push(...rows);
  return table
    .toString()
    .split("\n")
    .map((line) => line.trimEnd());
}

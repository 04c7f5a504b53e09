import type { Input } from "../types.js";
import type { Block, Cell } from "./blocks.js";
import { visible } from "./escape.js";
import { columns, type Paint, verdictCell, WIDTH, wrap } from "./text.js";
import { chartLines } from "./text-charts.js";

export function cellText(cell: Cell): string {
  if (typeof cell === "string") return cell;
  return "code" in cell ? cell.code : "link" in cell ? cell.link : cell.verdict;
}

function tableLines(head: string[], isNumber: boolean[], rows: Cell[][], paint: Paint): string[] {
  const texts = rows.map((cells) => cells.map((cell) => visible(cellText(cell))));
  const laidOut = (width: number): string[] =>
    columns(
      [head, ...texts].map((cells) => cells.slice(0, width)),
      isNumber,
    ).map((line) => `  ${line}`);
  const fits = (lines: string[]): boolean => lines.every((line) => line.length <= WIDTH);
  const whole = laidOut(head.length);
  if (fits(whole)) return [paint("dim", whole[0]), ...whole.slice(1)];
  // Nothing is cut: a long last cell moves to a line of its own, and failing that each row runs on.
  const narrow = laidOut(head.length - 1);
  if (!fits(narrow))
    return [paint("dim", `  ${head.join(", ")}`), ...texts.flatMap((cells) => wrap(cells.join("  "), "  ", "      "))];
  const rowLines = (cells: string[], i: number): string[] => [
    narrow[i + 1],
    ...wrap(cells[cells.length - 1], "      "),
  ];
  return [paint("dim", narrow[0]), ...texts.flatMap(rowLines)];
}

function linesOf(block: Block, input: Input, paint: Paint): string[] {
  switch (block.kind) {
    case "check":
      return [`${paint("bold", block.name)}: ${verdictCell(block.verdict, paint)}`, ...wrap(block.why)];
    case "heading":
      return wrap(block.text).map((line) => paint("bold", line));
    case "text":
      return wrap(block.text);
    case "list":
      return block.items.flatMap((item) => wrap(item, "! "));
    case "facts": {
      const width = Math.max(...block.facts.map(([label]) => label.length)) + 2;
      return block.facts.flatMap(([label, value]) => wrap(cellText(value), `  ${label.padEnd(width)}`));
    }
    case "table":
      return tableLines(block.head, block.isNumber, block.rows, paint);
    case "code":
      return block.lines.map((line) => `  ${visible(line)}`);
    case "charts":
      return chartLines(block.row, input);
  }
}

export function blocksAsText(blocks: readonly Block[], input: Input, paint: Paint): string {
  const paragraphs = blocks.map((block) => linesOf(block, input, paint).join("\n"));
  return `${paragraphs.filter(Boolean).join("\n\n")}\n`;
}

import type { Verdict } from "../../checks/findings.js";
import { overallVerdict } from "../standing.js";
import type { Input, Report } from "../types.js";
import { count, labelOf } from "../wording/phrases.js";
import { appendixBlocks } from "./appendix.js";
import type { Block, Cell } from "./blocks.js";
import { entity, visible } from "./escape.js";
import { contextOf, overviewColumns, summaryOf } from "./overview.js";
import { appliedTo, checkBlocks, nextStepBlocks, noticeBlocks, profileBlocks, rowsInDetail } from "./sections.js";
import { chartLines } from "./text-charts.js";

/** A pull request's comment holds 65,536 characters. */
const ROWS_IN_TABLE = 50;
const ROWS_IN_DETAIL = 8;

/** Escapes all that could become markup, a link or a mention. */
function text(plain: string): string {
  return visible(plain)
    .replace(/[&<>@]/g, entity)
    .replace(/[\\`*[\]|~$]|(?<![a-z\d])_|_(?![a-z\d])|:(?=\/\/)|(?<=www)\./gi, "\\$&");
}

function code(plain: string): string {
  const shown = visible(plain);
  return /^[^`<>|[\]\\]+$/.test(shown)
    ? `\`${shown}\``
    : `<code>${shown.replace(/[^\w /.,;=?%+-]|_|(?<=www)\./g, (sign) => (sign > "~" ? sign : entity(sign)))}</code>`;
}

function verdictText(verdict: Verdict): string {
  return verdict === "ignored" ? "**ignored**" : verdict === "not-applicable" ? "-" : verdict;
}

function cell(value: Cell): string {
  if (typeof value === "string") return text(value);
  if ("verdict" in value) return verdictText(value.verdict);
  if ("link" in value && /^https:\/\/[^\s<>|]+$/.test(value.link)) return `<${value.link}>`;
  return code("code" in value ? value.code : value.link);
}

function fenced(lines: readonly string[]): string {
  const body = lines.map(visible).join("\n");
  const fence = "`".repeat(Math.max(2, ...(body.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  return body === "" ? "" : `${fence}text\n${body}\n${fence}`;
}

function markdownOf(block: Block, input: Input, level: number): string {
  const row = (cells: string[]): string => `| ${cells.join(" | ")} |`;
  switch (block.kind) {
    case "check":
      return `${"#".repeat(level + 1)} ${block.name}: ${block.verdict}\n\n${text(block.why)}`;
    case "heading":
      return `${"#".repeat(level)} ${text(block.text)}`;
    case "text":
      return text(block.text);
    case "list":
      return block.items.map((item) => `- ${text(item)}`).join("\n");
    case "facts":
      return block.facts
        .map(([label, value]) => `- **${label}${label.endsWith("?") ? "" : ":"}** ${cell(value)}`)
        .join("\n");
    case "table":
      return [
        row(block.head),
        row(block.isNumber.map((isNumber) => (isNumber ? "--:" : "---"))),
        ...block.rows.map((cells) => row(cells.map(cell))),
      ].join("\n");
    case "code":
      return fenced(block.lines);
    case "charts":
      return fenced(chartLines(block.row, input));
  }
}

export function blocksAsMarkdown(title: string, blocks: readonly Block[], input: Input): string {
  const parts = [`# ${text(title)}`, ...blocks.map((block) => markdownOf(block, input, 2))];
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}

export function renderMarkdown(report: Report, showAll: boolean): string {
  const { input, crawlers, gate } = report;
  const columns = overviewColumns(report);
  const listed = showAll ? crawlers : rowsInDetail(report, ROWS_IN_TABLE);
  const table: Block = {
    kind: "table",
    head: ["Crawler", ...columns.map(({ head }) => head), "Why, and what to do"],
    isNumber: [false, ...columns.map(({ isNumber }) => isNumber), false],
    rows: listed.map((row) => [labelOf(row, input), ...columns.map((column) => column.cell(row)), summaryOf(row)]),
  };
  const details = rowsInDetail(report, showAll ? crawlers.length : ROWS_IN_DETAIL)
    .filter((row) => showAll || overallVerdict(row) === "ignored" || row.nextStep.throttle)
    .flatMap((row): Block[] => [
      { kind: "heading", text: labelOf(row, input) },
      ...nextStepBlocks(row),
      ...profileBlocks(row, input),
      ...appliedTo(row).flatMap((check) => checkBlocks(row, check, input)),
    ]);
  const sentence = (words: string | false | undefined): Block[] => (words ? [{ kind: "text", text: words }] : []);
  const blocks = [
    ...sentence(gate?.summary),
    ...sentence(contextOf(report)),
    ...(listed.length > 0 ? [table] : []),
    ...sentence(
      crawlers.length > listed.length &&
        `${count(crawlers.length - listed.length, "smaller crawler")} not shown; --all lists them.`,
    ),
    ...noticeBlocks(report),
    ...details,
    ...appendixBlocks(report),
  ];
  return blocksAsMarkdown(report.headline, blocks, input);
}

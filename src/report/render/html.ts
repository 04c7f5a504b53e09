import type { Verdict } from "../../checks/findings.js";
import { overallVerdict } from "../standing.js";
import type { CrawlerReport, Input, Report } from "../types.js";
import { count, labelOf } from "../wording/phrases.js";
import { appendixBlocks } from "./appendix.js";
import type { Block, Cell } from "./blocks.js";
import { markup } from "./escape.js";
import { STYLE } from "./html-style.js";
import { contextOf, overviewColumns, summaryOf } from "./overview.js";
import { appliedTo, checkBlocks, nextStepBlocks, noticeBlocks, profileBlocks, rowsInDetail } from "./sections.js";
import { chartsHtml } from "./svg-charts.js";

/** These keep the file under 1 MB however many crawlers there are. */
const ROWS_IN_DETAIL = 40;
const OTHER_ROWS = 200;
/** The page may load nothing and run nothing, even if some text were to slip past escaping. */
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";
const SIGNS: Record<Verdict, string> = { ignored: "✕", inconclusive: "?", honoured: "✓", "not-applicable": "" };

function badge(verdict: Verdict): string {
  return verdict === "not-applicable"
    ? '<span class="soft" title="not applicable">-</span>'
    : `<span class="verdict ${verdict}">${SIGNS[verdict]} ${verdict}</span>`;
}

function cell(value: Cell): string {
  if (typeof value === "string") return markup(value);
  if ("verdict" in value) return badge(value.verdict);
  if ("link" in value && value.link.startsWith("https://"))
    return `<a href="${markup(value.link)}" rel="noreferrer">${markup(value.link)}</a>`;
  return `<code>${markup("code" in value ? value.code : value.link)}</code>`;
}

const numeric = (isNumber: boolean): string => (isNumber ? ' class="n"' : "");

function htmlOf(block: Block, input: Input): string {
  switch (block.kind) {
    case "check":
      return `<summary><b>${block.name}</b> ${badge(block.verdict)} ${markup(block.why)}</summary>`;
    case "heading":
      return `<h2>${markup(block.text)}</h2>`;
    case "text":
      return `<p>${markup(block.text)}</p>`;
    case "list":
      return `<ul>${block.items.map((item) => `<li>${markup(item)}</li>`).join("")}</ul>`;
    case "facts":
      return `<dl>${block.facts.map(([label, value]) => `<dt>${markup(label)}</dt><dd>${cell(value)}</dd>`).join("\n")}</dl>`;
    case "table": {
      const head = block.head.map((text, i) => `<th${numeric(block.isNumber[i])}>${markup(text)}</th>`).join("");
      const rows = block.rows.map(
        (cells) =>
          `<tr>${cells.map((value, i) => `<td${numeric(block.isNumber[i])}>${cell(value)}</td>`).join("")}</tr>`,
      );
      return `<div class="scroll"><table><thead><tr>${head}</tr></thead><tbody>${rows.join("\n")}</tbody></table></div>`;
    }
    case "code":
      return `<pre>${block.lines.map(markup).join("\n")}</pre>`;
    case "charts":
      return chartsHtml(block.row, input);
  }
}

function allOf(blocks: readonly Block[], input: Input): string {
  return blocks.map((block) => htmlOf(block, input)).join("\n");
}

function overview(report: Report, rows: readonly CrawlerReport[], isLinked: boolean): string {
  const columns = overviewColumns(report);
  const head = columns.map(({ head: text, isNumber }) => `<th${numeric(isNumber)}>${text}</th>`).join("");
  const bodies = rows.map((row, i) => {
    const label = markup(labelOf(row, report.input));
    const cells = columns.map((column) => {
      const html = cell(column.cell(row));
      return `<td data-label="${column.head}"${html === badge("not-applicable") ? ' class="none"' : numeric(column.isNumber)}>${html}</td>`;
    });
    const why = `<tr class="why"><td colspan="${columns.length + 1}">${markup(summaryOf(row))}</td></tr>`;
    return `<tbody><tr><th scope="row">${isLinked ? `<a href="#crawler-${i + 1}">${label}</a>` : label}</th>${cells.join("")}</tr>${why}</tbody>`;
  });
  return `<div class="scroll"><table class="overview"><thead><tr><th>Crawler</th>${head}</tr></thead>\n${bodies.join("\n")}</table></div>`;
}

/** What it ignored is open; the rest is a click away, and open in print. */
function crawlerSection(row: CrawlerReport, place: number, input: Input): string {
  const checks = appliedTo(row).map(
    (check) =>
      `<details${row[check].verdict === "ignored" ? " open" : ""}>${allOf(checkBlocks(row, check, input), input)}</details>`,
  );
  return [
    `<section id="crawler-${place + 1}"><h2>${markup(labelOf(row, input))} ${checks.length > 0 ? badge(overallVerdict(row)) : ""}</h2>`,
    `<div class="next">${allOf(nextStepBlocks(row), input)}</div>`,
    chartsHtml(row, input),
    ...checks,
    `<details${overallVerdict(row) === "ignored" ? " open" : ""}><summary><b>Rates, refetches and operator</b></summary>${allOf(profileBlocks(row, input), input)}</details>`,
    "</section>",
  ].join("\n");
}

export function renderHtml(report: Report): string {
  const { input, gate, crawlers } = report;
  const detailed = rowsInDetail(report, ROWS_IN_DETAIL);
  const others = crawlers.filter((row) => !detailed.includes(row));
  const cut =
    others.length > OTHER_ROWS
      ? `<p class="soft">The first ${OTHER_ROWS} are listed; the JSON report has them all.</p>`
      : "";
  const section = (html: string): string => (html ? `<section>${html}</section>` : "");
  return [
    '<!doctype html>\n<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1">',
    `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><link rel="icon" href="data:,">`,
    `<title>${markup(report.headline)}</title>\n<style>${STYLE}</style></head><body><main>`,
    `<header><p class="brand">crawlverdict report</p><h1>${markup(report.headline)}</h1><p class="soft">${markup(contextOf(report))}</p>`,
    gate
      ? `<p class="gate ${gate.outcome === "passed" ? "honoured" : "ignored"}">${markup(gate.summary)}</p></header>`
      : "</header>",
    section(
      (detailed.length > 0 ? overview(report, detailed, true) : "") +
        (others.length > 0
          ? `<details><summary>${count(others.length, "smaller crawler")}</summary>${cut}${overview(report, others.slice(0, OTHER_ROWS), false)}</details>`
          : ""),
    ),
    section(allOf(noticeBlocks(report), input)),
    ...detailed.map((row, place) => crawlerSection(row, place, input)),
    section(allOf(appendixBlocks(report), input)),
    "</main></body></html>\n",
  ].join("\n");
}

import type { CrawlerReport, Report } from "../types.js";
import { labelOf, listed, minuteTime, verdictsPhrase, zoneOf } from "../wording/phrases.js";
import { appendixBlocks } from "./appendix.js";
import type { Block } from "./blocks.js";
import { blocksAsMarkdown } from "./markdown.js";
import { appliedTo, crawlerBlocks, nextStepBlocks, noticeBlocks } from "./sections.js";
import type { Paint } from "./text.js";
import { blocksAsText } from "./text-blocks.js";

const ROWS_EXPLAINED = 10;

function conclusionOf(row: CrawlerReport, { input }: Report): string {
  const verdicts = verdictsPhrase(row, appliedTo(row));
  const who =
    row.identity === "claimed" && row.address === null
      ? `A client claiming to be ${labelOf(row, input)}`
      : labelOf(row, input);
  return verdicts ? `${who} ${verdicts}.` : `${labelOf(row, input)}: ${row.crawlDelay.why}`;
}

function blocksFor(row: CrawlerReport, report: Report): Block[] {
  const { input } = report;
  const change = row.changedAt ? `robots.txt changed at ${minuteTime(row.changedAt, input)}. ` : "";
  return [
    { kind: "heading", text: conclusionOf(row, report) },
    { kind: "text", text: `${change}Times are ${zoneOf(input)}.` },
    ...crawlerBlocks(row, input),
  ];
}

function rowsOf({ crawlers }: Report): CrawlerReport[] {
  return crawlers.slice(0, ROWS_EXPLAINED);
}

function rest({ crawlers }: Report): Block[] {
  const text = `${crawlers.length - ROWS_EXPLAINED} more rows share this name; choose among them with --host, or by address.`;
  return crawlers.length > ROWS_EXPLAINED ? [{ kind: "text", text }] : [];
}

export function explainAsText(report: Report, paint: Paint): string {
  const blocks = rowsOf(report).flatMap((row) => [...blocksFor(row, report), ...nextStepBlocks(row)]);
  return blocksAsText([...blocks, ...rest(report), ...noticeBlocks(report)], report.input, paint);
}

/** Meant to be sent to the crawler's operator, so it leaves out the advice that is for the site's owner. */
export function explainAsMarkdown(report: Report): string {
  const rows = rowsOf(report);
  const blocks = [
    ...rows.flatMap((row) => blocksFor(row, report)),
    ...rest(report),
    ...noticeBlocks(report),
    ...appendixBlocks(report),
  ];
  return blocksAsMarkdown(
    `${rows[0].product} in the access logs of ${listed(report.input.hosts) || "our site"}`,
    blocks,
    report.input,
  );
}

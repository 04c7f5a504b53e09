import { CHECKS } from "../../checks/findings.js";
import type { CrawlerReport, Report } from "../types.js";
import { visible } from "./escape.js";

type Value = string | number | null | undefined;

/** A leading apostrophe stops a spreadsheet from running a stranger's text as a formula. */
function field(value: Value): string {
  if (typeof value !== "string") return String(value ?? "");
  // Some locales' spreadsheets split at semicolons whatever the quotes say, so text after one is guarded too.
  const text = visible(value).replace(/(^\s*|;"*)([=+@-])/g, (_, lead: string, sign: string) =>
    lead.startsWith(";") ? `${lead}'${sign}` : `'${lead}${sign}`,
  );
  return /[",;]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function csv(heads: readonly string[], rows: readonly Value[][]): string {
  return [heads, ...rows].map((cells) => `${cells.map(field).join(",")}\n`).join("");
}

const COLUMNS: Record<string, (row: CrawlerReport, report: Report) => Value> = {
  crawler: (row) => row.name,
  host: (row) => row.host,
  identity: (row) => row.identity,
  requests: (row) => row.requests,
  delay_seconds: (row) => row.crawlDelay.figures?.delaySeconds,
  per_minute_before: (row) => row.rates.before?.meanPerMinute,
  per_minute_after: (row) => row.rates.after?.meanPerMinute,
  refetched_at: (row) => row.robotsFetches.firstAfterChange,
  ...Object.fromEntries(
    CHECKS.flatMap((check) => {
      const name = check.replace(/[A-Z]/, (capital) => `_${capital.toLowerCase()}`);
      return [
        [name, (row: CrawlerReport) => row[check].verdict],
        [`${name}_reason`, (row: CrawlerReport) => row[check].reason],
        [`${name}_why`, (row: CrawlerReport) => row[check].why],
      ];
    }),
  ),
  next_step: (row) => row.nextStep.text,
  user_agent: (row) => row.userAgents[0],
  notices: (_, { notices }) => notices.map(({ message }) => message).join(" "),
};

export function renderVerdictsCsv(report: Report): string {
  return csv(
    Object.keys(COLUMNS),
    report.crawlers.map((row) => Object.values(COLUMNS).map((cell) => cell(row, report))),
  );
}

export function renderBucketsCsv({ crawlers }: Report): string {
  const rows = crawlers.flatMap(({ name, host, identity, buckets = [] }) =>
    buckets.map(({ minute, requests, counted, refused }) => [name, host, identity, minute, requests, counted, refused]),
  );
  return csv(["crawler", "host", "identity", "minute", "requests", "counted", "refused"], rows);
}

import type { ReportFormat } from "../../options/options.js";
import { completed } from "../saved.js";
import type { Report } from "../types.js";
import { jsonInPieces } from "./json.js";

export interface RenderOptions {
  /** Show minor crawlers too, where the format folds them away. */
  all?: boolean;
  /** Use terminal colours. */
  colour?: boolean;
  /** The terminal's columns. The default is 80. */
  width?: number;
  /** Give each crawler in depth, as `crawlverdict explain` does. */
  explain?: boolean;
}

type Renderer = (report: Report, options: RenderOptions) => Promise<string>;

/** Each renderer, with the libraries that it needs, is loaded only when its format is asked for. */
const RENDERERS: Record<Exclude<ReportFormat, "json">, Renderer> = {
  table: async (report, { all = false, colour, width, explain }) => {
    const screen = (await import("./text.js")).screenOf(colour, width);
    if (explain) return (await import("./explain.js")).explainAsText(report, screen);
    return (await import("./terminal.js")).renderTerminal(report, all, screen);
  },
  markdown: async (report, { all = false, explain }) =>
    explain
      ? (await import("./letter.js")).renderLetter(report)
      : (await import("./markdown.js")).renderMarkdown(report, all),
  html: async (report) => (await import("./html.js")).renderHtml(report),
  junit: async (report) => (await import("./junit.js")).renderJunit(report),
  csv: async (report) => {
    const { renderBucketsCsv, renderVerdictsCsv } = await import("./csv.js");
    return report.crawlers.some(({ buckets }) => buckets) ? renderBucketsCsv(report) : renderVerdictsCsv(report);
  },
};

/** The same text as `render` gives, in pieces to be written one after another. */
export async function renderInPieces(
  report: Report,
  format: ReportFormat,
  options: RenderOptions,
): Promise<Iterable<string>> {
  return format === "json" ? jsonInPieces(report) : [await RENDERERS[format](completed(report), options)];
}

export async function render(report: Report, format: ReportFormat, options: RenderOptions = {}): Promise<string> {
  return [...(await renderInPieces(report, format, options))].join("");
}

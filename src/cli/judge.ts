import { fstatSync } from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { analyze } from "../analyze.js";
import { InputError } from "../common/errors.js";
import { writeWhole } from "../common/files.js";
import { withConfig, withPaths } from "../options/config.js";
import { listOf } from "../options/options.js";
import type { Options } from "../options/table.js";
import { renderInPieces } from "../report/render/render.js";
import type { Notice, Report } from "../report/types.js";
import { shellWord } from "../report/wording/phrases.js";
import { tuneEngine } from "./engine.js";
import { ExitCode } from "./exit-code.js";
import { planOutputs } from "./outputs.js";
import { terminalWidth, wantsColour, withProgress } from "./terminal.js";
import { print, warn } from "./write.js";

const GATE_CODES = { passed: ExitCode.Ok, failed: ExitCode.GateFailed, unreliable: ExitCode.CouldNotRun };

const SYNTHETIC: Notice = {
  code: "synthetic",
  message: "A synthetic incident at a made-up shop, not how real crawlers behave.",
  leads: true,
};

function isInputPiped(): boolean {
  const stats = fstatSync(0);
  return stats.isFIFO() || stats.isFile() || stats.isSocket();
}

/**
 * @param explained The one crawler to give in depth.
 * @param amend Changes the report before it is shown.
 */
async function run(flags: Options, explained?: string, amend = (report: Report): Report => report): Promise<ExitCode> {
  const configured = await withConfig({ ...flags, crawler: explained ?? flags.crawler });
  const hasLogs = listOf(configured.logs).length + listOf(configured.site).length > 0;
  const options = !hasLogs && isInputPiped() ? { ...configured, logs: ["-"] } : configured;
  const { files, screen } = planOutputs(options);
  tuneEngine();
  const report = amend(await withProgress((onProgress) => analyze({ ...options, onProgress })));
  if (explained !== undefined && report.crawlers.length === 0) {
    throw new InputError(
      `The logs hold no request from ${explained}; run without "explain", with --all, to see the names.`,
    );
  }
  const style = { all: options.all, explain: explained !== undefined };
  for (const { path, format } of files) await writeWhole(path, await renderInPieces(report, format, style));
  const screenStyle = { ...style, colour: wantsColour(), width: terminalWidth() };
  for (const piece of await renderInPieces(report, screen, screenStyle)) print(piece);
  const { gate } = report;
  const isGateShown = screen === "table" && !style.explain;
  if (gate && gate.outcome !== "passed" && !(isGateShown && process.stdout.isTTY)) warn(gate.summary);
  return GATE_CODES[gate?.outcome ?? "passed"];
}

export function judgeCommand(logs: string[], flags: Options): Promise<ExitCode> {
  return run({ ...flags, logs });
}

export function explainCommand(crawler: string, logs: string[], flags: Options): Promise<ExitCode> {
  return run({ ...flags, logs }, crawler);
}

/** Judges the sample as anyone would, from its own folder, so that the report names no path of this machine. */
export function demoCommand(crawler: string | undefined, flags: Options): Promise<ExitCode> {
  const located = withPaths(flags, (path) => resolve(path));
  process.chdir(fileURLToPath(new URL("../sample-logs/", import.meta.url)));
  return run({ ...located, config: "crawlverdict.json" }, crawler, (report) => ({
    ...report,
    settings: { ...report.settings, command: ["crawlverdict", "demo", ...listOf(crawler)].map(shellWord).join(" ") },
    notices: [SYNTHETIC, ...report.notices],
  }));
}

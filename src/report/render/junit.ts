import { CHECKS, type Check } from "../../checks/findings.js";
import { fails } from "../gate.js";
import type { CrawlerReport, Report } from "../types.js";
import { CHECK_NAMES, labelOf } from "../wording/phrases.js";
import { stepsOf } from "../wording/steps.js";
import { markup } from "./escape.js";

type Result = "failure" | "skipped" | "passed";

/** A case fails exactly when the gate would; with no gate, when a rule was ignored. */
function resultOf({ verdict, accepted }: CrawlerReport[Check], { gate }: Report): Result {
  if (verdict === "honoured") return "passed";
  return fails(verdict, gate?.failOn ?? "ignored") && accepted === null ? "failure" : "skipped";
}

function testCase(row: CrawlerReport, check: Check, report: Report): string {
  const { verdict, reason, why, settle, accepted } = row[check];
  const message = markup([`${verdict}: ${why}`, settle, accepted && `Accepted: ${accepted}`].filter(Boolean).join(" "));
  const details = [...stepsOf(row, check, report.input).map((step) => step.join(" ")), row.nextStep.text];
  const bodies: Record<Result, () => string> = {
    failure: () => `<failure type="${reason}" message="${message}">${details.map(markup).join("\n")}</failure>`,
    skipped: () => `<skipped message="${message}"/>`,
    passed: () => `<system-out>${message}</system-out>`,
  };
  const label = markup(labelOf(row, report.input));
  return `    <testcase classname="${label}" name="${label}: ${CHECK_NAMES[check]}">${bodies[resultOf(row[check], report)]()}</testcase>`;
}

export function renderJunit(report: Report): string {
  const { crawlers, gate, notices } = report;
  const results = crawlers.flatMap((row) => CHECKS.map((check) => resultOf(row[check], report)));
  const errors =
    gate?.outcome === "unreliable"
      ? [
          `    <testcase classname="logs" name="logs are readable"><error message="${markup(gate.summary)}"/></testcase>`,
        ]
      : [];
  const total = (result: Result): number => results.filter((other) => other === result).length;
  const counts = `name="crawlverdict" tests="${results.length + errors.length}" failures="${total("failure")}" errors="${errors.length}" skipped="${total("skipped")}"`;
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites ${counts}>`,
    `  <testsuite ${counts}>`,
    ...errors,
    ...crawlers.flatMap((row) => CHECKS.map((check) => testCase(row, check, report))),
    `    <system-out>${[report.headline, ...notices.map(({ message }) => message)].map(markup).join("\n")}</system-out>`,
    "  </testsuite>",
    "</testsuites>\n",
  ].join("\n");
}

export { analyze } from "./analyze.js";
export type { Check, DelayReason, DisallowReason, RetryReason, Verdict } from "./checks/findings.js";
export type { Identity } from "./crawlers/identity.js";
export { InputError } from "./errors.js";
export type { Acceptance, AnalyzeOptions, OwnCrawler, ReportFormat, RobotsVersionOption } from "./options/options.js";
export { type RenderOptions, render } from "./report/render/render.js";
export type { CrawlerReport, Notice, Report } from "./report/types.js";
export { type PathDecision, parseRobots, type Robots } from "./robots/robots-file.js";
export type { Evidence } from "./timeline/timeline.js";

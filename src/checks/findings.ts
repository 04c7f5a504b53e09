import type { Evidence } from "../timeline/evidence.js";

export type Verdict = "ignored" | "inconclusive" | "honoured" | "not-applicable";

/** Reasons that Crawl-delay and Disallow share. */
const RULE_REASONS = {
  "no-robots": "not-applicable",
  "no-rule": "not-applicable",
  "rule-removed": "not-applicable",
  "user-fetcher": "not-applicable",
  monitor: "not-applicable",
  "unrelated-clients": "inconclusive",
  "change-time-unknown": "inconclusive",
  "robots-refused": "inconclusive",
  "too-early": "inconclusive",
  "left-early": "inconclusive",
  "disputed-reading": "inconclusive",
  "several-hosts": "inconclusive",
  "several-sites": "inconclusive",
  "possible-impostor": "inconclusive",
  "went-quiet": "inconclusive",
  "too-few-requests": "inconclusive",
} as const;

/** Each reason code, and the verdict that it gives. */
export const REASONS = {
  crawlDelay: {
    ...RULE_REASONS,
    "too-fast": "ignored",
    relapsed: "ignored",
    capped: "ignored",
    "slowed-down": "honoured",
    "keeps-pace": "honoured",
    "already-slower": "inconclusive",
    "limit-not-reached": "inconclusive",
    borderline: "inconclusive",
    "bunched-stamps": "inconclusive",
    "paced-by-server": "inconclusive",
  },
  disallow: {
    ...RULE_REASONS,
    "fetched-disallowed": "ignored",
    "stopped-fetching": "honoured",
    "fetches-only-robots": "honoured",
    "isolated-requests": "inconclusive",
    "never-visited": "inconclusive",
  },
  retryAfter: {
    "never-refused": "not-applicable",
    "retried-early": "ignored",
    "carried-on": "ignored",
    paused: "honoured",
    "halved-rate": "honoured",
    "value-unknown": "inconclusive",
    "header-not-sent": "inconclusive",
    "too-few-waits": "inconclusive",
    "too-slow-to-tell": "inconclusive",
    "pace-unknown": "inconclusive",
    borderline: "inconclusive",
    "paused-per-address": "inconclusive",
    "unrelated-clients": "inconclusive",
    "several-sites": "inconclusive",
    "possible-impostor": "inconclusive",
  },
} as const satisfies Record<string, Record<string, Verdict>>;

export type Check = keyof typeof REASONS;
export const CHECKS: readonly Check[] = ["crawlDelay", "disallow", "retryAfter"];

export type RuleReason = keyof typeof RULE_REASONS;
export type DelayReason = keyof typeof REASONS.crawlDelay;
export type DisallowReason = keyof typeof REASONS.disallow;
export type RetryReason = keyof typeof REASONS.retryAfter;

/** A line of a robots.txt. */
export interface RuleLine {
  text: string;
  file: string;
  line: number;
}

/** A share of requests, with its confidence interval. */
export interface Share {
  count: number;
  of: number;
  low: number;
  high: number;
  confidence: number;
}

/** From when a crawler had to know a rule. */
export interface Answerability {
  basis: "refetch" | "cache-time" | "already-known" | "operator-refuses";
  /** Null when it was known before the log began, or when no time can be given. */
  from: string | null;
}

export interface DelayFigures {
  rule: RuleLine;
  delaySeconds: number;
  /** The least that any reasonable reading of the file asks. */
  lenientSeconds: number;
  allowedPerMinute: number;
  /** Set when a later version of robots.txt changed this delay. */
  inForceUntil: string | null;
  answerable: Answerability;
  /** Excess among answerable requests. */
  answerableExcess: Share;
  /** Excess among all requests under the rule. */
  overallExcess: Share;
  /** Excess among the requests before it settled, measured against the same delay. */
  earlierExcess: Share;
  /** Its requests from the point where it settled. */
  settled: { from: string | null; excess: Share; medianGapSeconds: number | null; binding: "floor" | "windows" | null };
  worstMinute: { minute: string; requests: number; evidence: Evidence[] } | null;
}

export interface DisallowFigures {
  /** The rules that it broke, or failing that ran into, commonest first. */
  rules: (RuleLine & { requests: number })[];
  answerable: Answerability;
  /** Requests for barred paths: those that count against it, those that came too early to, and those from before the rule. */
  violations: number;
  excused: number;
  beforeRule: number;
  /** Requests for paths that only some readings bar. */
  disputed: number;
  lastBarredRequest: string | null;
  requestsSince: number;
  /** How likely so long an absence would be by chance. */
  chanceOfAbsence: number | null;
  evidence: Evidence[];
}

/** Some of the requests behind a finding, by their numbers in the store, and how many they stand for. */
export interface Sample {
  requests: number[];
  of: number;
}

/** Requests per minute around refusals. */
export interface BackOff {
  beforePerMinute: number;
  duringPerMinute: number;
  afterPerMinute: number;
}

export interface Episode extends BackOff {
  from: string;
  to: string;
  refusals: number;
}

export interface RetryFigures {
  /** Responses with status 429, 500 or 503. */
  refusals: number;
  /** The commonest value, and where it came from. */
  retryAfterSeconds: number | null;
  valueSource: "log" | "option" | null;
  waits: number;
  waitsWithEarlyRetry: number;
  requestsInWaits: number;
  /** What its usual pace would have sent in the same time. */
  expectedInWaits: number;
  backOff: BackOff;
  episodeCount: number;
  /** The largest few, in order of time. */
  episodes: Episode[];
  /** The longest time for which it kept getting errors. */
  longestErrorHours: number;
  evidence: Evidence[];
}

export interface Finding<Reason, Figures> {
  verdict: Verdict;
  reason: Reason;
  /** Null when there was nothing to measure. */
  figures: Figures | null;
}

export type DelayFinding = Finding<DelayReason, DelayFigures>;
export type DisallowFinding = Finding<DisallowReason, DisallowFigures & { sample: Sample }>;
export type RetryFinding = Finding<RetryReason, RetryFigures>;

export interface Findings {
  crawlDelay: DelayFinding;
  disallow: DisallowFinding;
  retryAfter: RetryFinding;
}

export const EVIDENCE_LINES = 5;

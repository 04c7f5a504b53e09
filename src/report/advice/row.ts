import { sumOf } from "../../common/collections.js";
import { isLimited } from "../../traffic/limited.js";
import type { CrawlerReport, Input, Traffic } from "../types.js";

/** A row before it has been advised on. */
export type AdvisedRow = Omit<CrawlerReport, "nextStep">;

/** What the rows that share a name have in common. */
export interface Namesakes {
  hasFakes: boolean;
  /** Of the rows that are not fakes. */
  realNetworks: string[];
}

export interface AdviceContext {
  rows: readonly AdvisedRow[];
  /** By product. */
  namesakes: ReadonlyMap<string, Namesakes>;
  traffic: Traffic;
  input: Input;
  /** The values of `--ip-ranges`. */
  ipRanges: readonly string[];
}

/** Search engines begin to drop pages that answer with errors for longer than this. */
export const SEARCH_ERROR_HOURS = 24;
const MIN_LATEST_ANSWERS = 5;
const NEARLY_ALL = 0.9;

export function isFake({ identity }: AdvisedRow): boolean {
  return identity === "unlisted" || identity === "impostor";
}

export function isSearchEngine(row: AdvisedRow): boolean {
  return (row.operator?.searchEngine ?? false) && !isFake(row);
}

export function hasLastingErrors(row: AdvisedRow): boolean {
  return isSearchEngine(row) && (row.retryAfter.figures?.longestErrorHours ?? 0) > SEARCH_ERROR_HOURS;
}

/** Whether nearly all of its latest requests got this answer. */
export function isAlways({ latestAnswers }: AdvisedRow, answer: "blocked" | "refused"): boolean {
  const all = sumOf(Object.values(latestAnswers), (count) => count);
  return latestAnswers[answer] >= Math.max(MIN_LATEST_ANSWERS, NEARLY_ALL * all);
}

/** Errors that visitors get too are no limit, and for those Retry-After does not apply. */
export function isThrottled(row: AdvisedRow): boolean {
  return (
    (isLimited(row.rates) || isAlways(row, "refused")) &&
    row.retryAfter.verdict !== "not-applicable" &&
    !isAlways(row, "blocked")
  );
}

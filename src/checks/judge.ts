import { withTemporaryArrays } from "../timeline/scratch.js";
import { isCrowd } from "../timeline/timeline.js";
import type { Case } from "./case.js";
import { judgeCrawlDelay } from "./crawl-delay.js";
import { judgeDisallow } from "./disallow.js";
import type { Finding, Findings, RuleReason } from "./findings.js";
import { judgeRetryAfter } from "./retry-after.js";

function doubted<Reason, Figures>(reason: Reason, figures: Figures | null): Finding<Reason, Figures> {
  return { verdict: "inconclusive", reason, figures };
}

/** Applies what Crawl-delay and Disallow have in common: who is bound, and the doubts that stop any accusation. */
function judgeRule<Reason, Figures>(
  facts: Case,
  check: (facts: Case) => Finding<Reason, Figures>,
): Finding<Reason | RuleReason, Figures> {
  const unbound = facts.rules.length === 0 ? "no-robots" : facts.timeline.party.crawler.exempt;
  if (unbound) return { verdict: "not-applicable", reason: unbound, figures: null };
  const finding = check(facts);
  if (isCrowd(facts.timeline.party) && finding.verdict !== "not-applicable")
    return doubted<RuleReason, Figures>("unrelated-clients", null);
  if (finding.verdict !== "ignored") return finding;
  if (!facts.siteKnown) return doubted("several-hosts", finding.figures);
  if (facts.rules.some(({ servedFrom, servedBy }) => servedBy > servedFrom)) {
    const ifLate = check({ ...facts, rules: facts.rules.map((rules) => ({ ...rules, servedFrom: rules.servedBy })) });
    if (ifLate.verdict === "honoured") return doubted("change-time-unknown", finding.figures);
  }
  return finding;
}

export function judge(facts: Case): Findings {
  const retryAfter = judgeRetryAfter(facts);
  return {
    crawlDelay: withTemporaryArrays(() => judgeRule(facts, judgeCrawlDelay)),
    disallow: judgeRule(facts, judgeDisallow),
    retryAfter:
      isCrowd(facts.timeline.party) && retryAfter.figures
        ? doubted("unrelated-clients", { ...retryAfter.figures, evidence: [] })
        : retryAfter,
  };
}

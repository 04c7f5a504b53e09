import type { Answerability, Check, DelayFigures, RetryFigures, Share } from "../../checks/findings.js";
import { DELAY, DISALLOW, RETRY } from "../../checks/thresholds.js";
import type { CrawlerReport, DisallowReport, Input } from "../types.js";
import { count, minuteTime, number, percent, rough, seconds } from "./phrases.js";

/** The reasoning behind a verdict: each question asked, and the figures that answer it. */
export type Step = [question: string, answer: string];

const BASES: Record<Answerability["basis"], string> = {
  refetch: "when the grace after its own fetch of the file ends",
  "cache-time": "when a cached robots.txt expires",
  "already-known": "since the version before held the rule too",
  "operator-refuses": "since its operator says that it does not read Crawl-delay, which leaves nothing to wait for",
};

function knowing({ basis, from }: Answerability, input: Input): Step {
  const question = "When must it know?";
  if (from !== null) return [question, `From ${minuteTime(from, input)}, ${BASES[basis]}.`];
  return [
    question,
    basis === "already-known" ? `Throughout, ${BASES[basis]}.` : "Not until it has been given the new file.",
  ];
}

function excess({ count: early, of, low, high, confidence }: Share): string {
  return `${number(early)} of ${count(of, "request")} came too soon (${percent(early / of)}; ${percent(confidence)} interval ${percent(low)} to ${percent(high)})`;
}

const BINDINGS = {
  floor: "Yes: its gaps pile up just above the delay.",
  windows: "Yes: it runs near the ceiling with far less excess than chance would give.",
};

function delaySteps(figures: DelayFigures, isIgnored: boolean, input: Input): Step[] {
  const { answerableExcess, earlierExcess, settled, worstMinute } = figures;
  const accusing = `"Ignored" needs at least ${DELAY.ignoredMinExcess} and an interval above ${percent(DELAY.ignoredShare)}, or ${DELAY.relapseExcess} in a run of ${DELAY.relapseRun}.`;
  const steps: (Step | false | null)[] = [
    [
      "What is allowed?",
      `One request every ${seconds(figures.delaySeconds)}, or ${rough(figures.allowedPerMinute)} a minute. Two may sit side by side, and timestamps get some slack.`,
    ],
    knowing(figures.answerable, input),
    [
      "Did it break it then?",
      answerableExcess.of === 0 ? "It has made no request since." : `${excess(answerableExcess)}. ${accusing}`,
    ],
    !isIgnored && [
      "Does it keep it now?",
      settled.excess.of < DELAY.honouredMinRequests || settled.from === null
        ? `It has not made ${DELAY.honouredMinRequests} requests in a row within the limit. In all, ${figures.overallExcess.of === 0 ? "it made none" : excess(figures.overallExcess)}.`
        : `From ${minuteTime(settled.from, input)}, ${excess(settled.excess)}. "Honoured" needs an interval below ${percent(DELAY.honouredMaxShare)}.`,
    ],
    !isIgnored && ["Is it held back?", settled.binding ? BINDINGS[settled.binding] : "Its timing does not show it."],
    !isIgnored && [
      "Was it faster before?",
      earlierExcess.of === 0
        ? "There is no earlier traffic to compare."
        : `By the same limit, ${excess(earlierExcess)}.`,
    ],
    worstMinute && [
      "Its worst minute?",
      `${count(worstMinute.requests, "request")} at ${minuteTime(worstMinute.minute, input)}.`,
    ],
  ];
  return steps.filter((step) => !!step);
}

function disallowSteps(figures: DisallowReport, isIgnored: boolean, input: Input): Step[] {
  const { violations, excused, beforeRule, chanceOfAbsence, lastBarredRequest } = figures;
  const steps: (Step | false)[] = [
    knowing(figures.answerable, input),
    [
      "Did it go there then?",
      `${count(violations, "request")} for barred paths; "ignored" needs ${DISALLOW.ignoredMinRequests}.${excused > 0 ? ` ${number(excused)} more came too early to count, or by redirect.` : ""}`,
    ],
    ["Did it go there before?", `${count(beforeRule, "request")} for those paths before the rule.`],
    !isIgnored &&
      lastBarredRequest !== null &&
      chanceOfAbsence !== null && [
        "Has it stayed away?",
        `${count(figures.requestsSince, "request")} since the last, at ${minuteTime(lastBarredRequest, input)}. The chance of that by luck is ${percent(chanceOfAbsence)}; "honoured" needs under ${percent(DISALLOW.honouredMaxChance)}.`,
      ],
  ];
  return steps.filter((step) => !!step);
}

function retrySteps(figures: RetryFigures): Step[] {
  const { retryAfterSeconds, valueSource, backOff, waits } = figures;
  const told =
    retryAfterSeconds === null
      ? "The log does not show a wait."
      : `To wait ${seconds(retryAfterSeconds)}, according to ${valueSource === "log" ? "the log" : "--retry-after"}.`;
  const steps: (Step | false)[] = [
    [
      "What was it told?",
      `${count(figures.refusals, "refusal")} in ${count(figures.episodeCount, "episode")}. ${told}`,
    ],
    [
      "Did its rate change?",
      `${rough(backOff.beforePerMinute)} a minute before, ${rough(backOff.duringPerMinute)} during and ${rough(backOff.afterPerMinute)} after.`,
    ],
    waits > 0 && [
      "Did it retry early?",
      `In ${number(figures.waitsWithEarlyRetry)} of ${count(waits, "wait")}; "ignored" needs ${RETRY.ignoredMinWaits}.`,
    ],
    waits > 0 && [
      "Did it hold off?",
      `${count(figures.requestsInWaits, "request")} during the waits, those in flight aside${figures.expectedInWaits > 0 ? `, where its usual pace would give ${rough(figures.expectedInWaits)}` : ""}.`,
    ],
  ];
  return steps.filter((step) => !!step);
}

export function stepsOf(row: CrawlerReport, check: Check, input: Input): Step[] {
  const isIgnored = row[check].verdict === "ignored";
  if (check === "crawlDelay") return row.crawlDelay.figures ? delaySteps(row.crawlDelay.figures, isIgnored, input) : [];
  if (check === "disallow") return row.disallow.figures ? disallowSteps(row.disallow.figures, isIgnored, input) : [];
  return row.retryAfter.figures ? retrySteps(row.retryAfter.figures) : [];
}

import { deliveriesSince } from "../checks/common/knowledge.js";
import { lowerBound } from "../common/collections.js";
import { ALWAYS, iso, isoOrNull, SECOND, type Span } from "../common/units.js";
import type { RobotsFetches } from "../report/types.js";
import { isThrottled } from "../store/request.js";
import { type Timeline, timesOf } from "../timeline/timeline.js";

const FETCHES_LISTED = 1000;

export function robotsFetchesOf(timeline: Timeline, window: Span, changedAt: number | null): RobotsFetches {
  const fetches = timeline.fetches.filter(({ time }) => time >= window.from);
  const first = changedAt === null ? undefined : deliveriesSince(timeline.fetches, changedAt)[0]?.time;
  const atChange = lowerBound(timesOf(fetches), changedAt ?? ALWAYS);
  const start = Math.max(0, Math.min(atChange - FETCHES_LISTED / 2, fetches.length - FETCHES_LISTED));
  return {
    count: fetches.length,
    firstAfterChange: isoOrNull(first),
    secondsAfterChange: first === undefined || changedAt === null ? null : Math.round((first - changedAt) / SECOND),
    refused: fetches.filter(({ status }) => status >= 400).length,
    throttled: fetches.filter(({ status }) => isThrottled(status)).length,
    fetches: fetches.slice(start, start + FETCHES_LISTED).map(({ time, status }) => ({ time: iso(time), status })),
  };
}

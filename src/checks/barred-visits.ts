import { IntList } from "../collections.js";
import type { Directive } from "../robots/directives.js";
import { ALWAYS } from "../robots/schedule.js";
import { ALLOWED } from "../timeline/path-classes.js";
import { isRedirect } from "../timeline/records.js";
import { REDIRECT_WINDOW } from "../timeline/roles.js";
import type { Timeline } from "../timeline/timeline.js";
import type { Knowledge } from "./answerable.js";
import type { Case, Rules } from "./case.js";

/** What one version of robots.txt says about one class of paths, and how often that was run into. */
interface Barrier {
  rules: Rules;
  rule: Directive | null;
  disputed: boolean;
  /** Null when nothing can be held against the crawler, because the rule's age is unknown. */
  knowledge: Knowledge | null;
  violations: number;
  requests: number;
}

/** Requests for barred paths, as indexes in the timeline. */
export interface Visits {
  violations: Int32Array;
  excused: Int32Array;
  /** For paths that the current version bars, whenever they were made. */
  toNowBarred: Int32Array;
  beforeRule: number;
  disputed: number;
  barriers: Barrier[];
  /** What it knew of the rule that it broke first. */
  firstBroken: Knowledge | undefined;
}

/** Lets each redirect from an allowed path account for one barred request soon after it. Ask in rising order. */
function redirectsIn({ time, status, pathClass }: Timeline): (index: number) => boolean {
  let next = 0;
  return (index) => {
    for (; next < index; next++) {
      if (!isRedirect(status[next]) || pathClass[next] !== ALLOWED || time[index] - time[next] > REDIRECT_WINDOW)
        continue;
      next++;
      return true;
    }
    return false;
  };
}

export function findVisits(facts: Case, knowledgeSince: (since: number) => Knowledge): Visits {
  const { timeline, rules } = facts;
  const current = rules[rules.length - 1];
  const barrierOf = (version: number, pathClass: number): Barrier => {
    // A path that earlier versions barred too was already known to be barred.
    let origin = version;
    while (rules[origin - 1]?.barOf(pathClass).rule) origin--;
    const since = rules[origin].servedFrom;
    const isAccusable = rules[version].from !== ALWAYS && (facts.changeTimeKnown || since === ALWAYS);
    const knowledge = isAccusable ? knowledgeSince(since) : null;
    return { rules: rules[version], ...rules[version].barOf(pathClass), knowledge, violations: 0, requests: 0 };
  };
  const followsRedirect = redirectsIn(timeline);
  const barriers: Barrier[][] = rules.map(() => []);
  const [violations, excused, toNowBarred] = [new IntList(), new IntList(), new IntList()];
  let [beforeRule, disputed, version] = [0, 0, -1];
  let firstBroken: Knowledge | undefined;
  for (let i = 0; i < timeline.length; i++) {
    const pathClass = timeline.pathClass[i];
    if (pathClass === ALLOWED) continue;
    while (version + 1 < rules.length && timeline.time[i] >= rules[version + 1].from) version++;
    if (current.barOf(pathClass).rule) {
      toNowBarred.push(i);
      if (version < rules.length - 1) beforeRule++;
    }
    if (version < 0) continue;
    barriers[version][pathClass] ??= barrierOf(version, pathClass);
    const barrier = barriers[version][pathClass];
    if (barrier.disputed) disputed++;
    if (!barrier.rule) continue;
    barrier.requests++;
    // Being redirected into a barred path is the site's doing as much as the crawler's.
    if (!followsRedirect(i) && barrier.knowledge?.isAnswerable(i)) {
      violations.push(i);
      barrier.violations++;
      firstBroken ??= barrier.knowledge;
    } else if (version === rules.length - 1) excused.push(i);
  }
  const lists = { violations: violations.toArray(), excused: excused.toArray(), toNowBarred: toNowBarred.toArray() };
  return { ...lists, beforeRule, disputed, firstBroken, barriers: barriers.flat() };
}

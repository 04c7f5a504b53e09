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
class Redirects {
  private next = 0;

  constructor(private readonly timeline: Timeline) {}

  ledTo(index: number): boolean {
    const { time, status, pathClass } = this.timeline;
    let oldest = index;
    while (oldest > this.next && time[index] - time[oldest - 1] <= REDIRECT_WINDOW) oldest--;
    while (oldest < index && !(isRedirect(status[oldest]) && pathClass[oldest] === ALLOWED)) oldest++;
    this.next = oldest + 1;
    return oldest < index;
  }
}

function barredSomehow(pathClass: Uint16Array): IntList {
  const indexes = new IntList();
  for (let i = 0; i < pathClass.length; i++) if (pathClass[i] !== ALLOWED) indexes.push(i);
  return indexes;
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
    const { rule, disputed } = rules[version].barOf(pathClass);
    return { rules: rules[version], rule, disputed, knowledge, violations: 0, requests: 0 };
  };
  const isNowBarred: boolean[] = [];
  const redirects = new Redirects(timeline);
  const barriers: Barrier[][] = rules.map(() => []);
  const [violations, excused, toNowBarred] = [new IntList(), new IntList(), new IntList()];
  let [beforeRule, disputed, version] = [0, 0, -1];
  let firstBroken: Knowledge | undefined;
  const suspects = barredSomehow(timeline.pathClass).toArray();
  for (let place = 0; place < suspects.length; place++) {
    const i = suspects[place];
    const pathClass = timeline.pathClass[i];
    while (version + 1 < rules.length && timeline.time[i] >= rules[version + 1].from) version++;
    isNowBarred[pathClass] ??= current.barOf(pathClass).rule !== null;
    if (isNowBarred[pathClass]) {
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
    if (!redirects.ledTo(i) && barrier.knowledge?.isAnswerable(i)) {
      violations.push(i);
      barrier.violations++;
      firstBroken ??= barrier.knowledge;
    } else if (version === rules.length - 1) excused.push(i);
  }
  const lists = { violations: violations.toArray(), excused: excused.toArray(), toNowBarred: toNowBarred.toArray() };
  return { ...lists, beforeRule, disputed, firstBroken, barriers: barriers.flat() };
}

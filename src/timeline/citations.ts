import type { Judgement } from "../checks/definition.js";
import type { PathCount } from "../checks/finding.js";
import { type Check, definitionOf, type Findings } from "../checks/index.js";
import { pathSamplePlaces } from "../checks/statistics.js";
import { concatenated } from "../common/collections.js";
import { maskTarget } from "../common/mask.js";
import { iso } from "../common/units.js";
import type { Who } from "../rows/who.js";
import type { RequestStore, TargetOf } from "../store/store.js";
import { shapesOf } from "../traffic/shapes.js";
import type { Timeline } from "./timeline.js";

const TOP_PATHS = 5;

/** The requests that one finding refers to, by their numbers in the store, so that it can outlive its timeline. */
export interface References {
  check: Check;
  evidence: { request: number; time: number; status: number }[];
  showsAddresses: boolean;
  /** A sample of the requests whose paths are to be counted, and how many it stands for. */
  paths: { requests: number[]; of: number };
}

export function referencesOf(
  check: Check,
  { evidence = [], pathsOf = [] }: Judgement<unknown, unknown>,
  { request, time, status }: Timeline,
  who: Who,
): References {
  if (who.mayBePeople) return { check, evidence: [], showsAddresses: false, paths: { requests: [], of: 0 } };
  return {
    check,
    showsAddresses: who.kind === "crawler",
    evidence: evidence.map((i) => ({ request: request[i], time: time[i], status: status[i] })),
    paths: { requests: pathSamplePlaces(pathsOf.length).map((place) => request[pathsOf[place]]), of: pathsOf.length },
  };
}

function topPathsIn({ requests, of }: References["paths"], targetOf: TargetOf): PathCount[] {
  // A path seen once in a sample may well have been asked for only once.
  const scaled = (count: number): number => (count === 1 ? 1 : Math.round((count * of) / requests.length));
  return shapesOf(requests.map(targetOf))
    .slice(0, TOP_PATHS)
    .map(({ shape, count }) => ({ path: shape, requests: scaled(count) }));
}

export function requestsCitedIn(references: readonly References[]): number[] {
  return concatenated(
    references.flatMap(({ evidence, paths }) => [evidence.map(({ request }) => request), paths.requests]),
  );
}

/** Fills in each finding's log lines and paths. */
export function addCitations(
  row: Findings,
  references: readonly References[],
  store: RequestStore,
  targetOf: TargetOf,
): void {
  for (const { check, evidence: cited, showsAddresses, paths } of references) {
    const evidence = cited.map(({ request, time, status }) => ({
      file: store.fileOf(request),
      line: store.lineOf(request),
      time: iso(time),
      status,
      path: maskTarget(targetOf(request)),
      ...(showsAddresses ? { address: store.clients.addressText(store.client(request)) } : {}),
    }));
    const topPaths = paths.of > 0 ? topPathsIn(paths, targetOf) : [];
    const finding: { figures: unknown } = row[check];
    finding.figures &&= definitionOf(check).cite(finding.figures, { evidence, topPaths });
  }
}

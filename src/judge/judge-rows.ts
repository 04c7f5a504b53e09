import { concatenated } from "../common/collections.js";
import { weightsOf } from "../figures/cost.js";
import { measureRow, minorTest } from "../figures/measure.js";
import { addPathFigures, costliestCrawls } from "../figures/paths.js";
import type { Gathered } from "../gather.js";
import { worstFirst } from "../report/standing.js";
import type { Measured } from "../report/types.js";
import { isCalled, type Who } from "../rows/who.js";
import { addCitations, requestsCitedIn } from "../timeline/citations.js";
import { judgedRowsIn } from "./verdicts.js";

/** Each row's findings and figures as plain data, worst first. */
export function judgeRows(gathered: Gathered): Measured[] {
  const { crawlers } = gathered.settings;
  const isMinor = minorTest(gathered);
  const isWanted = (who: Who): boolean => crawlers.length === 0 || crawlers.some((name) => isCalled(who, name));
  const measured = Array.from(judgedRowsIn(gathered, isWanted), (judged) => ({
    ...measureRow(judged, gathered, isMinor),
    references: judged.references,
  }));
  for (const [i, weight] of weightsOf(measured.map(({ row }) => row)).entries()) measured[i].row.weight = weight;
  measured.sort((a, b) => worstFirst(a.row, b.row));
  const crawls = costliestCrawls(measured);
  const cited = requestsCitedIn(measured.flatMap(({ references }) => references));
  const targetOf = gathered.store.lookUpTargets(concatenated([cited, ...crawls.map(({ requests }) => requests)]));
  for (const { row, references } of measured) addCitations(row, references, gathered.store, targetOf);
  addPathFigures(crawls, gathered, targetOf);
  return measured.map(({ row }) => row);
}

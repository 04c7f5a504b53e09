import { DAY } from "../../common/units.js";
import { isPrefix } from "../../crawlers/networks.js";
import { DEFAULT_DELAY_SECONDS, throttleCommand } from "../../throttle/command.js";
import { isLimited } from "../../traffic/limited.js";
import { isAccepted } from "../standing.js";
import type { CrawlerReport, NextCommand, SurgeCause, Throttling } from "../types.js";
import { listed, nameOf } from "../wording/phrases.js";
import { floodingSuspect, leadingSurge } from "../wording/traffic.js";
import { isSlight } from "./cost.js";
import { stepFor } from "./next-step.js";
import { type AdviceContext, type AdvisedRow, isThrottled } from "./row.js";
import { clientsOf, namesakesAmong, searchWarning } from "./throttling.js";

/** A surge's causes are all named; of the rest, only the worst few. */
const MAX_RANKED = 4;
/** Unnamed automation is worth a command when it makes this share of the requests. */
const HEAVY_SUSPECT_SHARE = 0.1;
const UNMATCHABLE = " No name or address picks it out from your visitors, so that takes a rule of your own.";
const SHARED_LIMIT = "People and search engines that ask for these URLs share the limit: lift it when the flood ends.";

/** Something that `throttle` can do about one row or suspect. */
interface Action {
  who: string;
  throttling: Throttling;
  warning: string | null;
}

function advised(row: AdvisedRow, context: AdviceContext): { row: CrawlerReport; action: Action | null } {
  const { limit, text, ...step } = stepFor(row, context);
  const clients = limit && clientsOf(row, context);
  if (!limit || !clients) {
    const nextStep = { ...step, text: limit ? text + UNMATCHABLE : text, throttle: null, command: null };
    return { row: { ...row, nextStep }, action: null };
  }
  const throttling = { ...clients, ...limit };
  const { targets, except, delaySeconds } = throttling;
  const warning = searchWarning(row, throttling);
  const nextStep = {
    ...step,
    text: warning ? `${text} ${warning}` : text,
    throttle: delaySeconds !== null && !except ? { target: targets[0], delaySeconds } : null,
    command: throttleCommand(throttling),
  };
  return { row: { ...row, nextStep }, action: { who: nameOf(row), throttling, warning } };
}

function suspectAction({ label, throttle, command }: AdviceContext["traffic"]["suspects"][number]): Action[] {
  if (!throttle || !command) return [];
  const isShared = throttle.targets.length === 0;
  return [
    { who: isShared ? "the flooded URLs" : label, throttling: throttle, warning: isShared ? SHARED_LIMIT : null },
  ];
}

/** One configuration has one delay and one set of paths, so only like actions go into one command. */
function isLike(a: Throttling, b: Throttling): boolean {
  const kindOf = ({ targets, paths, except, delaySeconds }: Throttling): string =>
    JSON.stringify([targets.length === 0, paths, except, delaySeconds]);
  return kindOf(a) === kindOf(b);
}

/** Whom a limit now holds. The new file replaces the old, and would let them go. */
function heldNow(context: AdviceContext): string[] {
  const rows = context.rows
    .filter((row) => isThrottled(row) && isLimited(row.rates))
    .map((row) => clientsOf(row, context));
  const suspects = context.traffic.suspects.filter(isLimited).map(({ throttle }) => throttle);
  return [...rows, ...suspects].flatMap((held) => (held && !held.except ? held.targets : []));
}

function commandFor([first, ...others]: readonly Action[], most: number, context: AdviceContext): NextCommand | null {
  if (!first) return null;
  const actions = [first, ...others.filter(({ throttling }) => isLike(throttling, first.throttling))].slice(0, most);
  const { paths, except, delaySeconds } = first.throttling;
  const held = heldNow(context);
  const canKeep = paths.length === 0 && delaySeconds !== null && !except;
  const targets = [...new Set([...actions.flatMap(({ throttling }) => throttling.targets), ...(canKeep ? held : [])])];
  const heldPaths = context.traffic.suspects.filter(isLimited).flatMap(({ throttle }) => throttle?.paths ?? []);
  const released = [...new Set([...(canKeep ? [] : held), ...heldPaths])];
  const warnings = [
    ...actions.map(({ warning }) => warning),
    released.length > 0 && `If an earlier throttle holds ${listed(released)}, this file replaces it.`,
  ];
  return {
    purpose: `${delaySeconds === null ? "Block" : "Throttle"} ${listed([...new Set(actions.map(({ who }) => who))])}`,
    command: throttleCommand({ ...first.throttling, targets }),
    warning: [...new Set(warnings.filter(Boolean))].join(" ") || null,
  };
}

/** Gives each row its next step, and picks the one command for the whole report: for a surge's causes, or else by rank. */
export function advise(found: Omit<AdviceContext, "namesakes">): {
  crawlers: CrawlerReport[];
  nextCommand: NextCommand | null;
} {
  const { rows, traffic, input } = found;
  const context = { ...found, namesakes: namesakesAmong(rows) };
  const all = rows.map((row) => advised(row, context));
  const causeActions = ({ kind, label }: SurgeCause): Action[] => {
    if (kind === "row") return all.flatMap(({ row, action }) => (action && nameOf(row) === label ? action : []));
    if (kind === "suspect") return traffic.suspects.filter((suspect) => suspect.label === label).flatMap(suspectAction);
    const throttling = { targets: [label], paths: [], delaySeconds: DEFAULT_DELAY_SECONDS };
    return isPrefix(label) ? [{ who: label, throttling, warning: null }] : [];
  };
  // There is no use in throttling a client that has left.
  const end = Date.parse(input.to);
  const longestAbsence = Math.max(DAY, (end - Date.parse(input.from)) / 4);
  const isPresent = ({ lastSeen }: { lastSeen: string }): boolean => end - Date.parse(lastSeen) <= longestAbsence;
  const surge = leadingSurge(traffic);
  const flooding = surge?.ongoing ? undefined : floodingSuspect(traffic);
  const causes = surge && isPresent({ lastSeen: surge.to }) ? surge.causes : [];
  const forFlood = flooding ? suspectAction(flooding) : causes.flatMap(causeActions);
  const ranked = [
    ...all.flatMap(({ row, action }) =>
      action && isPresent(row) && !isAccepted(row) && !isSlight(row, context) ? action : [],
    ),
    ...traffic.suspects
      .filter((one) => isPresent(one) && one.requests >= HEAVY_SUSPECT_SHARE * input.requests)
      .flatMap(suspectAction),
  ];
  // While a flood goes on, a command against anyone else would seem to be the answer to it.
  const isFlooded = forFlood.length > 0 || flooding || surge?.ongoing;
  const nextCommand = isFlooded
    ? commandFor(forFlood, forFlood.length, context)
    : commandFor(ranked, MAX_RANKED, context);
  return { crawlers: all.map(({ row }) => row), nextCommand };
}

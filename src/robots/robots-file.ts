import { place, Region } from "../bytes/window.js";
import { getOrCreate } from "../collections.js";
import { type Directive, parseDirectives } from "./directives.js";
import { encodePath } from "./encoding.js";
import { type Group, groupsByToken, type Reading, tokenOf } from "./groups.js";
import { RuleSet } from "./rule-set.js";

export interface PathDecision {
  allowed: boolean;
  /** The line that decides, such as `Disallow: /private/`; null when no rule matches. */
  rule: string | null;
  line: number | null;
}

export interface Selection {
  /** The token whose groups apply; null when none does. */
  token: string | null;
  groups: Group[];
}

export const RFC_READING: Reading = { forgiving: true, delayEndsGroup: false };

/** Google's parser also takes `Allow: /x/index.html` to allow `/x/`. */
function withIndexPages(rules: Directive[]): Directive[] {
  return rules.flatMap((rule) => {
    const folder = rule.kind === "allow" && /^(.*\/)index\.htm[^/]*$/.exec(rule.value);
    return folder ? [rule, { ...rule, value: `${folder[1]}$` }] : [rule];
  });
}

/** A parsed robots.txt, which can be read in each of the ways that crawlers read it. */
export class RobotsFile {
  readonly directives: readonly Directive[];
  /** Every token that a User-agent line names, in lower case. */
  readonly tokens: ReadonlySet<string>;
  private readonly readings = new Map<string, Map<string, Group[]>>();
  private readonly ruleSets = new Map<string, RuleSet>();

  constructor(readonly bytes: Buffer) {
    this.directives = parseDirectives(bytes);
    const agents = this.directives.filter((directive) => directive.kind === "user-agent");
    this.tokens = new Set(agents.map((agent) => tokenOf(agent, agent.value.includes("/"))));
  }

  /** The groups of the first token in `chain` that the file names. */
  select(chain: readonly string[], reading: Reading): Selection {
    const key = `${reading.forgiving} ${reading.delayEndsGroup}`;
    const byToken = getOrCreate(this.readings, key, () => groupsByToken(this.directives, reading));
    const token = chain.find((candidate) => byToken.has(candidate.toLowerCase())) ?? null;
    return { token, groups: (token !== null && byToken.get(token.toLowerCase())) || [] };
  }

  /** Equal rules give the same object, so that a path is matched once however many readings agree. */
  ruleSetOf(groups: readonly Group[], indexPages = false): RuleSet {
    const written = groups.flatMap((group) => group.rules);
    const rules = indexPages ? withIndexPages(written) : written;
    return getOrCreate(this.ruleSets, rules.map((rule) => rule.line).join(), () => new RuleSet(rules));
  }
}

export function decidePath(ruleSet: RuleSet, pathOrUrl: string): PathDecision {
  const target = pathOrUrl.replace(/^https?:\/\/[^/?#]*/i, "").split("#", 1)[0];
  const end = place(
    Region.Text,
    encodePath(Buffer.from(target.startsWith("/") ? target : `/${target}`).toString("latin1")),
  );
  const rule = target === "/robots.txt" ? undefined : ruleSet.rules[ruleSet.decide(Region.Text, end)];
  return { allowed: rule?.kind !== "disallow", rule: rule?.text ?? null, line: rule?.line ?? null };
}

export interface Robots {
  /** Whether the crawler with this product token may fetch a path, by RFC 9309. */
  check(token: string, path: string): PathDecision;
}

/** Parses a robots.txt. Any text is a valid one, so this never throws. */
export function parseRobots(content: string | Uint8Array): Robots {
  const file = new RobotsFile(Buffer.from(content));
  const ruleSets = new Map<string, RuleSet>();
  const ruleSetFor = (token: string): RuleSet => file.ruleSetOf(file.select([token, "*"], RFC_READING).groups);
  return {
    check: (token, path) =>
      decidePath(
        getOrCreate(ruleSets, token, () => ruleSetFor(token)),
        path,
      ),
  };
}

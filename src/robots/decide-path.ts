import { place, Region } from "../bytes/window.js";
import { encodePath } from "./encoding.js";
import type { RuleSet } from "./rule-set.js";

export interface PathDecision {
  allowed: boolean;
  /** The line that decides, such as `Disallow: /private/`; null when no rule matches. */
  rule: string | null;
  line: number | null;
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

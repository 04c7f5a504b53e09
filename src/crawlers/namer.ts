import { list as ISBOT_PATTERNS } from "isbot";
import { GramIndex } from "../bytes/gram-index.js";
import { textAt } from "../bytes/window.js";
import { type Claim, type Crawler, crawlerOf } from "./crawler.js";
import { requiredLiterals } from "./pattern-literals.js";
import { nameByProduct, withoutMentions } from "./product-name.js";
import type { Profile } from "./profile.js";
import { REGISTRY } from "./registry.js";
import { BROWSER_WORD, isSharedSoftware, MONITORS } from "./software.js";

/** No crawler names itself this far into its user agent. */
const MAX_AGENT_BYTES = 2048;
const TYPICAL_BROWSERS =
  "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/120.0 Mobile Safari/537.36 " +
  "(Macintosh; Intel Mac OS X) Version/17 (iPhone; CPU iPhone OS) (X11; Linux; Android; Pixel Build/) Firefox/ Edg/ Mobile/15E148";
const GENERIC_TOKEN = /^(?:\W.*|.{0,2}|(?:ro)?bots?|spider|crawler)$/;
const PLATFORM = /^Mozilla\/[\d.]+ \((?![^)]*compatible)[^)]*\)/;

/** A sign that any match must hold and that browsers lack, if there is one. It spares running the pattern. */
function requiredSign(literals: readonly string[]): string {
  return literals.find((literal) => /^[^a-z]+$/i.test(literal) && !TYPICAL_BROWSERS.includes(literal)) ?? "";
}

function holdsWord(text: string, word: string): boolean {
  for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1)) {
    if (!/[\w-]/.test((text[at - 1] ?? "") + (text[at + word.length] ?? ""))) return true;
  }
  return false;
}

type Clue =
  | { kind: "profile"; text: string; profile: Profile }
  | { kind: "token"; text: string }
  | { kind: "isbot"; pattern: RegExp; literals: string[]; sign: string };

/**
 * Says which crawler a user agent claims to be. isbot's one large expression is slow on the browsers that it rejects,
 * so its patterns share an index with our own names, and only those that could match are run.
 */
export class Namer {
  private readonly profiles: Map<string, Profile>;
  private readonly clues: Clue[];
  private readonly index: GramIndex;
  private readonly botOpening: RegExp;

  /** @param robotsTokens The lower-case tokens that robots.txt names. */
  constructor(
    ownProfiles: readonly Profile[],
    private readonly robotsTokens: readonly string[],
  ) {
    this.profiles = new Map([...REGISTRY, ...ownProfiles].map((profile) => [profile.name.toLowerCase(), profile]));
    const profiles = [...this.profiles.values()];
    const taken = new Set(profiles.flatMap((profile) => profile.tokens.map((token) => token.toLowerCase())));
    const tokens = robotsTokens.filter(
      (token) => !taken.has(token) && !GENERIC_TOKEN.test(token) && !BROWSER_WORD.test(token),
    );
    const floating = ISBOT_PATTERNS.filter((pattern) => !pattern.startsWith("^"));
    const anchored = ISBOT_PATTERNS.filter((pattern) => pattern.startsWith("^"));
    this.botOpening = new RegExp(`^(?:${anchored.map((pattern) => pattern.slice(1)).join("|")})`, "i");
    this.clues = [
      ...profiles.flatMap((profile) =>
        profile.match.map((text): Clue => ({ kind: "profile", text: text.toLowerCase(), profile })),
      ),
      ...tokens.map((text): Clue => ({ kind: "token", text })),
      ...floating.map((pattern): Clue => {
        const literals = requiredLiterals(pattern);
        return { kind: "isbot", pattern: new RegExp(pattern, "i"), literals, sign: requiredSign(literals) };
      }),
    ];
    const literals = this.clues.map((clue) => (clue.kind === "isbot" ? clue.literals : [clue.text]));
    this.index = new GramIndex(literals, TYPICAL_BROWSERS);
  }

  /** Null for a visitor's browser. */
  claimOf(start: number, fullEnd: number): Claim | null {
    const end = Math.min(fullEnd, start + MAX_AGENT_BYTES);
    const text = textAt(start, end);
    const clues: Clue[] = [];
    for (let i = this.index.search(start, end) - 1; i >= 0; i--) clues.push(this.clues[this.index.candidates[i]]);
    const profile = profileIn(text, clues);
    if (profile) return { name: profile.name, perAddress: profile.perAddress ?? false };
    const product = this.isBot(text, clues) ? nameByProduct(text) : null;
    const claim =
      product && this.robotsTokens.includes(product.name.toLowerCase()) ? product : (tokenIn(text, clues) ?? product);
    // A user agent can resemble a known crawler's name without holding the text that identifies it.
    return claim && this.profiles.has(claim.name.toLowerCase()) ? { ...claim, name: `${claim.name} lookalike` } : claim;
  }

  /** A name gives the same crawler on every thread, whichever of its user agents came first. */
  crawlerFor(claim: Claim): Crawler {
    const name = claim.name.toLowerCase();
    const profile = this.profiles.get(name);
    if (profile) return crawlerOf(profile);
    // Whether FooBot-Images follows the group for FooBot is not known, so both count as readings.
    const parents = this.robotsTokens.filter((token) => token.length > 3 && token !== name && name.startsWith(token));
    const tokenChains = [[name, "*"], ...parents.map((parent) => [name, parent, "*"])];
    // Yandex says that several of its lesser robots pass over the * group.
    if (name.startsWith("yandex")) tokenChains.push([name]);
    return { ...claim, tokenChains, exempt: MONITORS.test(name) ? "monitor" : null, profile: null };
  }

  private isBot(text: string, clues: Clue[]): boolean {
    const flagged = (agent: string): boolean =>
      this.botOpening.test(agent) ||
      clues.some((clue) => clue.kind === "isbot" && agent.includes(clue.sign) && clue.pattern.test(agent));
    // Cubot makes phones, and isbot knows that only where a space comes before the name.
    return flagged(text) && (!/cubot/i.test(text) || flagged(text.replace(/(?<![a-z])cubot/gi, "phone")));
  }
}

/** The first crawler named wins, and of two names that begin together, the longer. */
function profileIn(text: string, clues: Clue[]): Profile | undefined {
  let lowered: string | undefined;
  let best: { profile: Profile; at: number; length: number } | undefined;
  for (const clue of clues) {
    if (clue.kind !== "profile") continue;
    lowered ??= text.toLowerCase();
    const at = lowered.indexOf(clue.text);
    if (at < 0 || /[a-z]/.test(lowered[at - 1] ?? "") || lowered.endsWith("like ", at)) continue;
    if (!best || at < best.at || (at === best.at && clue.text.length > best.length)) {
      best = { profile: clue.profile, at, length: clue.text.length };
    }
  }
  return best?.profile;
}

function tokenIn(text: string, clues: Clue[]): Claim | undefined {
  const tokens = clues.flatMap((clue) => (clue.kind === "token" ? [clue.text] : []));
  if (tokens.length === 0) return undefined;
  // A phone's model may share a word with some crawler on a block list.
  const own = withoutMentions(text.replace(PLATFORM, ""));
  const token = tokens
    .sort()
    .find((candidate) => !isSharedSoftware(candidate) && holdsWord(own.toLowerCase(), candidate));
  if (token === undefined) return undefined;
  const at = own.toLowerCase().indexOf(token);
  return { name: own.slice(at, at + token.length).replace(/[^\w .-]/g, "_"), perAddress: false };
}

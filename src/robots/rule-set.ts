import { Chunk, equalBytes, findByte } from "../bytes/chunk.js";
import { GramIndex } from "../bytes/gram-index.js";
import type { Directive } from "./directives.js";
import { decodeUnreserved, encodePath } from "./encoding.js";

export const NO_RULE = -1;

/** Matches `*` and `$` without backtracking: each literal takes the first place that it fits, which is never worse. */
class Pattern {
  readonly literals: string[];
  private readonly pieces: Chunk[];
  private readonly anchored: boolean;

  constructor(text: string) {
    this.anchored = text.endsWith("$");
    this.literals = (this.anchored ? text.slice(0, -1) : text).split(/\*+/);
    this.pieces = this.literals.map((literal) => Chunk.of(literal));
  }

  matches(view: DataView, start: number, end: number): boolean {
    const { pieces } = this;
    let at = start;
    for (let i = 0; i < pieces.length; i++) {
      const piece = pieces[i];
      const lastStart = end - piece.capacity;
      const mustEndPath = this.anchored && i === pieces.length - 1;
      if (at > lastStart) return false;
      if (i > 0) at = mustEndPath ? lastStart : findPiece(view, piece, at, lastStart);
      if (at < 0 || !equalBytes(view, at, piece.view, 0, piece.capacity)) return false;
      at += piece.capacity;
    }
    return !this.anchored || at === end;
  }
}

function findPiece(view: DataView, piece: Chunk, start: number, lastStart: number): number {
  if (piece.capacity === 0) return start;
  for (let at = start; ; at++) {
    at = findByte(view, piece.view.getUint8(0), at, lastStart + 1);
    if (at > lastStart) return -1;
    if (equalBytes(view, at, piece.view, 0, piece.capacity)) return at;
  }
}

/** The Allow and Disallow rules that one crawler has to follow. */
export class RuleSet {
  /** In order of precedence: the longest first, and Allow before Disallow. */
  readonly rules: readonly Directive[];
  /** The same rules for a reader that takes `%7E` as `~`. Often this very set. */
  readonly decoded: RuleSet;
  readonly barsAnything: boolean;
  private readonly patterns: Pattern[];
  private index: GramIndex | undefined;

  constructor(rules: readonly Directive[], normalise: (value: string) => string = encodePath) {
    const sorted = rules
      .filter((rule) => rule.value !== "")
      .map((rule) => ({ rule, text: normalise(rule.value) }))
      .sort(
        (a, b) => b.text.length - a.text.length || Number(b.rule.kind === "allow") - Number(a.rule.kind === "allow"),
      );
    this.rules = sorted.map(({ rule }) => rule);
    this.patterns = sorted.map(({ text }) => new Pattern(text));
    this.barsAnything = this.rules.some((rule) => rule.kind === "disallow");
    const isDecoded = normalise !== encodePath || sorted.every(({ text }) => decodeUnreserved(text) === text);
    this.decoded = isDecoded ? this : new RuleSet(rules, (value) => decodeUnreserved(encodePath(value)));
  }

  get barsEverything(): boolean {
    const barsRoot = this.rules.some((rule) => /^(?:\/\**|\*+)$/.test(rule.value));
    return barsRoot && this.rules.every((rule) => rule.kind === "disallow" || rule.value === "/robots.txt");
  }

  /** The index of the rule that decides an encoded path, or `NO_RULE`. */
  decide(view: DataView, start: number, end: number): number {
    this.index ??= new GramIndex(this.patterns.map((pattern) => pattern.literals));
    const { candidates } = this.index;
    let best = NO_RULE;
    for (let i = this.index.search(view, start, end) - 1; i >= 0; i--) {
      const rule = candidates[i];
      if ((best === NO_RULE || rule < best) && this.patterns[rule].matches(view, start, end)) best = rule;
    }
    return best;
  }

  /** Like `decide`, but `NO_RULE` for a path that is allowed. */
  barring(view: DataView, start: number, end: number): number {
    const rule = this.decide(view, start, end);
    return rule !== NO_RULE && this.rules[rule].kind === "disallow" ? rule : NO_RULE;
  }
}

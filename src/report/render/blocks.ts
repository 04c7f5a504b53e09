import type { Verdict } from "../../checks/findings.js";
import type { CrawlerReport } from "../types.js";

/** A document as data. Its content is written once, and HTML, Markdown and the terminal each escape and lay it out. */

/** `code` is for text that strangers wrote, or that has to be copied exactly. */
export type Cell = string | { code: string } | { verdict: Verdict } | { link: string };

export type Block =
  | { kind: "check"; name: string; verdict: Verdict; why: string }
  | { kind: "heading"; text: string }
  | { kind: "text"; text: string }
  | { kind: "list"; items: string[] }
  | { kind: "facts"; facts: [label: string, value: Cell][] }
  | { kind: "table"; head: string[]; isNumber: boolean[]; rows: Cell[][] }
  | { kind: "code"; lines: string[] }
  | { kind: "charts"; row: CrawlerReport };

/** A head that ends in "#" is for a column of numbers. No rows give no table. */
export function tableOf(heads: readonly string[], rows: Cell[][]): Block[] {
  if (rows.length === 0) return [];
  return [
    {
      kind: "table",
      head: heads.map((head) => head.replace(/#$/, "")),
      isNumber: heads.map((head) => head.endsWith("#")),
      rows,
    },
  ];
}

export type Fact = [label: string, value: Cell];

export function factsOf(facts: readonly (Fact | false | null | undefined | 0)[]): Block {
  return { kind: "facts", facts: facts.filter((fact) => !!fact) };
}

import { WAITS } from "../src/checks/thresholds.js";
import { type Profile, USAGE_TOKENS } from "../src/crawlers/profile.js";
import { REGISTRY } from "../src/crawlers/registry.js";
import { duration, seconds } from "../src/report/wording/phrases.js";

const code = (text: string): string => `\`${text}\``;

function rowOf(profile: Profile): string {
  const {
    name,
    operator,
    tokens,
    crawlDelay,
    capSeconds,
    cacheTime = WAITS.cacheTime,
    exempt,
    source,
    firstHand,
    note = "",
  } = profile;
  const checks = [profile.addressLists?.length && "list", profile.dnsSuffixes && "DNS"].filter(Boolean);
  const cells = [
    name,
    source ? `[${operator}](${source})` : operator,
    exempt ? "not bound" : tokens.map(code).join(", "),
    exempt ? "-" : `${crawlDelay}${capSeconds ? `, up to ${seconds(capSeconds)}` : ""}${firstHand ? "" : " †"}`,
    exempt ? "-" : Number.isFinite(cacheTime) ? duration(cacheTime) : "no limit",
    checks.join(", ") || "-",
    note.replaceAll("*", "`*`"),
  ];
  return `| ${cells.join(" | ")} |`;
}

export function crawlersPage(): string {
  return `# Crawlers

<!-- Written by "npm run generate" from src/crawlers/registry.ts. -->

What each operator says, compiled on 2027-01-02 from archived copies of its pages. † marks a Crawl-delay position known
only at second hand. "refuses" means that the operator says no, "undocumented" that its page is silent, and "unknown" that
we could not establish it. Caps and cache times are mostly second hand. Where none is documented, the cache time is RFC 9309's.

| Crawler | Operator | Tokens, in order | Crawl-delay | Cache time | Identity by | Notes |
|---|---|---|---|---|---|---|
${REGISTRY.map(rowOf).join("\n")}

No request carries ${USAGE_TOKENS.map(code).join(", ")}, so they get no verdict.

## Everyone else

| Client | Row |
|---|---|
| Carries a token that robots.txt names, or is flagged by [isbot](https://github.com/omrilotan/isbot) | One, named by its own product token. |
| Shared software, such as curl, Wget, python-requests, Scrapy or a feed reader | One for each address that fetched robots.txt or made 20 requests, such as \`192.0.2.1 (curl)\`. The rest may be people: they share a row with no verdict, address or evidence. |
| A browser's user agent that isbot flags, with no contact address | The same, from 500 requests. |
| A health check or uptime monitor | Its rates; robots.txt does not bind it. |
| A browser, or a bot that poses as one | None. It counts as a visitor. |

Add or correct a crawler with \`ownCrawlers\` in the [configuration](command-line.md#configuration-file).
`;
}

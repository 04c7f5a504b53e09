import type { Claim } from "./crawler.js";
import { BOT_WORD, BROWSER_WORD, isSharedSoftware, MONITORS } from "./software.js";

const MAX_NAME_LENGTH = 48;
const MAX_NAME_WORDS = 4;
const CONTACT = /\+?(?:https?:\/\/|www\.)[^\s;)]*|(?<![\w.+-])[\w.+-]+@[\w.-]+/gi;
/** "like Googlebot" is a comparison, not a claim. */
const COMPARISON = /\blike [\w.-]+/gi;
const UNNAMED = "unnamed bot";

/** The user agent without the parts that may mention other crawlers. */
export function withoutMentions(userAgent: string): string {
  return userAgent.replace(CONTACT, ";").replace(COMPARISON, ";");
}

/** The runs of words that could be a product's name: "Sogou web spider" but not "Mobile Safari". */
function phrasesOf(userAgent: string): string[][] {
  return withoutMentions(userAgent)
    .split(/\/[^\s;()]*|[^\w .-]| - /)
    .flatMap((clause) => {
      const phrases: string[][] = [[]];
      for (const word of clause.match(/[A-Za-z0-9](?:[\w.-]*\w)?/g) ?? []) {
        if (BROWSER_WORD.test(word)) phrases.push([]);
        else phrases[phrases.length - 1].push(word);
      }
      return phrases.filter((words) => words.length > 0);
    });
}

function botPhrase(phrases: string[][]): string[] | undefined {
  for (const words of phrases) {
    const at = words.findIndex((word) => BOT_WORD.test(word));
    // A word such as "spider" needs the words before it; "FooBot" does not.
    const isBare =
      at >= 0 &&
      /^(?:(?:web)?(?:ro)?bot|(?:web)?spider|(?:web)?crawler|scraper|fetcher|preview|scanner)$/i.test(words[at]);
    if (at >= 0 && (!isBare || at > 0)) return words.slice(isBare ? Math.max(0, at + 1 - MAX_NAME_WORDS) : at, at + 1);
  }
  return undefined;
}

function claimOf(words: string[], perAddress: boolean): Claim {
  const name = words.slice(0, MAX_NAME_WORDS).join(" ").slice(0, MAX_NAME_LENGTH);
  return { name, perAddress: (perAddress || isSharedSoftware(name)) && !MONITORS.test(name) };
}

/** Names a bot outside the registry from its own user agent. Names hold only letters, digits, spaces and `_.-`. */
export function nameByProduct(userAgent: string): Claim {
  const phrases = phrasesOf(userAgent);
  const bot = botPhrase(phrases);
  if (bot) return claimOf(bot, false);
  const contactDomain = /(?:https?:\/\/|@)(?:www\.)?([a-z][a-z\d.-]*\.[a-z]{2,})/i.exec(userAgent)?.[1];
  if (!/^mozilla/i.test(userAgent))
    return claimOf(phrases[0] ?? [contactDomain ?? UNNAMED], !phrases[0] && !contactDomain);
  const declared = phrasesOf(/compatible; ?([^;)]*)/i.exec(userAgent)?.[1] ?? "")[0];
  if (declared) return claimOf(declared, false);
  // A browser with something added is as likely to be a person's app or a shared tool as one operator's crawler.
  const added = phrasesOf(userAgent.replace(/\([^)]*\)/, ";"))[0];
  return claimOf(added ?? [contactDomain ?? UNNAMED], !contactDomain);
}

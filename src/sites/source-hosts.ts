import { siteOf } from "../common/hosts.js";

/** Words that servers and rotation put in the name of a log, which are no part of a host's. */
const LOG_WORDS =
  /(?<![a-z\d])(?:(?:ssl[_-])?access(?:[_-]?ssl)?(?:[_-]?logs?)?|(?:ssl[_-]?)?logs?|processed|gz|zst|bz2|xz|jsonl?|ndjson|txt|csv|old|bak)(?![a-z\d])/g;
const TOP_LEVEL =
  "[a-z]{2}|com|org|net|edu|gov|mil|int|info|biz|name|pro|app|dev|shop|store|blog|news|wiki|site|online|tech|cloud|social|xyz|club|live|world|media|agency|design|space|website|example|test";
const HOST_NAME = new RegExp(`(?:[a-z\\d][a-z\\d-]*\\.)+(?:${TOP_LEVEL})(?![a-z\\d])`);
/** AWS names these files after the balancer: `app.shop.1a2b`. */
const LOAD_BALANCER = "_elasticloadbalancing_";
/** `web1.example.com` is one of a site's servers more often than it is a site. */
const MACHINE_NAME = /^[a-z-]+[\d-]*\d[a-z]?\.[^.]+\./;
/** Plesk, Virtualmin and others keep a site's logs in `example.com/` or `example.com/logs/`. */
const NAMED_PARTS = 3;
const HOST_CHARACTERS = /[a-z\d.-]+/g;
const MAX_PIECES = 12;

/** The longest of the known sites that a name holds whole, with no other label in front of it. */
function knownHostIn(name: string, known: ReadonlySet<string>): string | undefined {
  if (known.size === 0) return undefined;
  const candidates = (name.match(HOST_CHARACTERS) ?? []).flatMap((word) => {
    const pieces = word.split(/(?=[.-])/).slice(0, MAX_PIECES);
    return pieces.map((_, dropped) => pieces.slice(0, pieces.length - dropped).join(""));
  });
  return candidates.find((host) => known.has(siteOf(host)));
}

function hostIn(part: string, known: ReadonlySet<string>): string | undefined {
  const name = part.toLowerCase();
  const bare = name.replace(LOG_WORDS, " ").replace(/ [.-]/g, " ");
  const [guess] = HOST_NAME.exec(bare) ?? [];
  const given = knownHostIn(name, known) ?? knownHostIn(bare, known);
  // `example.com.au.log` is not example.com's.
  if (given && !(guess?.startsWith(given) && guess !== given)) return given;
  return guess && !MACHINE_NAME.test(guess) ? guess : undefined;
}

function hostOfPath(path: string, known: ReadonlySet<string>): string | null {
  if (path.includes(LOAD_BALANCER)) return null;
  const parts = path.split(/[\\/]/).slice(-NAMED_PARTS).reverse();
  return parts.map((part) => hostIn(part, known)).find((host) => host !== undefined) ?? null;
}

/**
 * For each source, the host of its lines that name none: what `--site` says, or else the host that it is named after.
 * @param chosen The site that `--host` names.
 */
export function hostsOfSources(
  sources: readonly { name: string; site: string | null }[],
  chosen: string | null,
  versions: readonly { site: string | null }[],
): (string | null)[] {
  const known = new Set([chosen, ...versions.map(({ site }) => site)].filter((site) => site !== null));
  const hosts = sources.map(({ name }) => hostOfPath(name, known));
  const named = new Set(hosts.flatMap((host) => (host === null ? [] : siteOf(host))));
  // When the user names another site than the files do, the files are named after an alias or a machine.
  const isOverruled =
    chosen === null ? named.size === 1 && known.size === 1 && !known.has([...named][0]) : !named.has(chosen);
  return sources.map(({ site }, i) => site ?? (isOverruled ? null : hosts[i]));
}

import { CHECKS } from "../../checks/findings.js";
import { DAY } from "../../units.js";
import { isCalled } from "../gate.js";
import type { CrawlerReport, Notice } from "../types.js";
import { hasLastingErrors, SEARCH_ERROR_HOURS } from "../wording/next-step.js";
import { count, labelOf, listed, number } from "../wording/phrases.js";
import { noticeAbout, noticeIf, type Situation } from "./situation.js";

/** A search engine has lost volume when it makes under this share of its earlier requests a day, from at least this many. */
const LOST_VOLUME_SHARE = 0.5;
const MIN_PER_DAY = 30;
const STALE_LISTS = 30 * DAY;

function lostVolume({ operator, rates: { before, after } }: CrawlerReport): [before: number, after: number] | null {
  if (!operator?.searchEngine || before?.perDay == null || after?.perDay == null) return null;
  return before.perDay >= MIN_PER_DAY && after.perDay < LOST_VOLUME_SHARE * before.perDay
    ? [before.perDay, after.perDay]
    : null;
}

/** Things that the site is doing to crawlers, which its owner may not intend. */
export function ownerNotices(situation: Situation): Notice[] {
  const { rows, input, expired, gathered } = situation;
  const losses = rows.flatMap((row) => {
    const lost = lostVolume(row);
    return lost ? [`${labelOf(row, input)} from ${number(lost[0])} to ${number(lost[1])}`] : [];
  });
  const absent = gathered.settings.crawlers.filter((name) => !rows.some((row) => isCalled(row, name)));
  return [
    ...noticeAbout(situation, hasLastingErrors, "search-engine-errors", (names) => {
      return `${names} got errors for over ${SEARCH_ERROR_HOURS} hours, which can drop pages from search.`;
    }),
    ...noticeIf(
      losses.length,
      "search-engine-volume",
      () => `Search engines' requests a day fell after the change: ${listed(losses, 4)}.`,
    ),
    ...noticeAbout(
      situation,
      (row) => row.robotsFetches.throttled,
      "robots-throttled",
      (names) => {
        return `robots.txt itself was answered 429 or 503 for ${names}, which can stop a whole crawl. Exempt it from the throttle.`;
      },
    ),
    ...noticeAbout(
      situation,
      (row) => !row.robotsFetches.throttled && CHECKS.some((check) => row[check].reason === "robots-refused"),
      "robots-refused",
      (names) => {
        return `${names} never got the new robots.txt, because every fetch was refused. Exempt /robots.txt from the block.`;
      },
    ),
    ...noticeAbout(
      situation,
      (row) => row.retryAfter.reason === "header-not-sent",
      "retry-after-not-sent",
      (names) => {
        return `The log shows that no Retry-After header was sent with the refusals to ${names}.`;
      },
    ),
    ...expired.map(({ crawler, reason }) => ({
      code: "acceptance-expired",
      message: `The acceptance of ${crawler} (${reason}) expired before the log's end.`,
    })),
    ...noticeIf(
      absent.length,
      "crawler-not-found",
      () => `No request from ${listed(absent)} was found. Run without --crawler to see the names.`,
    ),
  ];
}

/** What is not known about who sent the requests, and to which site. */
export function identityNotices({ gathered, rows, input }: Situation): Notice[] {
  const { identities, addressLists, store, settings } = gathered;
  const accused = rows.filter((row) => CHECKS.some((check) => row[check].verdict === "ignored"));
  const unused = addressLists?.unusedBy(store.clients.crawlers) ?? [];
  const downloaded = addressLists?.oldest;
  return [
    ...noticeIf(identities.hidden, "identity-hidden", () => {
      return `Could not check ${count(identities.hidden, "address", "addresses")}, being private, a proxy's or self-reported. Log X-Forwarded-For and pass --trusted-proxy.`;
    }),
    ...noticeIf(
      identities.unanswered,
      "dns-unanswered",
      () =>
        `DNS gave no answer for ${count(identities.unanswered, "address", "addresses")}; none is called an impostor for that.`,
    ),
    ...noticeIf(
      unused.length,
      "address-list-unused",
      () => `No crawler here goes by the list name ${listed(unused)}. Say whose list it is: --ip-ranges CRAWLER=FILE.`,
    ),
    ...noticeIf(
      downloaded && Math.abs(Date.parse(downloaded) - Date.parse(input.to)) > STALE_LISTS,
      "address-list-stale",
      () => {
        return `The address lists date from ${downloaded?.slice(0, 10)}, far from the log's time, so genuine addresses may be unlisted.`;
      },
    ),
    ...noticeIf(
      accused.some((row) => row.identity === "claimed" && row.address === null),
      "identity-claimed",
      () => "Names are as clients claimed them. Check with --verify-dns or --ip-ranges.",
    ),
    ...noticeIf(
      settings.site === null && accused.some((row) => row.host === null),
      "no-host-field",
      () => "The log names no host, so it is taken to be one site's.",
    ),
  ];
}

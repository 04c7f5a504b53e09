import type { Identity } from "../../crawlers/crawler.js";
import type { DelayPosition } from "../../crawlers/profile.js";
import type { Operator } from "../types.js";
import { seconds } from "./phrases.js";

const DELAY_POSITIONS: Record<DelayPosition, string> = {
  supports: "says that it supports Crawl-delay",
  refuses: "says that it does not support Crawl-delay",
  undocumented: "says nothing about Crawl-delay",
  unknown: "has no position on Crawl-delay that we know of",
};

const BACK_OFF = {
  "retry-after": "It says that it reads Retry-After and slows down on errors.",
  slows: "It says that it slows down on errors.",
};

export const IDENTITIES: Record<Identity, string> = {
  claimed: "claimed: a user agent can be borrowed, and this one was not checked",
  verified: "verified against its operator's addresses",
  unlisted: "unlisted: its addresses are not in the operator's list, which may be out of date",
  impostor: "impostor: DNS shows that its addresses are not the operator's",
};

export function positionOf({ name, crawlDelay, capSeconds, backOff, firstHand, note }: Operator): string {
  const delay = `${name} ${DELAY_POSITIONS[crawlDelay]}${capSeconds ? `, up to ${seconds(capSeconds)}` : ""}${firstHand ? "" : " (second hand)"}.`;
  return [delay, backOff && BACK_OFF[backOff], note].filter(Boolean).join(" ");
}

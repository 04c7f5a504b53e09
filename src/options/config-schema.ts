import { z } from "zod";
import { isPrefix } from "../crawlers/addresses.js";
import { REPORT_FORMATS } from "./options.js";
import { parseDuration, parseTime } from "./times.js";

function readBy(parse: (value: string, option: string) => unknown, problem: string): z.ZodString {
  return z.string().refine((value) => {
    try {
      parse(value, "");
      return true;
    } catch {
      return false;
    }
  }, problem);
}

const text = z.string().min(1);
const time = readBy(parseTime, 'expected a time such as "2027-01-02T16:54:00Z"');
const duration = readBy(parseDuration, 'expected a duration such as "90s", "3m" or "24h"');
const oneOrMore = <T extends z.ZodType>(item: T) => z.union([item, z.array(item)]);

const acceptance = z.strictObject({
  crawler: text,
  reason: text.describe("Why this finding does not fail the build."),
  check: z.enum(["crawlDelay", "disallow", "retryAfter"]).optional().describe("The default is every check."),
  host: text.optional(),
  until: time.optional().describe("Compared with the end of the log, never with the clock."),
});

const ownCrawler = z.strictObject({
  name: z.string().regex(/^\w[\w .-]*$/, "expected letters, digits, spaces, dots and dashes"),
  match: z.array(text).min(1).optional().describe("Text that its user agent holds. The default is its name."),
  tokens: z.array(text).optional().describe("The robots.txt tokens that it looks for, in order."),
  operator: text.optional(),
  crawlDelay: z.enum(["supports", "refuses", "undocumented", "unknown"]).optional(),
  capSeconds: z.number().positive().optional(),
  cacheTime: duration.optional(),
  exempt: z.enum(["user-fetcher", "monitor"]).optional().describe("Why robots.txt does not bind it."),
  searchEngine: z.boolean().optional(),
  dnsSuffixes: z.array(text).optional(),
  source: text.optional(),
});

export const ConfigSchema = z
  .strictObject({
    $schema: z.string(),
    schemaVersion: z.literal(1),
    logs: oneOrMore(text),
    robots: text,
    changedAt: time,
    previousRobots: text,
    robotsVersions: z.array(z.strictObject({ robots: text, from: time.optional(), host: text.optional() })),
    grace: duration,
    cacheTime: duration,
    retryAfter: z.number().nonnegative().describe("In seconds."),
    since: time,
    until: time,
    host: text,
    crawler: oneOrMore(text),
    logFormat: text,
    ipRanges: oneOrMore(text),
    verifyDns: z.boolean(),
    dnsServer: text,
    trustedProxy: oneOrMore(z.string().refine(isPrefix, 'expected a network such as "10.0.0.0/8"')),
    failOn: z.enum(["ignored", "inconclusive"]),
    accept: z.array(z.union([text, acceptance])),
    ownCrawlers: z.array(ownCrawler),
    buckets: z.boolean(),
    threads: z.int().positive(),
    format: z.enum(REPORT_FORMATS),
    output: oneOrMore(text),
    all: z.boolean(),
  })
  .partial()
  .meta({ title: "crawlverdict configuration", description: "Paths are relative to this file." });

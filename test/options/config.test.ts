import { join } from "node:path";
import { expect, test } from "vitest";
import { logText } from "../../bench/log-lines.js";
import { analyze } from "../../src/index.js";
import { fileWith, folderWith } from "../support/files.js";
import { barred, crawl, DELAY_10, GOOGLEBOT, NO_PRIVATE, noticeCodes } from "../support/traffic.js";

const shop = { host: "shop.example.com" };
const LOG = logText(
  [
    ...crawl(30, 1, 200, { userAgent: GOOGLEBOT }),
    ...crawl(30, 1, 200, shop),
    ...crawl(90, 1, 9, barred({ ...shop, userAgent: "NewBot/1.0" })),
  ],
  "vhost",
);

function run(more, options = {}) {
  const config = {
    schemaVersion: 1,
    logs: "logs",
    failOn: "ignored",
    robotsVersions: [
      { robots: "delay.txt", from: "2025-03-10T10:00Z", host: "example.com" },
      { robots: "private.txt", from: "2025-03-10T10:00Z", ...shop },
    ],
    ...more,
  };
  const folder = folderWith({
    "logs/access.log": LOG,
    "delay.txt": DELAY_10,
    "private.txt": NO_PRIVATE,
    "config.json": `\ufeff${JSON.stringify(config)}`,
  });
  return analyze({ config: join(folder, "config.json"), ...options });
}

const failuresOf = ({ gate }) => gate.failures.map(({ crawler, host, check }) => `${crawler} ${host} ${check}`);
const google = { crawler: "Googlebot", reason: "It does not read Crawl-delay" };

test("each host is judged by its own robots.txt", async () => {
  expect(failuresOf(await run({}))).toEqual([
    "Googlebot www.example.com crawlDelay",
    "NewBot shop.example.com disallow",
  ]);
});

test("the gate fails only for what is not accepted, and flags add to the file", async () => {
  expect((await run({ accept: [google] })).gate.summary).toBe(
    "Gate failed (1 finding accepted): NewBot on shop.example.com ignored Disallow.",
  );
  expect((await run({ accept: [google] })).headline).toMatch(/^NewBot and Googlebot/);
  expect((await run({ accept: [google] }, { accept: "newbot" })).gate.outcome).toBe("passed");
});

test.each([{ check: "disallow" }, shop])("an acceptance limited to %j covers nothing else", async (limit) => {
  expect(failuresOf(await run({ accept: [{ ...google, ...limit }] }))).toHaveLength(2);
});

test("an acceptance expires by the log's time, not the clock's", async () => {
  expect(failuresOf(await run({ accept: [{ ...google, until: "2025-04-01" }] }))).toHaveLength(1);
  const expired = await run({ accept: [{ ...google, until: "2025-03-12" }] });
  expect([failuresOf(expired).length, noticeCodes(expired)[0]]).toEqual([2, "acceptance-expired"]);
});

test("the user's own crawlers are named and exempted", async () => {
  const { crawlers } = await run({ ownCrawlers: [{ name: "Our checker", match: ["NewBot/"], exempt: "monitor" }] });
  expect(crawlers.find(({ name }) => name === "Our checker").disallow.reason).toBe("monitor");
});

test.each([
  [{ failon: "ignored" }, "at failon: there is no such setting"],
  [{ grace: "soon" }, "at grace: expected a duration"],
  [{ accept: [{ crawler: "Googlebot" }] }, "at accept[0].reason"],
  [{ robotsVersions: [{ robots: "a", from: "01/02/2025" }] }, "at robotsVersions[0].from"],
  [{ schemaVersion: 2 }, "at schemaVersion"],
])("the mistake in %j is named by its key", async (config, message) => {
  await expect(analyze({ config: fileWith(JSON.stringify(config)) })).rejects.toThrow(message);
});

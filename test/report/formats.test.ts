import { readFileSync } from "node:fs";
import Ajv from "ajv";
import { describe, expect, test } from "vitest";
import { logText } from "../../bench/log-lines.js";
import { render } from "../../src/index.js";
import { cli, cliJson } from "../support/cli.js";
import { fixture, folderWith, inProject } from "../support/files.js";
import { barred, crawl, DELAY_10, visits } from "../support/traffic.js";

const schema = (name) =>
  new Ajv({ allowUnionTypes: true }).compile(
    JSON.parse(readFileSync(inProject(`schemas/${name}.schema.json`), "utf8")),
  );

describe("snapshots", () => {
  const refused = crawl(3, 1, 900, (i) =>
    i % 200 >= 150 ? { status: 429, retryAfter: "20" } : i % 20 ? {} : barred()(i),
  );
  const polite = visits(10, { userAgent: "PoliteBot/2.0", address: "198.51.100.8" });
  const files = {
    "access.log": `${logText([...visits(1), ...refused, ...polite], "timed")}cut sho`,
    "robots.txt": `${DELAY_10}Disallow: /private/\n`,
  };
  const job = ["access.log", "--robots", "robots.txt", "--changed-at", "2025-03-10T10:00Z", "--fail-on", "ignored"];

  test.each([
    ["report.txt", job],
    ["rates-only.txt", ["access.log"]],
    ["report.md", [...job, "--format", "markdown"]],
    ["report.html", [...job, "--format", "html"]],
    ["report.xml", [...job, "--format", "junit"]],
    ["report.csv", [...job, "--format", "csv"]],
    ["buckets.csv", [...job, "--format", "csv", "--buckets", "--crawler", "ExampleBot"]],
    ["report.json", [...job, "--format", "json", "--crawler", "ExampleBot", "--since", "2025-03-10T13:00Z"]],
    ["explain.txt", ["explain", "ExampleBot", ...job]],
    ["explain.md", ["explain", "PoliteBot", ...job, "--format", "markdown"]],
  ])("%s", async (name, args) => {
    const { stdout } = await cli(args, { cwd: folderWith(files) });
    await expect(stdout).toMatchFileSnapshot(`__snapshots__/${name}`);
    if (name.endsWith(".txt")) expect(stdout.split("\n").filter((line) => line.length > 80)).toEqual([]);
  });
});

test.each([
  [["demo", "--buckets", "--fail-on", "inconclusive"]],
  [[fixture("recordings/retry-after/nginx-json.log.gz")]],
  [[fixture("cases/04-no-request/access.log")]],
])("the JSON of %j fits the published schema", async (args) => {
  const validate = schema("report");
  const report = await cliJson(args);
  expect([validate(report), validate.errors]).toEqual([true, null]);
  expect(validate({ ...report, crawlers: [{}] })).toBe(false);
});

test("the sample's configuration fits the published schema", () => {
  const validate = schema("config");
  expect(validate(JSON.parse(readFileSync(inProject("sample-logs/crawlverdict.json"), "utf8")))).toBe(true);
  expect(validate({ failOn: "never" })).toBe(false);
});

test.each([0, 1, 3])("the JSON of %i rows is laid out as if it had been written at once", async (rows) => {
  const whole = await cliJson(["--config", inProject("sample-logs/crawlverdict.json")]);
  const report = { ...whole, crawlers: whole.crawlers.slice(0, rows) };
  expect(await render(report, "json")).toBe(`${JSON.stringify(report, null, 2)}\n`);
});

test.each(["table", "json", "html", "markdown", "junit", "csv"])(
  "%s is the same bytes under another zone, locale and file order",
  async (format) => {
    const run = (logs, env) =>
      cli([...logs, "--robots", "robots.txt", "--changed-at", "2026-11-17 13:30", "--format", format], {
        cwd: inProject("sample-logs"),
        env,
      });
    const [one, other] = await Promise.all([
      run(["access.log", "access.log.1.gz"], { TZ: "UTC", LC_ALL: "C" }),
      run(["access.log.1.gz", "access.log"], { TZ: "Asia/Kathmandu", LC_ALL: "tr_TR.UTF-8", LANG: "de_DE.UTF-8" }),
    ]);
    expect(one.stdout).toContain("PriceHawkBot");
    expect(other.stdout).toBe(one.stdout);
  },
);

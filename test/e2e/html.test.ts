import { execFileSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { render } from "../../src/index.js";
import { hostileReport } from "../report/hostile.js";
import { cli } from "../support/cli.js";
import { fileWith } from "../support/files.js";

const QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"];
const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath, args: QUIET });
const demo = async () => (await cli(["demo", "--format", "html"])).stdout;
const hostile = async () => render(await hostileReport(), "html");

afterAll(() => browser.close());

async function open(htmlOf, options = {}) {
  const page = await browser.newPage(options);
  onTestFinished(() => page.close());
  const events = [];
  page.on("request", (request) => events.push(`request ${new URL(request.url()).protocol}`));
  page.on("console", (message) => events.push(message.text()));
  page.on("dialog", (dialog) => events.push("dialog") && dialog.dismiss());
  await page.goto(pathToFileURL(fileWith(await htmlOf(), "report.html")).href);
  return { page, events };
}

test("it reads without JavaScript, and makes no request", async () => {
  const { page, events } = await open(demo, { javaScriptEnabled: false });
  expect(await page.innerText("h1")).toMatch(/^PriceHawkBot and Googlebot ignored/);
  expect(await page.locator(".overview").first().locator("tbody th").allInnerTexts()).toEqual([
    "PriceHawkBot",
    "Googlebot",
    "LexiCrawler",
    "bingbot",
  ]);
  expect((await page.locator("#crawler-1 path.rate").boundingBox()).width).toBeGreaterThan(300);
  expect(events).toEqual(["request file:"]);
});

test("strangers' text makes no element and runs nothing", async () => {
  const { page, events } = await open(hostile);
  expect(await page.innerText("main")).toContain("<script>alert(1)</script>");
  expect(await page.locator("script, img").count()).toBe(0);
  expect(events).toEqual(["request file:"]);
});

test.each([
  ["the demo", demo],
  ["long, hostile text", hostile],
])("%s fits a phone", async (_, htmlOf) => {
  const { page } = await open(htmlOf, { viewport: { width: 360, height: 740 } });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});

test.each(["light", "dark"])("verdicts are words, with enough contrast in %s", async (colorScheme) => {
  const { page } = await open(demo, { colorScheme });
  const badges = await page
    .locator(".verdict")
    .evaluateAll((elements) =>
      elements.map((element) => [
        element.textContent,
        getComputedStyle(element).color,
        getComputedStyle(element).backgroundColor,
      ]),
    );
  const luminance = (colour) =>
    colour.match(/\d+/g).reduce((sum, value, i) => sum + [0.2126, 0.7152, 0.0722][i] * (value / 255) ** 2.2, 0.05);
  expect(new Set(badges.map(([text]) => text))).toEqual(new Set(["✕ ignored", "? inconclusive", "✓ honoured"]));
  for (const [, ink, paper] of badges) {
    const ratio = luminance(ink) / luminance(paper);
    expect(colorScheme === "dark" ? ratio : 1 / ratio).toBeGreaterThan(4.5);
  }
});

test("folded evidence is open in print", async () => {
  const { page } = await open(demo);
  const isShown = () =>
    page
      .locator("#crawler-4 dl")
      .first()
      .evaluate((element) => element.checkVisibility());
  expect(await isShown()).toBe(false);
  await page.emulateMedia({ media: "print" });
  expect(await isShown()).toBe(true);
});

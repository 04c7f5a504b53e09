import { expect, test } from "vitest";
import { render } from "../../src/index.js";
import { BINGBOT, crawl, DELAY_10, GOOGLEBOT, judge, noticeCodes, visits } from "../support/traffic.js";

test.each([
  [
    "Googlebot's ignoring the delay is expected",
    visits(1, { userAgent: GOOGLEBOT }),
    /^This is expected: Google .* 429 or 503 with Retry-After/,
  ],
  [
    "a broken promise is news",
    visits(1, { userAgent: BINGBOT }),
    /^This is news: Microsoft says that it supports Crawl-delay/,
  ],
  ["a stranger is throttled", visits(1), /Enforce the delay with 429/],
  ["an honourer needs nothing", visits(10), /^Nothing to do/],
])("%s", async (_, requests, advice) => {
  expect((await judge(requests, { robots: DELAY_10 })).crawlers[0].nextStep.text).toMatch(advice);
});

test.each([
  ["203.0.113.5", "203.0.113.5"],
  ["10.0.0.1", "curl"],
])("a tool at %s is throttled as %s, so that a proxy never is", async (address, target) => {
  expect(
    (await judge(crawl(0, 0.5, 600, { userAgent: "curl/8.0", address }))).crawlers[0].nextStep.throttle.target,
  ).toBe(target);
});

test("after a throttle, the report says what still gets through", async () => {
  const limited = crawl(0, 0.5, 2400, (i) => (i % 20 ? { status: 429 } : {}));
  expect((await judge(limited, { retryAfter: 10 })).crawlers[0].nextStep.summary).toBe(
    "Keep the limit: 6/min get through.",
  );
});

test("slow responses to a gentle crawler are the origin's trouble", async () => {
  const [row] = (
    await judge(
      crawl(0, 10, 100, (i) => ({ duration: i < 90 ? 2000 : 8000 })),
      { format: "timed" },
    )
  ).crawlers;
  expect(row.responseTimes).toEqual({ medianSeconds: 2, p95Seconds: 8, totalSeconds: 260, originIsSlow: true });
  expect(row.nextStep.code).toBe("speed-up-origin");
});

test("traps that take most of a crawl are proposed for Disallow, with their shares", async () => {
  const path = (i) => (i % 10 < 5 ? `/shop/${i}?colour=${i}` : i % 10 < 8 ? `/calendar/${i}` : `/item/${i}`);
  expect((await judge(crawl(0, 1, 500, (i) => ({ path: path(i) })))).crawlers[0].proposals).toEqual([
    { lines: ["Disallow: /*?colour="], share: 0.5 },
    { lines: ["Disallow: /calendar/"], share: 0.3 },
  ]);
  expect((await judge(crawl(0, 1, 500))).crawlers[0].proposals).toEqual([]);
});

test("a search engine that lost volume after the change is pointed out", async () => {
  const requests = [...crawl(-48, 100, 1728, { userAgent: BINGBOT }), ...crawl(0, 1000, 173, { userAgent: BINGBOT })];
  expect(noticeCodes(await judge(requests, { robots: DELAY_10 }))).toContain("search-engine-volume");
});

test("the commonest user agent is found among thousands", async () => {
  const requests = crawl(0, 1, 4000, (i) => ({ userAgent: `ExampleBot/1.${i % 2 ? "z" : i}` }));
  expect((await judge(requests)).crawlers[0].userAgents[0]).toBe("ExampleBot/1.z");
});

test("a month of 300 crawlers fits one screen, and under 1 MB of HTML with its peaks kept", async () => {
  const month = Array.from({ length: 300 }, (_, bot) => {
    const details = (i) => ({ userAgent: `Number${bot}Bot/1.0`, path: `/private/${i}`, status: i % 9 ? 200 : 429 });
    return [...crawl(-100, 17_000, 150, details), ...crawl(300, 0.5, 77, details)];
  });
  const report = await judge(month.flat(), { robots: `${DELAY_10}Disallow: /private/\n`, retryAfter: 10 });
  expect(Math.max(...report.crawlers[0].chart.peakPerMinute)).toBe(77);
  expect((await render(report, "table")).split("\n").length).toBeLessThanOrEqual(40);
  expect(Buffer.byteLength(await render(report, "html"))).toBeLessThan(1e6);
});

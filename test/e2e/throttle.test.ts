import { expect, test } from "vitest";
import { cliJson } from "../support/cli.js";
import { BROWSER } from "../support/traffic.js";
import { crawlWithCurl, startThrottled } from "./web-server.js";

const DELAY = 3;

async function answerTo(url, userAgent) {
  const response = await fetch(url, { headers: { "user-agent": userAgent } });
  await response.arrayBuffer();
  return [response.status, response.headers.get("retry-after")];
}

test.each([
  ["nginx", 429],
  ["apache", 503],
])("%s refuses only the named crawlers, and never robots.txt", async (server, status) => {
  const { origin } = await startThrottled(server, ["Hasty Web.Bot", "2001:db8:1234:5678:9abc:def0:1234:5678"], DELAY);
  const fourthAnswer = async (path, userAgent) => {
    for (let i = 0; i < 3; i++) await answerTo(origin + path, userAgent);
    return answerTo(origin + path, userAgent);
  };
  expect(await fourthAnswer("/page", "hasty web.bot/1.0")).toEqual([status, String(DELAY)]);
  expect(await fourthAnswer("/robots.txt", "Hasty Web.Bot/1.0")).toEqual([200, null]);
  expect(await fourthAnswer("/page", "Hasty WebXBot/1.0")).toEqual([200, null]);
  expect(await fourthAnswer("/page", BROWSER)).toEqual([200, null]);
});

test.each(["nginx", "apache"])("%s's own log shows who honoured Retry-After", async (server) => {
  const { origin, log } = await startThrottled(server, ["PatientBot", "HastyBot"], DELAY);
  const timeUp = AbortSignal.timeout(30_000);
  await Promise.all([
    crawlWithCurl(origin, "PatientBot/1.0", ["--retry", "20"], timeUp),
    crawlWithCurl(origin, "HastyBot/1.0", [], timeUp),
  ]);
  const figures = { retryAfterSeconds: DELAY, valueSource: "log" };
  expect(await cliJson([log])).toMatchObject({
    input: { unreadable: 0 },
    crawlers: [
      { name: "HastyBot", retryAfter: { verdict: "ignored", figures } },
      { name: "PatientBot", retryAfter: { verdict: "honoured", figures } },
    ],
  });
});

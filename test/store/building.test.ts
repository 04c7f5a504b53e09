import { expect, test } from "vitest";
import { logText } from "../../bench/log-lines.js";
import { gather } from "../../src/gather.js";
import { planOf } from "../../src/ingest/plan.js";
import { ThreadReader } from "../../src/ingest/thread-reader.js";
import { judgeRows } from "../../src/judge/judge-rows.js";
import { settingsOf } from "../../src/options/settings.js";
import { buildReport } from "../../src/report/build.js";
import { findScanners } from "../../src/rows/scanners.js";
import { buildStore } from "../../src/store/build-store.js";
import { columnsOf, urlHashOf } from "../../src/store/columns.js";
import { Method, NO_REFERER } from "../../src/store/request.js";
import { fileWith } from "../support/files.js";
import { BROWSER, CHANGE, crawl, DELAY_10, NO_PRIVATE, request, visits } from "../support/traffic.js";

const gathered = (texts, options = {}) => gather(settingsOf({ logs: texts.map((text) => fileWith(text)), ...options }));
const line = (asked, status, size, referer) =>
  `192.0.2.1 - - [10/Mar/2025:10:00:00 +0000] "${asked} HTTP/1.1" ${status} ${size} "${referer}" "ExampleBot/1.0"\n`;

test("judging twice gives the same report", async () => {
  const requests = [...visits(1), ...crawl(0, 5, 300, { userAgent: BROWSER })];
  const texts = [logText(requests, "nginx"), logText(requests.slice(100), "nginx")];
  const read = await gathered(texts, { robots: fileWith(DELAY_10), changedAt: new Date(CHANGE) });
  const [first, second] = [1, 2].map(() => buildReport(read, judgeRows(read)));
  expect(first.input.duplicates).toBe(requests.length - 100);
  expect(second).toEqual(first);
});

test("a client that two threads met is one client, so its probes are weighed against all its pages", () => {
  const settings = settingsOf({ logs: ["-"] });
  const ipv6 = line("GET /", 200, 1, "-").replace("192.0.2.1", "2001:db8::1").replace("ExampleBot", "OtherBot");
  const texts = [line("GET /.env", 404, 0, "-").repeat(6) + ipv6, ipv6 + line("GET /a", 200, 1, "-").repeat(30)];
  const readers = texts.map((text, i) => {
    const reader = new ThreadReader(planOf(settings, [], []));
    const part = { source: 0, name: "access.log", start: i * texts[0].length, optional: false, fields: null };
    reader.begin(part);
    reader.splitter.write(Buffer.from(text));
    reader.end(part, text.length);
    return reader;
  });
  const threads = readers.map((reader) => reader.finish());
  const { store } = buildStore({ threads, namer: readers[0].namer, robots: [] }, settings);
  const { clients } = store;
  expect(
    Array.from(clients.requests, (count, i) => [clients.addressText(i), clients.userAgent(clients.agent[i]), count]),
  ).toEqual([
    ["192.0.2.1", "ExampleBot/1.0", 36],
    ["2001:db8::1", "OtherBot/1.0", 2],
  ]);
  const requestsOf = clients.crawlers.map((_, crawler) => store.requestsOf(crawler));
  expect(findScanners(store, requestsOf, () => false)).toEqual(new Map());
});

test("a record gives back its method and size, and a referer that compares with URLs", async () => {
  const { store } = await gathered([
    line("GET /caf%c3%a9?a=1", 200, 10, "-") +
      line("HEAD /", 200, "-", "https://example.com/caf%C3%A9?a=1") +
      line("POST /.env", 404, 0, "https://example.com"),
  ]);
  const { request: requests, method, url, referer } = columnsOf(store, store.requestsOf(0));
  expect([...method]).toEqual([Method.Get, Method.Head, Method.Other]);
  expect([...referer]).toEqual([NO_REFERER, url[0], url[1]]);
  expect(urlHashOf("/café?a=1")).toBe(url[0]);
  expect(Array.from(requests, (one) => [store.size(one), store.isProbe(one)])).toEqual([
    [10, false],
    [Number.NaN, false],
    [0, true],
  ]);
});

test("a slow request that was stamped at its end starts minutes before", async () => {
  const { store } = await gathered([logText([request(0, { duration: 150_000 })], "timed")]);
  const [only] = store.requestsOf(0);
  expect([store.startTime(only), store.loggedTime(only)]).toEqual([CHANGE, CHANGE + 150_000]);
});

test("requests far apart in one part keep their line numbers", async () => {
  const asked = line("GET /", 200, 1, "-");
  const { store } = await gathered([asked + "#\n".repeat(70_000) + asked + asked]);
  expect(Array.from(store.requestsOf(0), (one) => store.lineOf(one))).toEqual([1, 70_002, 70_003]);
});

test("a flood on robots.txt is thinned, and an answer that differs is still noted", async () => {
  const flood = crawl(0, 0.01, 3000, (i) => ({ path: "/robots.txt", userAgent: BROWSER, size: i === 2500 ? 99 : 50 }));
  const { robotsAnswers, totals } = await gathered([logText(flood, "nginx")]);
  expect(robotsAnswers.map(({ size }) => size)).toEqual([...new Array(20).fill(50), 99]);
  expect(totals.unnamed).toBe(3000);
});

test("a path is matched only against its own host's robots.txt", async () => {
  const hosts = ["a.example", "b.example", "c.example"];
  const robotsVersions = hosts.slice(0, 2).map((host) => ({ host, robots: fileWith(NO_PRIVATE) }));
  const requests = hosts.map((host, i) => request(i, { host, path: "/private/" }));
  const { store } = await gathered([logText(requests, "vhost")], { robotsVersions });
  const barringFiles = (one) => store.pathClasses[store.pathClass(one)].map(({ file }) => file);
  expect(Array.from(store.requestsOf(0), barringFiles)).toEqual([[0], [1], []]);
});

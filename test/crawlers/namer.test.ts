import fc from "fast-check";
import { isbot, list } from "isbot";
import { expect, test } from "vitest";
import { place, Region } from "../../src/bytes/window.js";
import { Namer } from "../../src/crawlers/namer.js";
import { ADDRESS_LISTS } from "../../src/crawlers/profile.js";
import { REGISTRY } from "../../src/crawlers/registry.js";
import { BINGBOT, BROWSER, GOOGLEBOT } from "../support/traffic.js";

const namer = new Namer([], ["quietreader"]);
const claimOf = (userAgent) => namer.claimOf(Region.Text, place(Region.Text, userAgent));
const phone = (model) =>
  `Mozilla/5.0 (Linux; Android 11; ${model}) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/120.0.0.0 Mobile Safari/537.36`;

test.each([
  [GOOGLEBOT, "Googlebot"],
  [`${phone("Nexus 5X Build/MMB29P")} (compatible; Googlebot/2.1; +http://www.google.com/bot.html)`, "Googlebot"],
  ["Googlebot-Image/1.0", "Googlebot-Image"],
  [BINGBOT, "bingbot"],
  ["Mozilla/5.0 (compatible; Claude-User/1.0; +Claude-User@anthropic.com)", "Claude-User"],
  ["Mozilla/5.0 (compatible; NewBot/0.1; like Googlebot/2.1; +https://new.example/)", "NewBot"],
  ["Sogou web spider/4.0(+http://www.sogou.com/docs/help/webmasters.htm#07)", "Sogou web spider"],
  ["LwpRobotBot/1.0 (+http://example.com/bot)", "LwpRobotBot"],
  [`${BROWSER} QuietReader/2`, "QuietReader"],
])("%s is one crawler, %s", (userAgent, name) => {
  expect(claimOf(userAgent)).toEqual({ name, perAddress: false });
});

test.each([
  "curl/8.5.0",
  "Wget/1.21.3",
  "python-requests/2.32",
  "Go-http-client/2.0",
  "Scrapy/2.14.2 (+https://scrapy.org)",
])("%s is judged by address", (userAgent) => {
  expect(claimOf(userAgent).perAddress).toBe(true);
});

test.each([
  BROWSER,
  phone("CUBOT X30"),
  phone("Cubot_NOTE_20"),
  phone("KINGKONG 5 Pro Build/CUBOT"),
  phone("QuietReader"),
])("%s is a visitor", (userAgent) => {
  expect(claimOf(userAgent)).toBeNull();
});

test("each registry entry is found by its own text, and its lists exist", () => {
  for (const { name, match, addressLists = [] } of REGISTRY) {
    expect(claimOf(`Mozilla/5.0 (compatible; ${match[0]}1.0)`).name).toBe(name);
    expect(Object.keys(ADDRESS_LISTS)).toEqual(expect.arrayContaining([...addressLists]));
  }
});

test("the index in front of isbot's patterns changes none of its answers", () => {
  const words = list.map(
    (pattern) => pattern.replace(/\(\?<?[!=][^)]*\)+|\\[bdsw]|[\\^$()?:*+[\]]/g, "").split("|")[0],
  );
  const agents = fc.tuple(
    fc.constantFrom("", `${BROWSER} `, phone("Pixel")),
    fc.constantFrom(...words),
    fc.constantFrom("", "/1.0", " x", ";"),
  );
  fc.assert(
    fc.property(agents, (parts) => {
      const userAgent = parts.join("");
      fc.pre(userAgent !== "" && !REGISTRY.some(({ name }) => userAgent.toLowerCase().includes(name.toLowerCase())));
      expect(claimOf(userAgent) !== null).toBe(isbot(userAgent));
    }),
    { numRuns: 3000 },
  );
});

test("a stranger's name holds only plain characters", () =>
  fc.assert(
    fc.property(fc.string({ unit: "binary-ascii" }), fc.string({ unit: "binary-ascii" }), (before, after) => {
      expect(claimOf(`${before}crawler${after}`).name).toMatch(/^[\w .-]{1,60}$/);
    }),
    { numRuns: 500 },
  ));

import { expect, test } from "vitest";
import { render } from "../../src/index.js";
import { hostileReport } from "./hostile.js";

const FORMATS = ["table", "json", "markdown", "html", "junit", "csv"];
const rendered = async (format, explain = false) => render(await hostileReport(), format, { all: true, explain });

test.each([...FORMATS.map((format) => [format, false]), ["table", true], ["markdown", true]])(
  "%s (explain: %s) holds no control code and nothing private",
  async (format, explain) => {
    const text = await rendered(format, explain);
    expect(text).toContain("EvilBot");
    expect(text.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u202e]/u);
    expect(text).not.toMatch(/secret|203\.0\.113\.77/i);
  },
);

test("HTML shows strangers' tags as text", async () => {
  const html = await rendered("html");
  expect(html).toContain("&lt;script&gt;alert(1)");
  expect(html).not.toMatch(/<script|<img|href="javascript/);
});

test.each([false, true])("Markdown (explain: %s) gains no tag, link or table cell", async (explain) => {
  const markdown = await rendered("markdown", explain);
  expect(markdown).toContain("&lt;script&gt;");
  expect(markdown.replace(/```text\n.*?```/gs, "")).not.toMatch(/<script|<img|\]\(javascript/);
  for (const table of markdown.match(/(?:^\|.*\n)+/gm)) {
    expect(
      new Set(
        table
          .trim()
          .split("\n")
          .map((row) => row.split(/(?<!\\)\|/).length),
      ).size,
    ).toBe(1);
  }
});

test("JUnit holds only its own tags", async () => {
  const report = await hostileReport();
  report.crawlers[0].crawlDelay.why = report.crawlers[0].userAgents[0];
  const tags = (await render(report, "junit")).match(/(?<=<)[^/?][\w-]*/g);
  expect(new Set(tags)).toEqual(new Set(["testsuites", "testsuite", "testcase", "failure", "skipped", "system-out"]));
});

test("CSV starts no formula, whether a spreadsheet splits at commas or semicolons", async () => {
  const csv = await rendered("csv");
  expect(csv).toContain("'=EvilBot");
  expect(csv).not.toMatch(/(?:^|[,;])"*[=+@]/m);
});

test("JSON keeps the user agent whole", async () => {
  expect(JSON.parse(await rendered("json")).crawlers[0].userAgents[0]).toContain('"\x1b[2J\x07\r\n\x9b\u202e');
});

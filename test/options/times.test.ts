import { expect, test, vi } from "vitest";
import { WRITERS } from "../../bench/log-lines.js";
import { analyze } from "../../src/index.js";
import { parseDuration, parseTime } from "../../src/options/times.js";
import { CHANGE, request, streamOf } from "../support/traffic.js";

test.each([
  ["2025-03-10T10:00:00Z", "10:00"],
  ["2025-03-10 10:00 -0100", "11:00"],
  ["[10/Mar/2025:10:00:00 +0100]", "09:00"],
  ["1741600800", "10:00"],
  ["2025-03-10 10:00", "04:30"],
  ["10/Mar/2025:10:00:00", "04:30"],
])("in a log written at UTC+05:30, %s is %s UTC", async (changedAt, clock) => {
  const report = await analyze({ logs: [streamOf(WRITERS.nginx(request(0), 330))], changedAt });
  expect(report.changedAt).toBe(`2025-03-10T${clock}:00.000Z`);
});

test("a time ago counts from the clock", ({ onTestFinished }) => {
  vi.setSystemTime(CHANGE);
  onTestFinished(() => void vi.useRealTimers());
  expect(new Date(parseTime("3h ago", "--since").time).toISOString()).toBe("2025-03-10T07:00:00.000Z");
});

test.each(["yesterday-ish", "01/02/2025", "2025-02-31", "3 ago", ""])("%j is not guessed at", (text) => {
  expect(() => parseTime(text, "--since")).toThrow(/^--since .* is not a time/);
});

test("durations need a unit", () => {
  expect(["90s", "3m", "1h30m", "2 days", "0"].map((text) => parseDuration(text, "--grace") / 1000)).toEqual([
    90, 180, 5400, 172_800, 0,
  ]);
  expect(() => parseDuration("90", "--grace")).toThrow("give a number with its unit");
});

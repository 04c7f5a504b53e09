import fc from "fast-check";
import { expect, test } from "vitest";
import { ByteTable, keyText } from "../../src/bytes/byte-table.js";
import { hashBytes, place, Region } from "../../src/bytes/window.js";
import { sortByKey } from "../../src/common/sort.js";
import { TargetReader, TargetWriter } from "../../src/store/targets.js";

test("sortByKey is a stable sort", () =>
  fc.assert(
    fc.property(fc.array(fc.nat(50), { maxLength: 400, size: "max" }), (values) => {
      const items = Uint32Array.from(values.keys());
      sortByKey(Float64Array.from(values), items);
      expect([...items]).toEqual([...values.keys()].sort((a, b) => values[a] - values[b]));
    }),
  ));

test("a ByteTable numbers keys as a list of distinct strings would", () =>
  fc.assert(
    fc.property(
      fc.array(fc.string({ unit: fc.constantFrom("a", "\0", "\xff", "12345678") }), { maxLength: 600, size: "max" }),
      (keys) => {
        const table = new ByteTable();
        const distinct = [...new Set(keys)];
        expect(keys.map((key) => table.intern(Region.Text, place(Region.Text, key)))).toEqual(
          keys.map((key) => distinct.indexOf(key)),
        );
        expect(distinct.map((_, id) => keyText(table.toKeys(), id))).toEqual(distinct);
      },
    ),
    { numRuns: 40 },
  ));

test("targets that differ only in length hash apart, since a retry is known by its hash", () => {
  const hashes = Array.from({ length: 40 }, (_, i) =>
    hashBytes(Region.Text, place(Region.Text, `/${"1".repeat(i)}`), 0),
  );
  expect(new Set(hashes).size).toBe(40);
});

test("targets come back as they were, and one that comes again soon is kept once", () => {
  const writer = new TargetWriter();
  const targetOf = (request) => `/${request >> 1}/`.padEnd((request >> 1) % 250, "x");
  const numbers = Array.from({ length: 60_000 }, (_, request) =>
    writer.numberOf(Region.Text, place(Region.Text, targetOf(request))),
  );
  const targets = writer.finish();
  expect(targets.hashes.length).toBeLessThan(30_100);
  const reader = new TargetReader([new TargetWriter().finish(), targets]);
  fc.assert(
    fc.property(fc.array(fc.nat(59_999)), (requests) => {
      const found = reader.textsOf(Int32Array.from(requests, (request) => numbers[request]));
      expect(requests.map((request) => found.get(numbers[request]))).toEqual(requests.map(targetOf));
    }),
  );
});

import { isIPv4 } from "node:net";
import fc from "fast-check";
import { expect, test } from "vitest";
import { place, Region } from "../../src/bytes/window.js";
import { ipv4At, ipv4Text, NOT_IPV4 } from "../../src/ingest/tables/address-text.js";
import { Addresses } from "../../src/ingest/tables/addresses.js";
import { CountedTexts } from "../../src/ingest/tables/counted-texts.js";
import { TupleTable } from "../../src/ingest/tables/tuple-table.js";
import { keepBusiest } from "../../src/store/long-tail.js";

test("a TupleTable numbers tuples as a list of distinct ones would", () =>
  fc.assert(
    fc.property(
      fc.array(fc.tuple(fc.integer({ min: -9, max: 9 }), fc.nat(20)), { maxLength: 1200, size: "max" }),
      (tuples) => {
        const table = new TupleTable(2);
        const distinct = [...new Set(tuples.map(String))];
        const numbers = tuples.map((tuple) => {
          table.key.set(tuple);
          return table.intern();
        });
        expect(numbers).toEqual(tuples.map((tuple) => distinct.indexOf(String(tuple))));
        expect([...new TupleTable(2).numbersOf(Int32Array.from(tuples.flat()))]).toEqual(numbers);
        expect(Array.from(table.column(1), String)).toEqual(distinct.map((tuple) => tuple.split(",")[1]));
        table.key.set([10, 0]);
        expect(table.find()).toBe(-1);
        table.key.set(tuples[0] ?? [10, 0]);
        expect(table.find()).toBe(numbers[0] ?? -1);
        expect(table.toArray().join()).toBe(distinct.join());
      },
    ),
  ));

test("only an IPv4 address is read as one, and it is written back as it was", () => {
  const octet = fc.oneof({ weight: 5, arbitrary: fc.nat(300).map(String) }, fc.constantFrom("", "x", "01", "1000"));
  fc.assert(
    fc.property(fc.array(octet, { minLength: 3, maxLength: 5 }), (octets) => {
      const text = octets.join(".");
      const address = ipv4At(Region.Text, place(Region.Text, `${text}1.1`) - "1.1".length);
      expect(address === NOT_IPV4 ? null : ipv4Text(address)).toBe(isIPv4(text) ? text : null);
    }),
    { numRuns: 1000 },
  );
});

test("the busiest texts are the same however threads shared the lines, and no request is lost", () =>
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(30), fc.nat(2)), { maxLength: 200, size: "max" }), (lines) => {
      const keptOn = (threadCount) => {
        const threads = Array.from({ length: threadCount }, () => new CountedTexts());
        for (const [text, lot] of lines) {
          const thread = threads[lot % threadCount];
          thread.count(thread.numberOf(`t${text}`));
        }
        const { texts, requests, tail } = keepBusiest(
          threads.map((thread) => thread.finish()),
          10,
        );
        expect(texts.length).toBeLessThanOrEqual(10);
        expect(requests.reduce((a, b) => a + b, tail.requests)).toBe(lines.length);
        return new Map(texts.map((text, i) => [text, requests[i]]));
      };
      expect(keptOn(3)).toEqual(keptOn(1));
    }),
  ));

test("an address has one number however it is spelled, in any thread's table, and comes back in its shortest form", () => {
  const given = [
    "192.0.2.1",
    "2001:db8::1",
    "2001:0db8:0:0::0001",
    "2001:db8:1::",
    "192.0.2.x",
    "ffff:ffff::c000:201",
    "",
  ];
  const [own, all] = [new Addresses(), new Addresses()];
  all.numberOf("crawl.example");
  const local = given.map((text) => own.numberOf(text));
  const shared = all.addAll(own.toList());
  expect(local.map((number) => all.textOf(shared[number]))).toEqual(given.with(2, "2001:db8::1"));
  expect(all.size).toBe(given.length);
  const networks = local.map((number) => all.networkOf(shared[number]));
  expect(networks.map((network) => networks.indexOf(network))).toEqual([0, 1, 1, 1, 4, 5, 6]);
});

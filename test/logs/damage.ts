import { HEADERS, WRITERS } from "../../bench/log-lines.js";
import { crawl } from "../support/traffic.js";

const SIGNS = Buffer.from(' "\\[]{}:,/-#%*$\t\r019\xff', "latin1");

/** The bytes with a few random edits, none of which adds a line end or a NUL. */
export function damaged(original, dice) {
  const bytes = [...original];
  for (let edits = dice.whole(0, 4); edits > 0; edits--) {
    const at = dice.whole(0, bytes.length);
    const inserted = dice.pick([
      [],
      [dice.pick(SIGNS)],
      [dice.whole(11, 255)],
      bytes.slice(at, at + 30).filter((byte) => byte !== 10),
    ]);
    bytes.splice(at, dice.pick([0, 0, 1, 1, 5, 1000]), ...inserted);
  }
  return Buffer.from(bytes);
}

/** Lines in every format, most of them damaged. */
export function damagedLines(count, dice) {
  const requests = crawl(1, 1, 20, (i) => ({
    status: i % 3 ? 200 : 429,
    retryAfter: "9",
    path: i % 7 ? `/private/${i}?a=b` : "/robots.txt",
  }));
  const formats = Object.keys(WRITERS);
  const lines = [];
  while (lines.length < count) {
    const format = dice.pick(formats);
    const texts = [
      ...(HEADERS[format] ? [HEADERS[format].trim()] : []),
      ...requests.map((request) => WRITERS[format](request)),
    ];
    lines.push(...texts.map((text) => damaged(Buffer.from(text), dice)));
  }
  return lines.slice(0, count);
}

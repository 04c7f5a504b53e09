import { Ascii, Chunk, copyBytes, equalBytes, findByte } from "../bytes/chunk.js";
import { LIMITS } from "../limits.js";
import { type Entry, Field } from "../logs/entry.js";
import { unescapeTarget } from "../logs/escapes.js";
import { decodeUnreserved, encodePath } from "../robots/encoding.js";
import { Kind } from "./records.js";

const ROBOTS_PATH = Chunk.of("/robots.txt");
const MAX_EXTENSION = 5;

/** Packs an extension into an integer, last letter first, so that it is looked up without making a string. */
function extensionCode(extension: string): number {
  return [...extension].reduceRight((code, letter) => (code << 6) | letterCode(letter.charCodeAt(0)), 0);
}

function letterCode(byte: number): number {
  return byte >= 0x40 ? byte & 0x1f : byte & 0x3f;
}

const KIND_OF_EXTENSION = new Map<number, Kind>([
  ..."js mjs css map wasm woff woff2 ttf otf eot"
    .split(" ")
    .map((name): [number, Kind] => [extensionCode(name), Kind.Support]),
  ..."png jpg jpeg gif webp avif svg ico bmp"
    .split(" ")
    .map((name): [number, Kind] => [extensionCode(name), Kind.Image]),
]);

/** 1 for each byte that a scan has to stop at. */
const SPECIAL = Uint8Array.from({ length: 256 }, (_, byte) => Number(/[^!-~]|[?%#\\]/.test(String.fromCharCode(byte))));
/** 1 for each pair of bytes after a percent sign that is already in the form that every reading compares. */
const SETTLED_ESCAPE = new Uint8Array(1 << 16);
for (let byte = 0; byte < 256; byte++) {
  const written = `%${byte.toString(16).padStart(2, "0").toUpperCase()}`;
  if (decodeUnreserved(written) === written) SETTLED_ESCAPE[(written.charCodeAt(1) << 8) | written.charCodeAt(2)] = 1;
}

/** Whether a target is /robots.txt, with or without a query. */
export function isRobotsTarget(view: DataView, start: number, end: number): boolean {
  const pathEnd = start + ROBOTS_PATH.capacity;
  if (end !== pathEnd && (end < pathEnd || view.getUint8(pathEnd) !== Ascii.Question)) return false;
  return equalBytes(view, start, ROBOTS_PATH.view, 0, ROBOTS_PATH.capacity);
}

/** The path and query of the request at hand, encoded as robots.txt rules are. Most need no copy. */
export class Target {
  private readonly scratch = new Chunk(LIMITS.lineBytes + 1);
  view: DataView = this.scratch.view;
  start = 0;
  end = 0;
  /** The target with `%7E` read as `~`, when that makes a difference. */
  decoded: Chunk | null = null;
  private pathEnd = 0;

  load(entry: Entry): void {
    this.view = entry.chunk.view;
    this.start = entry.start(Field.Target);
    this.end = entry.end(Field.Target);
    this.decoded = null;
    let { chunk } = entry;
    if (entry.hasValue(Field.Query) && this.appendQuery(entry)) chunk = this.scratch;
    if (!this.scan(entry.escaping === "percent"))
      this.rewrite(unescapeTarget(chunk.latin1(this.start, this.end), entry.escaping));
  }

  get kind(): Kind {
    const { view, start, pathEnd } = this;
    if (isRobotsTarget(view, start, this.end)) return Kind.Robots;
    let code = 0;
    for (let at = pathEnd - 1; at > start && at >= pathEnd - 1 - MAX_EXTENSION; at--) {
      const byte = view.getUint8(at);
      if (byte === Ascii.Dot) return KIND_OF_EXTENSION.get(code) ?? Kind.Page;
      code = ((code << 6) | letterCode(byte)) & 0x3fffffff;
    }
    return Kind.Page;
  }

  private appendQuery(entry: Entry): boolean {
    const { view, start, end, scratch } = this;
    if (findByte(view, Ascii.Question, start, end) < end) return false;
    const query = entry.start(Field.Query) + Number(view.getUint8(entry.start(Field.Query)) === Ascii.Question);
    copyBytes(view, start, end, scratch.view, 0);
    scratch.view.setUint8(end - start, Ascii.Question);
    copyBytes(view, query, entry.end(Field.Query), scratch.view, end - start + 1);
    this.use(end - start + 1 + entry.end(Field.Query) - query);
    return true;
  }

  /** Finds where the path ends. False if the target needs rewriting. */
  private scan(isEncodedTwice: boolean): boolean {
    const { view, start, end } = this;
    this.pathEnd = end;
    for (let at = start; at < end; at++) {
      const byte = view.getUint8(at);
      if (SPECIAL[byte] === 0) continue;
      if (byte === Ascii.Question) this.pathEnd = Math.min(this.pathEnd, at);
      else if (byte !== Ascii.Percent || isEncodedTwice || SETTLED_ESCAPE[view.getUint16(at + 1)] === 0) return false;
    }
    return start < end && view.getUint8(start) === Ascii.Slash;
  }

  private rewrite(sent: string): void {
    const encoded = encodePath((sent.startsWith("/") ? sent : `/${sent}`).split("#", 1)[0]);
    const decoded = decodeUnreserved(encoded);
    this.use(this.scratch.write(encoded));
    this.pathEnd = findByte(this.view, Ascii.Question, 0, this.end);
    this.decoded = decoded === encoded ? null : Chunk.of(decoded);
  }

  private use(length: number): void {
    this.view = this.scratch.view;
    this.start = 0;
    this.end = length;
  }
}

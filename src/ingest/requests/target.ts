import { Ascii } from "../../bytes/ascii.js";
import { Literal } from "../../bytes/literal.js";
import { byteAt, findByte, place, Region, setWord, textAt, wordAt } from "../../bytes/window.js";
import type { Batch } from "../../logs/parse/batch.js";
import { unescapeTarget } from "../../logs/parse/escapes.js";
import { type Escaping, Field } from "../../logs/parse/fields.js";
import { authorityEnd, authorityStart } from "../../logs/parse/request-line.js";
import { decodeUnreserved, encodePath } from "../../robots/encoding.js";
import { NO_REFERER, PathKind } from "../../store/request.js";
import { targetHash } from "../../store/targets.js";

const ROBOTS_PATH = new Literal("/robots.txt");
const MAX_EXTENSION = 5;

/** Packs an extension into an integer, last letter first, so that it is looked up without making a string. */
function extensionCode(extension: string): number {
  return [...extension].reduceRight((code, letter) => (code << 6) | letterCode(letter.charCodeAt(0)), 0);
}

function letterCode(byte: number): number {
  return byte >= 0x40 ? byte & 0x1f : byte & 0x3f;
}

const KIND_OF_EXTENSION = new Map<number, PathKind>([
  ..."js mjs css map wasm woff woff2 ttf otf eot"
    .split(" ")
    .map((name): [number, PathKind] => [extensionCode(name), PathKind.Support]),
  ..."png jpg jpeg gif webp avif svg ico bmp"
    .split(" ")
    .map((name): [number, PathKind] => [extensionCode(name), PathKind.Image]),
]);

/** 1 for each byte that does not stand for itself. */
const SPECIAL = Uint8Array.from({ length: 256 }, (_, byte) => Number(/[^!-~]|[%#\\]/.test(String.fromCharCode(byte))));
/** 1 for each pair of bytes after a percent sign that is already in the form that every reading compares. */
const SETTLED_ESCAPE = new Uint8Array(1 << 16);
for (let byte = 0; byte < 256; byte++) {
  const written = `%${byte.toString(16).padStart(2, "0").toUpperCase()}`;
  if (decodeUnreserved(written) === written) SETTLED_ESCAPE[written.charCodeAt(1) | (written.charCodeAt(2) << 8)] = 1;
}

/** Whether a logged target is already encoded as robots.txt rules are. */
function isPlain(start: number, end: number, isEncodedTwice: boolean): boolean {
  for (let at = start; at < end; at++) {
    if (SPECIAL[byteAt(at)] === 0) continue;
    if (byteAt(at) !== Ascii.Percent || isEncodedTwice || SETTLED_ESCAPE[wordAt(at + 1) & 0xffff] === 0) return false;
  }
  return true;
}

/** Gives the end of the copy. */
export function copyBytes(start: number, end: number, to: number): number {
  for (let at = 0; at < end - start; at += 4) setWord(to + at, wordAt(start + at));
  return to + end - start;
}

/** Whether a target is /robots.txt, with or without a query. */
export function isRobotsTarget(logged: number, end: number): boolean {
  // Some JSON writers put a backslash before every slash.
  const start = byteAt(logged) === Ascii.Backslash ? logged + 1 : logged;
  const pathEnd = start + ROBOTS_PATH.length;
  return ROBOTS_PATH.isAt(start, end) && (end === pathEnd || byteAt(pathEnd) === Ascii.Question);
}

export function kindOfTarget(start: number, end: number): PathKind {
  if (isRobotsTarget(start, end)) return PathKind.Robots;
  const pathEnd = findByte(Ascii.Question, start, end);
  let code = 0;
  for (let at = pathEnd - 1; at > start && at >= pathEnd - 1 - MAX_EXTENSION; at--) {
    const byte = byteAt(at);
    if (byte === Ascii.Dot) return KIND_OF_EXTENSION.get(code) ?? PathKind.Page;
    code = ((code << 6) | letterCode(byte)) & 0x3fffffff;
  }
  return PathKind.Page;
}

/** The hash that a request for this path and query is kept with. */
export function urlHashOf(target: string): number {
  return targetHash(Region.Target, place(Region.Target, encodePath(Buffer.from(target).toString("latin1"))));
}

/** Where in the window the path and query at hand lie, encoded as robots.txt rules are. Most need no copy. */
export class RequestTarget {
  start = 0;
  end = 0;
  /** Where the target with `%7E` read as `~` ends in its own region; 0 when that makes no difference. */
  decodedEnd = 0;

  load(batch: Batch, row: number): void {
    this.start = batch.start(row, Field.Target);
    this.end = batch.end(row, Field.Target);
    this.decodedEnd = 0;
    if (batch.hasValue(row, Field.Query)) this.appendQuery(batch, row);
    this.normalise(batch.dialect[row].escaping);
  }

  /** The hash that a request for the referer is kept with. It replaces the target at hand. */
  refererHash(batch: Batch, row: number): number {
    if (!batch.hasValue(row, Field.Referer)) return NO_REFERER;
    this.end = batch.end(row, Field.Referer);
    const authority = authorityStart(batch.start(row, Field.Referer), this.end);
    if (authority < 0) return NO_REFERER;
    this.start = authorityEnd(authority, this.end);
    this.normalise(batch.dialect[row].escaping);
    return targetHash(this.start, this.end);
  }

  private normalise(escaping: Escaping): void {
    const { start, end } = this;
    if (start === end || byteAt(start) !== Ascii.Slash || !isPlain(start, end, escaping === "percent"))
      this.rewrite(escaping);
  }

  private appendQuery(batch: Batch, row: number): void {
    if (findByte(Ascii.Question, this.start, this.end) < this.end) return;
    const query = batch.start(row, Field.Query) + Number(byteAt(batch.start(row, Field.Query)) === Ascii.Question);
    const pathEnd = copyBytes(this.start, this.end, Region.Target);
    setWord(pathEnd, Ascii.Question);
    this.start = Region.Target;
    this.end = copyBytes(query, batch.end(row, Field.Query), pathEnd + 1);
  }

  private rewrite(escaping: Escaping): void {
    const sent = unescapeTarget(textAt(this.start, this.end), escaping);
    const encoded = encodePath((sent.startsWith("/") ? sent : `/${sent}`).split("#", 1)[0]);
    const decoded = decodeUnreserved(encoded);
    this.start = Region.Target;
    this.end = place(Region.Target, encoded);
    this.decodedEnd = decoded === encoded ? 0 : place(Region.DecodedTarget, decoded);
  }
}

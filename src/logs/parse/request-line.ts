import { Ascii } from "../../bytes/ascii.js";
import { wordOf } from "../../bytes/literal.js";
import { byteAt, findByte, textAt, wordAt } from "../../bytes/window.js";
import { type Batch, Method, RowFlag } from "./batch.js";
import { Field } from "./fields.js";

const GET = wordOf("GET ");
const HEAD = wordOf("HEAD");
const HTTP = wordOf("HTTP");
const PROTOCOL_LENGTH = 9;
const LOWER_CASE = 0x20202020;
const MAX_METHOD_LENGTH = 20;
/** What nginx writes for `$host$request_uri`. */
const HOST_AND_PATH = /^[\w-]+\.[\w.:-]+\\?\//;

function isMethod(start: number, end: number): boolean {
  for (let at = start; at < end; at++) {
    if ((byteAt(at) - "A".charCodeAt(0)) >>> 0 >= 26 && byteAt(at) !== Ascii.Dash) return false;
  }
  return end > start;
}

function isProtocolAt(at: number, start: number): boolean {
  return at >= start && byteAt(at) === Ascii.Space && wordAt(at + 1) === HTTP;
}

function protocolStart(start: number, end: number): number {
  if (isProtocolAt(end - PROTOCOL_LENGTH, start)) return end - PROTOCOL_LENGTH;
  for (let at = end - " HTTP/2".length; at >= end - " HTTP\\/1.1".length; at--) {
    if (isProtocolAt(at, start)) return at;
  }
  return end;
}

/** Sets the method and target from the request line, which has the target exactly as it was sent. */
function splitRequestLine(batch: Batch, row: number): boolean {
  const start = batch.start(row, Field.Request);
  const end = batch.end(row, Field.Request);
  let space = start + 3;
  if (wordAt(start) !== GET || space >= end) {
    space = findByte(Ascii.Space, start, end);
    if (space === end || space - start > MAX_METHOD_LENGTH || !isMethod(start, space)) return false;
  }
  batch.set(row, Field.Method, start, space);
  batch.set(row, Field.Target, space + 1, protocolStart(space + 1, end));
  batch.fields[row] &= ~(1 << Field.Query);
  return true;
}

function methodOf(batch: Batch, row: number): Method {
  if (!batch.hasValue(row, Field.Method)) return Method.Get;
  const length = batch.end(row, Field.Method) - batch.start(row, Field.Method);
  const word = wordAt(batch.start(row, Field.Method)) | LOWER_CASE;
  if (length === 3 && (word ^ (GET | LOWER_CASE)) << 8 === 0) return Method.Get;
  return length === 4 && word === (HEAD | LOWER_CASE) ? Method.Head : Method.Other;
}

/** Where the authority of an http or https URL begins, or -1 if the text is no such URL. */
export function authorityStart(start: number, end: number): number {
  if (end - start < "http://".length || (wordAt(start) | LOWER_CASE) !== (HTTP | LOWER_CASE)) return -1;
  const slash = findByte(Ascii.Slash, start, Math.min(end, start + "https://".length));
  // nginx's JSON escaping leaves slashes alone, but other writers put a backslash in front of each.
  const second = byteAt(slash + 1) === Ascii.Backslash ? slash + 2 : slash + 1;
  return second < end && byteAt(second) === Ascii.Slash ? second + 1 : -1;
}

export function authorityEnd(start: number, end: number): number {
  const stop = findByte(Ascii.Question, start, findByte(Ascii.Slash, start, end));
  return stop > start && byteAt(stop - 1) === Ascii.Backslash ? stop - 1 : stop;
}

function splitUrl(batch: Batch, row: number, hostField: Field, start: number, end: number): void {
  const path = authorityEnd(start, end);
  batch.set(row, hostField, start, path);
  batch.set(row, Field.Target, path, end);
}

/** Sets the method, and the path and query asked for. False for a line with none, such as a connection that timed out. */
export function locateTarget(batch: Batch, row: number): boolean {
  const { logsUrl, logsRewrittenPath, omitsSlash } = batch.dialect[row];
  if (batch.has(row, Field.Url))
    splitUrl(batch, row, Field.Host, batch.start(row, Field.Url), batch.end(row, Field.Url));
  const isSplit = batch.has(row, Field.Request) && splitRequestLine(batch, row);
  // Some JSON formats call the bare path "request".
  const isBarePath =
    !isSplit && batch.has(row, Field.Request) && byteAt(batch.start(row, Field.Request)) === Ascii.Slash;
  if (isBarePath || !batch.has(row, Field.Target))
    batch.set(row, Field.Target, batch.start(row, Field.Request), batch.end(row, Field.Request));
  batch.method[row] = methodOf(batch, row);
  const start = batch.start(row, Field.Target);
  const end = batch.end(row, Field.Target);
  // Only the target as sent holds its query.
  if (logsRewrittenPath && !isSplit && findByte(Ascii.Question, start, end) === end)
    batch.flags[row] |= RowFlag.Rewritten;
  if (start >= end) return false;
  const first = byteAt(start);
  if (first === Ascii.Slash || (first === Ascii.Backslash && byteAt(start + 1) === Ascii.Slash)) return true;
  // A URL in a field of its own was put together by the server.
  const isServers = logsUrl || !isSplit;
  let authority = authorityStart(start, end);
  if (authority < 0 && isServers && !omitsSlash && HOST_AND_PATH.test(textAt(start, end))) authority = start;
  const isTrusted = isServers && !batch.hasValue(row, Field.Host);
  if (authority >= 0) splitUrl(batch, row, isTrusted ? Field.Host : Field.TargetHost, authority, end);
  return authority >= 0 || omitsSlash;
}

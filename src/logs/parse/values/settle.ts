import { Ascii } from "../../../bytes/ascii.js";
import { ByteCache } from "../../../bytes/byte-cache.js";
import { Literal } from "../../../bytes/literal.js";
import { numberAt } from "../../../bytes/numbers.js";
import { byteAt, findByte, textAt, wordAt } from "../../../bytes/window.js";
import type { Batch } from "../batch.js";
import { bitsOf, Field, TARGET_FIELDS } from "../fields.js";
import { skipSpaces } from "../layout/value-ends.js";
import { locateTarget } from "../request-line.js";
import { typeAt, ValueType } from "../shape/value-types.js";
import { unescapeHashesAt } from "../wrappers/unescape-in-place.js";
import { readCaptures } from "./captures.js";

export enum Outcome {
  Request,
  /** A connection that never asked for a path. */
  NoRequest,
  /** A header, or one of the server's own messages. */
  Other,
  /** A collector's record with a line inside. */
  Wrapper,
  /** A record that only holds several others. */
  Envelope,
  NoAgent,
  TooLong,
  CutShort,
  Unknown,
}

const TIME_FIELDS = bitsOf(Field.Time, Field.Date);
const ADDED_BY_AZURE = new Literal("X-ARR-");

/** The marks of a line that is not the client's request, but comes with it. */
const REPEATS = [
  // Caddy's other loggers repeat a request that its access logger writes too.
  { field: Field.Logger, pattern: /^http\.(?!log\.access)/ },
  // Any ClientRequestSource, WorkerSubrequest or ParentRayID but a client's.
  { field: Field.Requester, pattern: /^(?!(?:eyeball|orangeToOrange|unknown|false|0*)$)/i },
  { field: Field.AtEdge, pattern: /^false$/ },
].map(({ field, pattern }) => ({ field, marks: new ByteCache((start, end) => pattern.test(textAt(start, end))) }));
const REPEAT_FIELDS = bitsOf(...REPEATS.map(({ field }) => field));

function readStatus(batch: Batch, row: number): boolean {
  const start = batch.start(row, Field.Status);
  const digits = (wordAt(start) ^ 0x303030) & 0xffffff;
  // Adding 6 to a byte over 9 carries into its high half.
  if (batch.end(row, Field.Status) - start !== 3 || ((digits | (digits + 0x060606)) & 0xf0f0f0) !== 0)
    return readOddStatus(batch, row);
  batch.status[row] = (digits & 0xff) * 100 + ((digits >> 8) & 0xff) * 10 + (digits >> 16);
  return true;
}

/** No status at all is written as 0, "-" or -1, and exports write 200.0. */
function readOddStatus(batch: Batch, row: number): boolean {
  const isAnswered = batch.hasValue(row, Field.Status) && batch.raw(row, Field.Status) !== "-1";
  const status = isAnswered ? numberAt(batch.start(row, Field.Status), batch.end(row, Field.Status)) : 0;
  batch.status[row] = status;
  return status === 0 || (Number.isInteger(status) && status >= 100 && status <= 999);
}

/** Reads the status and the target of a row whose spans are set, and says what its line was. */
export function settle(batch: Batch, row: number): Outcome {
  batch.flags[row] = 0;
  const fields = batch.fields[row];
  const isComplete = fields & TIME_FIELDS && fields & TARGET_FIELDS && batch.has(row, Field.Status);
  if (isRepeat(batch, row)) return Outcome.Other;
  if (!isComplete || !readStatus(batch, row))
    return batch.has(row, Field.Wrapped) && !batch.hasValue(row, Field.Agent)
      ? Outcome.Wrapper
      : outcomeOfUnread(batch, row);
  if (batch.has(row, Field.Captures)) readCaptures(batch, row);
  const isRequest = locateTarget(batch, row);
  if (batch.dialect[row].escapesWithHash) {
    const start = batch.start(row, Field.Target);
    batch.set(row, Field.Target, start, unescapeHashesAt(start, batch.end(row, Field.Target)));
  }
  if (batch.has(row, Field.Query)) dropAddedQuery(batch, row);
  if (!batch.has(row, Field.Address)) findAddress(batch, row);
  if (!batch.has(row, Field.Agent)) return isRequest ? Outcome.NoAgent : Outcome.NoRequest;
  return isRequest ? Outcome.Request : Outcome.NoRequest;
}

/** A record with a level is one of the server's own messages, unless it shows signs of a request that we cannot read. */
export function outcomeOfUnread(batch: Batch, row: number): Outcome {
  const hasSigns =
    batch.hasValue(row, Field.Agent) || (batch.fields[row] & TARGET_FIELDS && batch.has(row, Field.Status));
  return batch.has(row, Field.Logger) && !hasSigns ? Outcome.Other : Outcome.Unknown;
}

function isRepeat(batch: Batch, row: number): boolean {
  if ((batch.fields[row] & REPEAT_FIELDS) === 0) return false;
  for (const { field, marks } of REPEATS)
    if (batch.has(row, field) && marks.get(batch.start(row, field), batch.end(row, field))) return true;
  return false;
}

/** Azure's front end appends parameters of its own, which the client never sent. */
function dropAddedQuery(batch: Batch, row: number): void {
  const start = batch.start(row, Field.Query);
  const end = batch.end(row, Field.Query);
  for (let at = start; at < end; at = findByte(Ascii.Ampersand, at, end) + 1) {
    if (!ADDED_BY_AZURE.isAt(at, end)) continue;
    batch.set(row, Field.Query, start, Math.max(start, at - 1));
    return;
  }
}

/** Envoy logs only the forwarded list, whose last entry is the nearest hop. LTSV and Fluentd call the client `host`. */
function findAddress(batch: Batch, row: number): void {
  const end = batch.end(row, Field.Forwarded);
  if (
    batch.has(row, Field.Host) &&
    typeAt(batch.start(row, Field.Host), batch.end(row, Field.Host)) === ValueType.BareAddress &&
    !batch.has(row, Field.Forwarded)
  ) {
    batch.set(row, Field.Address, batch.start(row, Field.Host), batch.end(row, Field.Host));
    batch.fields[row] &= ~(1 << Field.Host);
  } else if (batch.hasValue(row, Field.Forwarded)) {
    let start = end;
    while (start > batch.start(row, Field.Forwarded) && byteAt(start - 1) !== Ascii.Comma) start--;
    batch.set(row, Field.Address, skipSpaces(start, end), end);
  }
}

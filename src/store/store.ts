import type { ThreadResult } from "../ingest/thread-result.js";
import { Stamp } from "../logs/parse/fields.js";
import type { Clients } from "./clients.js";
import { type Origin, originsOf } from "./origins.js";
import type { PlacedPart } from "./parts.js";
import { mergePathClasses } from "./path-classes.js";
import {
  BLOCK_SHIFT,
  ClientTrait,
  durationAt,
  encodeOutcome,
  kindIn,
  Mark,
  methodIn,
  offsetOf,
  pathClassIn,
  placeInBlock,
  startTimeAt,
  statusIn,
  Word,
} from "./records.js";
import { type Barring, type Method, NONE, type PathKind } from "./request.js";
import { RunIndex } from "./runs.js";
import { valueAt } from "./sparse.js";
import { TargetReader } from "./targets.js";

/** A request's path and query: percent-encoded, and cut if very long. */
export type TargetOf = (request: number) => string;

/** Turns a thread's own numbers for clients, targets and path classes into those that all threads share. */
function renumber(
  records: Int32Array,
  clients: Int32Array,
  targetBase: number,
  pathClasses: Int32Array,
  requestsOfClient: Uint32Array,
): void {
  for (let at = 0; at < records.length; at += Word.Count) {
    const outcome = records[at + Word.Outcome];
    records[at + Word.Outcome] = encodeOutcome(statusIn(outcome), kindIn(outcome), pathClasses[pathClassIn(outcome)]);
    records[at + Word.Client] = clients[records[at + Word.Client]];
    records[at + Word.Target] += targetBase;
    requestsOfClient[records[at + Word.Client]]++;
  }
}

/** Every named request that was read. A request's number is its block's, then its place in that block. */
export class RequestStore {
  readonly blocks: Int32Array[];
  readonly targets: TargetReader;
  readonly pathClasses: Barring[][];
  hasDuplicates = false;
  private readonly origins: Origin[];
  private readonly runs: RunIndex;
  private readonly largeSizes: number[][];

  /** @param crawlerOfClaim For each thread. */
  constructor(
    threads: readonly ThreadResult[],
    sources: readonly PlacedPart[][],
    crawlerOfClaim: readonly Int32Array[],
    readonly clients: Clients,
  ) {
    this.origins = originsOf(sources);
    this.blocks = this.origins.map(({ records }) => records);
    const { classes, numbers } = mergePathClasses(threads.map(({ pathClasses }) => pathClasses));
    this.pathClasses = classes;
    this.targets = new TargetReader(threads.map(({ targets }) => targets));
    for (const { records, thread } of this.origins)
      renumber(records, clients.numbers[thread], this.targets.bases[thread], numbers[thread], clients.requests);
    this.runs = new RunIndex(this.origins, crawlerOfClaim, clients.crawlers.length);
    this.largeSizes = threads.map(({ largeSizes }) => largeSizes);
  }

  /** A crawler's requests without the duplicates, nearly in order of time. */
  requestsOf(crawler: number): Uint32Array {
    const requests = this.runs.requestsOf(crawler);
    if (!this.hasDuplicates) return requests;
    let kept = 0;
    for (let i = 0; i < requests.length; i++)
      if ((this.word(requests[i], Word.MinuteAndMarks) & Mark.Duplicate) === 0) requests[kept++] = requests[i];
    return requests.subarray(0, kept);
  }

  /** The last step of building. */
  markDuplicate(request: number): void {
    this.hasDuplicates = true;
    this.blockOf(request)[offsetOf(request) + Word.MinuteAndMarks] |= Mark.Duplicate;
  }

  client(request: number): number {
    return this.word(request, Word.Client);
  }

  status(request: number): number {
    return statusIn(this.word(request, Word.Outcome));
  }

  kind(request: number): PathKind {
    return kindIn(this.word(request, Word.Outcome));
  }

  pathClass(request: number): number {
    return pathClassIn(this.word(request, Word.Outcome));
  }

  method(request: number): Method {
    return methodIn(this.word(request, Word.MinuteAndMarks));
  }

  isProbe(request: number): boolean {
    return (this.word(request, Word.MinuteAndMarks) & Mark.Probe) !== 0;
  }

  urlHash(request: number): number {
    return this.targets.hashes[this.word(request, Word.Target)];
  }

  refererHash(request: number): number {
    return valueAt(this.originOf(request).referers, placeInBlock(request));
  }

  startTime(request: number): number {
    return startTimeAt(this.blockOf(request), offsetOf(request));
  }

  loggedTime(request: number): number {
    const isEnd = (this.clients.traits[this.client(request)] & ClientTrait.StampMask) === Stamp.End;
    return this.startTime(request) + ((isEnd && durationAt(this.blockOf(request), offsetOf(request))) || 0);
  }

  /** The bytes sent; NaN if not logged. */
  size(request: number): number {
    const size = this.word(request, Word.Size);
    if (size >= 0) return size;
    return size === NONE ? Number.NaN : this.largeSizes[this.originOf(request).thread][NONE - 1 - size];
  }

  bytesOf(requests: Uint32Array): number {
    let bytes = 0;
    for (let i = 0; i < requests.length; i++) bytes += this.size(requests[i]) || 0;
    return bytes;
  }

  /** The seconds that a refusal asked for; NaN if the log has the field but no value; null if it has no field. */
  retryAfter(request: number): number | null {
    if ((this.clients.traits[this.client(request)] & ClientTrait.RetryAfterLogged) === 0) return null;
    return (valueAt(this.originOf(request).retryAfters, placeInBlock(request)) || Number.NaN) - 1;
  }

  sourceOf(request: number): number {
    return this.originOf(request).source;
  }

  lineOf(request: number): number {
    const { firstLine, lines } = this.originOf(request);
    return firstLine + lines[placeInBlock(request)];
  }

  fileOf(request: number): string {
    return this.originOf(request).file;
  }

  /** Ask for many at once, since that unpacks each page of targets only once. The answer is for those requests alone. */
  lookUpTargets(requests: readonly number[]): TargetOf {
    const numberOf = (request: number): number => this.word(request, Word.Target);
    const texts = this.targets.textsOf(new Int32Array(requests.map(numberOf)));
    return (request) => texts.get(numberOf(request)) ?? "";
  }

  private blockOf(request: number): Int32Array {
    return this.blocks[request >>> BLOCK_SHIFT];
  }

  private word(request: number, word: Word): number {
    return this.blockOf(request)[offsetOf(request) + word];
  }

  private originOf(request: number): Origin {
    return this.origins[request >>> BLOCK_SHIFT];
  }
}

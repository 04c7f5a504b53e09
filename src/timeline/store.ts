import { groupBy, lowerBound, Numbering } from "../collections.js";
import type { Clients } from "./clients.js";
import { JournalReader } from "./journal.js";
import type { Barring } from "./path-classes.js";
import { BLOCK_RECORDS, BLOCK_SHIFT, offsetOf, Word } from "./records.js";
import { refuseAbove } from "./refusals.js";
import type { Segment, Shard } from "./shard.js";
import { sortByKey } from "./sort.js";

/** A segment whose requests and lines are numbered across all shards and parts. */
export interface PlacedSegment extends Segment {
  shard: Shard;
  linesBefore: number;
}

export interface LoggedLine {
  file: string;
  line: number;
  /** Percent-encoded, and cut if very long. */
  target: string;
}

interface ShardView {
  shard: Shard;
  firstRequest: number;
  journal: JournalReader;
}

/** Turns a shard's own numbers for clients and path classes into those that all shards share. The first shard's are. */
function renumber(block: Int32Array, clientBase: number, pathClasses: Int32Array): void {
  for (let at = 0; at < block.length; at += Word.Count) {
    const packed = block[at + Word.PathClassAndDuration];
    block[at + Word.Client] += clientBase;
    block[at + Word.PathClassAndDuration] = (packed & ~0xffff) | pathClasses[packed & 0xffff];
  }
}

/** Every crawler request that was read, by number. */
export class RequestStore {
  readonly blocks: Int32Array[] = [];
  /** In the order of sources, and of bytes within each. */
  readonly segments: PlacedSegment[];
  readonly pathClasses: Barring[][];
  private readonly shardOfBlock: ShardView[] = [];
  private readonly byRequest: PlacedSegment[];
  private readonly firstRequests: number[];

  constructor(
    shards: readonly Shard[],
    readonly clients: Clients,
  ) {
    const classes = new Numbering<string>();
    this.segments = shards.flatMap((shard, index) => {
      const firstRequest = this.blocks.length * BLOCK_RECORDS;
      const pathClasses = Int32Array.from(shard.pathClasses, (barrings) => classes.numberOf(JSON.stringify(barrings)));
      const view = {
        shard,
        firstRequest,
        journal: new JournalReader(shard.journal),
      };
      for (const block of shard.blocks) {
        if (index > 0) renumber(block, clients.bases[index], pathClasses);
        this.blocks.push(block);
        this.shardOfBlock.push(view);
      }
      return shard.segments.map((segment) => ({
        ...segment,
        shard,
        linesBefore: 0,
        firstRequest: firstRequest + segment.firstRequest,
        endRequest: firstRequest + segment.endRequest,
      }));
    });
    refuseAbove("pathClasses", classes.values.length);
    this.pathClasses = classes.values.map((text) => JSON.parse(text));
    this.segments.sort((a, b) => a.part.source - b.part.source || a.part.start - b.part.start);
    for (const parts of groupBy(this.segments, ({ part }) => part.source).values()) {
      for (let i = 1; i < parts.length; i++) parts[i].linesBefore = parts[i - 1].linesBefore + parts[i - 1].lineEnds;
    }
    this.byRequest = this.segments
      .filter((s) => s.endRequest > s.firstRequest)
      .sort((a, b) => a.firstRequest - b.firstRequest);
    this.firstRequests = this.byRequest.map((segment) => segment.firstRequest);
  }

  blockOf(request: number): Int32Array {
    return this.blocks[request >>> BLOCK_SHIFT];
  }

  client(request: number): number {
    return this.blockOf(request)[offsetOf(request) + Word.Client];
  }

  pathClass(request: number): number {
    return this.blockOf(request)[offsetOf(request) + Word.PathClassAndDuration] & 0xffff;
  }

  urlHash(request: number): number {
    return this.blockOf(request)[offsetOf(request) + Word.UrlHash];
  }

  /** The size of a robots.txt answer, or the Retry-After of a refusal; NaN if none was logged. */
  extra(request: number): number {
    const { shard, firstRequest } = this.shardOf(request);
    const at = lowerBound(shard.extraRequests, request - firstRequest);
    return shard.extraRequests[at] === request - firstRequest ? shard.extraValues[at] : Number.NaN;
  }

  segmentOf(request: number): PlacedSegment {
    return this.byRequest[lowerBound(this.firstRequests, request + 1) - 1];
  }

  /** Ask for many at once: the journal is quick only when read in order. */
  loggedLines(requests: readonly number[]): LoggedLine[] {
    const places = Uint32Array.from(requests.keys());
    sortByKey(Float64Array.from(requests), places);
    const lines = new Array<LoggedLine>(requests.length);
    for (const place of places) {
      const { journal, firstRequest } = this.shardOf(requests[place]);
      const { line, target } = journal.read(requests[place] - firstRequest);
      const { part, linesBefore } = this.segmentOf(requests[place]);
      lines[place] = { file: part.name, line: linesBefore + line, target };
    }
    return lines;
  }

  private shardOf(request: number): ShardView {
    return this.shardOfBlock[request >>> BLOCK_SHIFT];
  }
}

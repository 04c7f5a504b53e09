import { countsToStarts } from "../common/partition.js";
import { BLOCK_RECORDS } from "./records.js";

/** Where each crawler's records lie. A run is the requests of one claim within one block. */
export class RunIndex {
  /** For each crawler, and one more: where its runs begin in the two columns below. */
  private readonly starts: Uint32Array;
  private readonly firstRequest: Uint32Array;
  private readonly length: Uint16Array;

  /** @param crawlerOfClaim For each thread. */
  constructor(
    blocks: readonly { runs: Int32Array; thread: number }[],
    crawlerOfClaim: readonly Int32Array[],
    crawlers: number,
  ) {
    this.starts = new Uint32Array(crawlers + 1);
    for (const { runs, thread } of blocks) {
      for (let at = 0; at < runs.length; at += 2) this.starts[crawlerOfClaim[thread][runs[at]]]++;
    }
    this.firstRequest = new Uint32Array(countsToStarts(this.starts));
    this.length = new Uint16Array(this.firstRequest.length);
    const next = this.starts.slice();
    for (const [block, { runs, thread }] of blocks.entries()) {
      for (let at = 0, start = 0; at < runs.length; start = runs[at + 1], at += 2) {
        const run = next[crawlerOfClaim[thread][runs[at]]]++;
        this.firstRequest[run] = block * BLOCK_RECORDS + start;
        this.length[run] = runs[at + 1] - start;
      }
    }
  }

  requestsOf(crawler: number): Uint32Array {
    const { starts, firstRequest, length } = this;
    let count = 0;
    for (let run = starts[crawler]; run < starts[crawler + 1]; run++) count += length[run];
    const requests = new Uint32Array(count);
    for (let run = starts[crawler], filled = 0; run < starts[crawler + 1]; run++)
      for (let i = 0; i < length[run]; i++) requests[filled++] = firstRequest[run] + i;
    return requests;
  }
}

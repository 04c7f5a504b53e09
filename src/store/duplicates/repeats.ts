import { getOrCreate } from "../../common/collections.js";
import type { RequestStore } from "../store.js";
import type { Pass } from "./passes.js";

/** Takes repeated lines out: named ones by marking their records, and all of them from the counts by minute. */
export class Repeats {
  private readonly amounts = new Map<Pass, Float64Array>();

  constructor(private readonly store: RequestStore) {}

  addRequest(request: number): void {
    this.store.markDuplicate(request);
  }

  /** So much of one sum in a pass's table is repeated. Two such findings are about the same lines, so the larger holds. */
  addToMinute(pass: Pass, at: number, amount: number): void {
    const amounts = getOrCreate(this.amounts, pass, () => new Float64Array(pass.minutes.length));
    amounts[at] = Math.max(amounts[at], amount);
  }

  /** Subtracts what has been found from the passes' tables. */
  settle(): void {
    for (const [pass, amounts] of this.amounts) pass.minutes = pass.minutes.map((value, at) => value - amounts[at]);
    this.amounts.clear();
  }
}

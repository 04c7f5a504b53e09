import { MIB } from "../common/limits.js";
import { ByteTable } from "./byte-table.js";

const MAX_KEYS = 32_768;
const MAX_KEY_BYTES = 4 * MIB;

/** Remembers a function of a byte string. It forgets everything when full, so unique keys cost time but no memory. */
export class ByteCache<T> {
  private readonly table = new ByteTable();
  private readonly values: T[] = [];

  constructor(private readonly compute: (start: number, end: number) => T) {}

  get(start: number, end: number): T {
    const id = this.table.intern(start, end);
    return id < this.values.length ? this.values[id] : this.remember(this.compute(start, end));
  }

  private remember(value: T): T {
    this.values.push(value);
    if (this.values.length >= MAX_KEYS || this.table.byteLength >= MAX_KEY_BYTES) {
      this.table.clear();
      this.values.length = 0;
    }
    return value;
  }
}

import { IntList } from "../collections.js";
import { Chunk, copyBytes, equalBytes, hashBytes } from "./chunk.js";

/** The keys of a table, in a form that can move between threads: key n spans `offsets[n]` to `offsets[n + 1]`. */
export interface ByteKeys {
  bytes: Uint8Array;
  offsets: Int32Array;
}

export function keyText({ bytes, offsets }: ByteKeys, id: number): string {
  return Buffer.from(bytes.buffer, bytes.byteOffset + offsets[id], offsets[id + 1] - offsets[id]).toString("latin1");
}

/** Numbers distinct byte strings from 0 without making a string of any. Every hit is verified byte for byte. */
export class ByteTable {
  size = 0;
  /** Pairs of hash and id + 1. */
  private slots = new Int32Array(2 * 256);
  private readonly offsets = new IntList();
  private keys = new Chunk(4096);
  /** Unknown to the strangers who write the keys, so that they cannot aim at one slot. */
  private readonly seed = (Math.random() * 2 ** 30) | 0;

  constructor() {
    this.offsets.push(0);
  }

  get byteLength(): number {
    return this.offsets.values[this.size];
  }

  /** The key's id. A key never seen before gets the next one, which equals `size` before the call. */
  intern(view: DataView, start: number, end: number): number {
    const { slots } = this;
    const offsets = this.offsets.values;
    const hash = hashBytes(view, start, end, this.seed);
    const mask = slots.length - 2;
    let slot = (hash << 1) & mask;
    for (; slots[slot + 1] !== 0; slot = (slot + 2) & mask) {
      if (slots[slot] !== hash) continue;
      const id = slots[slot + 1] - 1;
      const length = offsets[id + 1] - offsets[id];
      if (length === end - start && equalBytes(view, start, this.keys.view, offsets[id], length)) return id;
    }
    return this.add(view, start, end, slot, hash);
  }

  clear(): void {
    this.slots.fill(0);
    this.offsets.length = 1;
    this.size = 0;
  }

  toKeys(): ByteKeys {
    return { bytes: this.keys.bytes, offsets: this.offsets.toArray() };
  }

  private add(view: DataView, start: number, end: number, slot: number, hash: number): number {
    const used = this.byteLength;
    const needed = used + end - start;
    if (needed > this.keys.capacity) {
      const grown = new Chunk(2 * needed);
      this.keys.bytes.copy(grown.bytes, 0, 0, used);
      this.keys = grown;
    }
    copyBytes(view, start, end, this.keys.view, used);
    this.offsets.push(needed);
    this.slots[slot] = hash;
    this.slots[slot + 1] = ++this.size;
    if (this.size * 4 > this.slots.length) this.growSlots();
    return this.size - 1;
  }

  private growSlots(): void {
    const old = this.slots;
    const slots = new Int32Array(old.length * 2);
    const mask = slots.length - 2;
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      let slot = (old[from] << 1) & mask;
      while (slots[slot + 1] !== 0) slot = (slot + 2) & mask;
      slots[slot] = old[from];
      slots[slot + 1] = old[from + 1];
    }
    this.slots = slots;
  }
}

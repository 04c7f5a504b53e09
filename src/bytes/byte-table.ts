import { enlarged, IntList } from "../common/collections.js";
import {
  equalsFloats,
  equalsWords,
  hashBytes,
  place,
  Region,
  storeWords,
  textOfWords,
  wordAt,
  wordsFor,
} from "./window.js";

/** Each key is stored as its id, its length, its last eight bytes and then all its bytes, from an even word. */
enum Header {
  Id = -4,
  Length = -3,
  Ending = -2,
}
export const ABSENT = -1;
const SPARSE_KEYS = 2 ** 14;

/** The keys of a table, in a form that can move between threads. */
export interface ByteKeys {
  words: Int32Array;
  /** Where each key's bytes begin in `words`. */
  starts: Int32Array;
}

export function keyText({ words, starts }: ByteKeys, id: number): string {
  return textOfWords(words, starts[id], words[starts[id] + Header.Length]);
}

/** Numbers distinct byte strings from 0 without making a string of any. Every hit is verified byte for byte. */
export class ByteTable {
  /** Pairs of a hash and where that key's bytes begin. */
  private slots = new Int32Array(2 * 256);
  private words = new Int32Array(1024);
  private floats = new Float64Array(this.words.buffer);
  private used = 0;
  private readonly starts = new IntList();
  /** Unknown to the strangers who write the keys, so that they cannot aim at one slot. */
  private readonly seed = (Math.random() * 2 ** 30) | 0;

  /** What the last `find` that failed has left for `add`. */
  private missedHash = 0;
  private freeSlot = 0;

  get size(): number {
    return this.starts.length;
  }

  get byteLength(): number {
    return 4 * this.used;
  }

  /** The id of the window's bytes in [start, end), or `ABSENT`. */
  find(start: number, end: number): number {
    const { slots } = this;
    const hash = hashBytes(start, end, this.seed);
    const mask = slots.length - 2;
    let slot = (hash << 1) & mask;
    for (let key = slots[slot + 1]; key !== 0; key = slots[slot + 1]) {
      if (slots[slot] === hash && this.isKey(key, start, end - start)) return this.words[key + Header.Id];
      slot = (slot + 2) & mask;
    }
    this.missedHash = hash;
    this.freeSlot = slot;
    return ABSENT;
  }

  /** Like `find`, but a key never seen before gets the next id. */
  intern(start: number, end: number): number {
    const id = this.find(start, end);
    return id === ABSENT ? this.add(start, end - start) : id;
  }

  internText(latin1: string): number {
    return this.intern(Region.Text, place(Region.Text, latin1));
  }

  textOf(id: number): string {
    return keyText({ words: this.words, starts: this.starts.values }, id);
  }

  holdsAt(id: number, start: number, end: number): boolean {
    return this.isKey(this.starts.values[id], start, end - start);
  }

  clear(): void {
    this.slots.fill(0);
    this.starts.length = this.used = 0;
  }

  toKeys(): ByteKeys {
    return { words: this.words, starts: this.starts.toArray() };
  }

  private isKey(key: number, start: number, length: number): boolean {
    if (this.words[key + Header.Length] !== length) return false;
    return (
      (length >= 8 && equalsFloats(start, length, this.floats, key >> 1)) || equalsWords(start, length, this.words, key)
    );
  }

  private add(start: number, length: number): number {
    const id = this.starts.length;
    const key = this.used - Header.Id;
    this.used = (key + wordsFor(length) + 1) & ~1;
    if (this.used > this.words.length) {
      this.words = enlarged(this.words, 2 * this.used);
      this.floats = new Float64Array(this.words.buffer);
    }
    const { words } = this;
    words[key + Header.Id] = id;
    words[key + Header.Length] = length;
    words[key + Header.Ending] = wordAt(start + length - 8);
    words[key + Header.Ending + 1] = wordAt(start + length - 4);
    storeWords(start, length, words, key);
    this.starts.push(key);
    this.slots[this.freeSlot] = this.missedHash;
    this.slots[this.freeSlot + 1] = key;
    // A small table grows at an eighth full, for fewer probes; a large one at half, for less memory.
    if ((id < SPARSE_KEYS ? 16 : 4) * id >= this.slots.length) this.growSlots();
    return id;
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

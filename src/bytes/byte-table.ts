import { enlarged, IntList } from "../common/collections.js";
import { equalsWords, hashBytes, place, Region, storeWords, textOfWords, wordsFor } from "./window.js";

/** Each key is stored as its id, its length and then its bytes. */
enum Header {
  Id = -2,
  Length = -1,
}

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
  private used = 0;
  private readonly starts = new IntList();
  /** Unknown to the strangers who write the keys, so that they cannot aim at one slot. */
  private readonly seed = (Math.random() * 2 ** 30) | 0;

  get size(): number {
    return this.starts.length;
  }

  get byteLength(): number {
    return 4 * this.used;
  }

  /** The id of the window's bytes in [start, end). A key never seen before gets the next one. */
  intern(start: number, end: number): number {
    const { slots } = this;
    const hash = hashBytes(start, end, this.seed);
    const mask = slots.length - 2;
    let slot = (hash << 1) & mask;
    for (let key = slots[slot + 1]; key !== 0; key = slots[slot + 1]) {
      if (slots[slot] === hash && this.isKey(key, start, end - start)) return this.words[key + Header.Id];
      slot = (slot + 2) & mask;
    }
    return this.add(start, end - start, hash, slot);
  }

  internText(latin1: string): number {
    return this.intern(Region.Text, place(Region.Text, latin1));
  }

  textOf(id: number): string {
    return keyText({ words: this.words, starts: this.starts.values }, id);
  }

  clear(): void {
    this.slots.fill(0);
    this.starts.length = this.used = 0;
  }

  toKeys(): ByteKeys {
    return { words: this.words, starts: this.starts.toArray() };
  }

  private isKey(key: number, start: number, length: number): boolean {
    return this.words[key + Header.Length] === length && equalsWords(start, length, this.words, key);
  }

  private add(start: number, length: number, hash: number, slot: number): number {
    const id = this.starts.length;
    const key = this.used - Header.Id;
    this.used = key + wordsFor(length);
    if (this.used > this.words.length) this.words = enlarged(this.words, 2 * this.used);
    const { words } = this;
    words[key + Header.Id] = id;
    words[key + Header.Length] = length;
    storeWords(start, length, words, key);
    this.starts.push(key);
    this.slots[slot] = hash;
    this.slots[slot + 1] = key;
    if (4 * id >= this.slots.length) this.growSlots();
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

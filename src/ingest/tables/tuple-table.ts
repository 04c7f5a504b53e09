import { enlarged } from "../../common/collections.js";

const FIRST_SIZE = 64;
/** Memory becomes real only when it is written, so large steps cost little and leave less garbage. */
const GROWTH = 8;
const LOOKED_UP_TOGETHER = 512;

/** Numbers distinct tuples of 32-bit integers from 0, in little more memory than the tuples take. */
export class TupleTable {
  /** The tuple to look up next. */
  readonly key: Int32Array;
  size = 0;
  /** After room for one, which is where an empty slot points. */
  private tuples: Int32Array;
  /** One more than a tuple's number, or 0. */
  private slots = new Int32Array(2 * FIRST_SIZE);
  /** Unknown to the strangers who choose the tuples, so that they cannot aim at one slot. */
  private readonly seed = (Math.random() * 2 ** 30) | 0;

  constructor(private readonly width: number) {
    this.key = new Int32Array(width);
    this.tuples = new Int32Array(width * FIRST_SIZE);
  }

  /** The number of `key`. */
  intern(): number {
    return this.internAt(this.key, 0, this.hash(this.key, 0));
  }

  /** The number of `key`, or -1 if it has none. */
  find(): number {
    return this.slots[this.slotFor(this.key, 0, this.hash(this.key, 0))] - 1;
  }

  /**
   * Puts in `numbers` the number of each of the first `count` tuples in `keys`. In a large table each look-up waits
   * twice for memory, and a loop that does nothing else lets the processor wait for many at once.
   */
  internAll(keys: Int32Array, count: number, numbers: Int32Array): void {
    const { width, slots, tuples } = this;
    for (let i = 0; i < count; i++) numbers[i] = this.hash(keys, i * width);
    let fetched = 0;
    for (let i = 0; i < count; i++) fetched ^= tuples[slots[numbers[i] & (slots.length - 1)] * width];
    // The compiler would drop reads that nothing uses.
    this.key[0] = fetched;
    for (let i = 0; i < count; i++) numbers[i] = this.internAt(keys, i * width, numbers[i]);
  }

  /** The number of each of these tuples. */
  numbersOf(keys: Int32Array): Int32Array {
    const numbers = new Int32Array(keys.length / this.width);
    for (let start = 0; start < numbers.length; start += LOOKED_UP_TOGETHER) {
      const some = numbers.subarray(start, start + LOOKED_UP_TOGETHER);
      this.internAll(keys.subarray(start * this.width), some.length, some);
    }
    return numbers;
  }

  column(column: number): Int32Array {
    const values = new Int32Array(this.size);
    for (let number = 0; number < values.length; number++) values[number] = this.valueAt(number, column);
    return values;
  }

  valueAt(number: number, column: number): number {
    return this.tuples[(number + 1) * this.width + column];
  }

  /** One tuple after another, in the order of their numbers. */
  toArray(): Int32Array {
    return this.tuples.subarray(this.width, (this.size + 1) * this.width);
  }

  private internAt(keys: Int32Array, at: number, hash: number): number {
    const slot = this.slotFor(keys, at, hash);
    return this.slots[slot] === 0 ? this.add(keys, at, slot) : this.slots[slot] - 1;
  }

  /** The slot that holds a tuple, or else the empty one in which it belongs. */
  private slotFor(keys: Int32Array, at: number, hash: number): number {
    const { width, slots, tuples } = this;
    const mask = slots.length - 1;
    let slot = hash & mask;
    for (; slots[slot] !== 0; slot = (slot + 1) & mask) {
      const start = slots[slot] * width;
      let equal = 0;
      while (equal < width && tuples[start + equal] === keys[at + equal]) equal++;
      if (equal === width) break;
    }
    return slot;
  }

  private hash(words: Int32Array, start: number): number {
    let hash = this.seed;
    for (let i = 0; i < this.width; i++) {
      hash = Math.imul(hash ^ words[start + i], 0x9e3779b1);
      hash ^= hash >>> 15;
    }
    return hash;
  }

  private add(keys: Int32Array, at: number, slot: number): number {
    const start = (this.size + 1) * this.width;
    if (start === this.tuples.length) this.tuples = enlarged(this.tuples, GROWTH * start);
    for (let i = 0; i < this.width; i++) this.tuples[start + i] = keys[at + i];
    this.slots[slot] = ++this.size;
    if (2 * this.size >= this.slots.length) this.growSlots();
    return this.size - 1;
  }

  private growSlots(): void {
    const slots = new Int32Array(2 * this.slots.length);
    const mask = slots.length - 1;
    for (let number = 0; number < this.size; number++) {
      let slot = this.hash(this.tuples, (number + 1) * this.width) & mask;
      while (slots[slot] !== 0) slot = (slot + 1) & mask;
      slots[slot] = number + 1;
    }
    this.slots = slots;
  }
}

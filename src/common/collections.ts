/** Orders text the same way in every locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

export function getOrCreate<K, V>(map: Map<K, V>, key: K, create: () => V): V {
  let value = map.get(key);
  if (value === undefined) {
    value = create();
    map.set(key, value);
  }
  return value;
}

export function addCount<K>(counts: Map<K, number>, key: K, amount = 1): void {
  counts.set(key, (counts.get(key) ?? 0) + amount);
}

export function mostFrequent(counts: Map<string, number>): [string, number][] {
  return [...counts].sort((a, b) => b[1] - a[1] || compareText(a[0], b[0]));
}

export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** Like `flat`, which is much slower in V8. */
export function concatenated<T>(lists: readonly (readonly T[])[]): T[] {
  const all: T[] = [];
  for (const list of lists) for (const item of list) all.push(item);
  return all;
}

export function sumOf<T>(items: Iterable<T>, amountOf: (item: T) => number): number {
  let total = 0;
  for (const item of items) total += amountOf(item);
  return total;
}

/** V8 reads quickly from up to four kinds of array in one place, and more slowly once it has seen a fifth. */
type SortedColumn = Float64Array | Int32Array | Uint32Array | Uint16Array;

/** The first index of a sorted list whose value is at least `value`. */
export function lowerBound(sorted: SortedColumn, value: number): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

const GOLDEN_RATIO = 0.618033988749895;

/** At most `count` rising places below `length`, one from each equal stretch, and in no step with any rhythm in the data. */
export function evenPlaces(length: number, count: number): number[] {
  const places: number[] = [];
  const step = Math.max(1, length / count);
  for (let i = 0; i < Math.min(count, length); i++) {
    const start = Math.floor(i * step);
    const share = i * GOLDEN_RATIO - Math.floor(i * GOLDEN_RATIO);
    places.push(start + Math.floor(share * (Math.floor((i + 1) * step) - start)));
  }
  return places;
}

export function evenSample<T>(items: ArrayLike<T>, count: number): T[] {
  return evenPlaces(items.length, count).map((place) => items[place]);
}

/** Gives each distinct value a small number. */
export class Numbering<T> {
  readonly values: T[] = [];
  private readonly numbers = new Map<T, number>();

  has(value: T): boolean {
    return this.numbers.has(value);
  }

  numberOf(value: T): number {
    let number = this.numbers.get(value);
    if (number === undefined) {
      number = this.values.push(value) - 1;
      this.numbers.set(value, number);
    }
    return number;
  }
}

/** A copy with room for `length` values. */
export function enlarged<Column extends Int32Array | Float64Array>(column: Column, length: number): Column {
  const copy = new (column.constructor as new (length: number) => Column)(length);
  copy.set(column);
  return copy;
}

/** A growing list of 32-bit integers, kept outside the JavaScript heap. */
export class IntList {
  values = new Int32Array(64);
  length = 0;

  push(value: number): void {
    if (this.length === this.values.length) this.values = enlarged(this.values, this.length * 2);
    this.values[this.length++] = value;
  }

  toArray(): Int32Array {
    return this.values.subarray(0, this.length);
  }
}

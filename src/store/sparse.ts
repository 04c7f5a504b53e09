import { lowerBound } from "../common/collections.js";

/** A value that is 0 for most of a block's requests. */
export interface SparseColumn {
  /** The places in the block of the others, rising. */
  places: Uint16Array;
  values: Int32Array;
}

/** Shared, since every small file has a block of its own. */
const ALL_ZERO: SparseColumn = { places: new Uint16Array(0), values: new Int32Array(0) };

/** @param order For each place in the block, where its value lies in `values`. */
export function sparseColumnOf(values: Int32Array, order: Uint16Array): SparseColumn {
  let count = 0;
  for (let i = 0; i < order.length; i++) count += Number(values[i] !== 0);
  if (count === 0) return ALL_ZERO;
  const column = { places: new Uint16Array(count), values: new Int32Array(count) };
  for (let place = 0, filled = 0; filled < count; place++) {
    if (values[order[place]] === 0) continue;
    column.places[filled] = place;
    column.values[filled++] = values[order[place]];
  }
  return column;
}

export function valueAt({ places, values }: SparseColumn, place: number): number {
  const at = lowerBound(places, place);
  return places[at] === place ? values[at] : 0;
}

import { probit, quantile } from "simple-statistics";
import { evenPlaces } from "../collections.js";
import { round } from "../units.js";
import type { Share } from "./findings.js";

/** Medians and top paths are exact up to this many values, and come from an even sample of this size beyond. */
export const SAMPLE_SIZE = 2000;

/** A share with its Wilson score interval, which stays honest for few requests and for shares near 0. */
export function shareOf(count: number, of: number, confidence: number): Share {
  if (of === 0) return { count, of, low: 0, high: 1, confidence };
  const z = probit((1 + confidence) / 2);
  const centre = (count + (z * z) / 2) / (of + z * z);
  const reach = (z * Math.sqrt((count * (of - count)) / of + (z * z) / 4)) / (of + z * z);
  return {
    count,
    of,
    low: round(Math.max(0, centre - reach), 4),
    high: round(Math.min(1, centre + reach), 4),
    confidence,
  };
}

/** Null for no values. */
export function quantileOf(values: ArrayLike<number>, p: number): number | null {
  // The library only indexes and slices, so a typed array serves.
  return values.length === 0 ? null : quantile(values as number[], p);
}

/** The median time from a request to the one `stride` later; null if there are too few. */
export function medianGapOf(time: Float64Array, stride = 1): number | null {
  const count = Math.max(0, time.length - stride);
  return quantileOf(
    evenPlaces(count, SAMPLE_SIZE).map((place) => time[place + stride] - time[place]),
    0.5,
  );
}

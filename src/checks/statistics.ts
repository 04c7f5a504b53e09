import { probit, quantileSorted } from "simple-statistics";
import { evenPlaces } from "../common/collections.js";
import { round } from "../common/units.js";
import type { Share } from "./finding.js";

/** Medians are exact up to this many values, and come from an even sample of this size beyond. */
export const SAMPLE_SIZE = 1000;

const PATH_RUNS = 100;
const PATH_RUN_LENGTH = 4;

/** The places whose paths are looked up: all, or else short runs spread evenly, since each run costs a compressed page of URLs. */
export function pathSamplePlaces(length: number): number[] {
  if (length <= SAMPLE_SIZE) return evenPlaces(length, length);
  const starts = evenPlaces(Math.floor(length / PATH_RUN_LENGTH), PATH_RUNS);
  const places: number[] = [];
  for (const start of starts) for (let i = 0; i < PATH_RUN_LENGTH; i++) places.push(start * PATH_RUN_LENGTH + i);
  return places;
}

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
export function quantileOfSorted(values: Float64Array, p: number): number | null {
  // A typed array sorts several times faster, and the library reads it like any other.
  return values.length === 0 ? null : quantileSorted(values as unknown as number[], p);
}

export function quantileOf(values: ArrayLike<number>, p: number): number | null {
  return quantileOfSorted(new Float64Array(values).sort(), p);
}

/** The median time from a request to the one `stride` later; null if there are too few. */
export function medianGapOf(time: Float64Array, stride = 1): number | null {
  return quantileOf(sampleGaps(time, stride), 0.5);
}

export function sampleGaps(time: Float64Array, stride = 1): number[] {
  return evenPlaces(Math.max(0, time.length - stride), SAMPLE_SIZE).map((place) => time[place + stride] - time[place]);
}

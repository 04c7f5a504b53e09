import { addCount, concatenated, evenSample, groupBy, mostFrequent } from "../common/collections.js";
import { maskTarget } from "../common/mask.js";
import { round } from "../common/units.js";
import type { ShapeShare } from "../report/types/traffic.js";

const FOLDED = "…";
const MAX_TARGETS = 500;
const MAX_DEPTH = 6;
const MAX_SHAPE_LENGTH = 80;
const MAX_PARAMETERS = 2;
/** This many names in one folder, each with under a twentieth of its requests, are values rather than pages. */
const MIN_RARE_NAMES = 5;
const RARE_SHARE = 0.05;
/** A number, a hash or a UUID. */
const IDENTIFIER = /^\d+(?:\.|$)|\d{5}|^(?=[^.]*\d)[\da-f-]{7,}(?:\.|$)/i;
const EXTENSION = /(?:\.tar)?\.[a-z][a-z\d]{1,4}$/i;

interface Url {
  segments: string[];
  query: string | undefined;
}

export interface ShapeCount {
  shape: string;
  count: number;
}

function urlOf(target: string): Url {
  const [path, query] = target.split("?", 2);
  return { segments: path.replace(/^\//, "").split("/", MAX_DEPTH + 1), query };
}

function folded(segment: string): string {
  const extension = EXTENSION.exec(segment)?.[0];
  return extension ? `*${extension}` : FOLDED;
}

/** The names in a query, with `f[colour][]` as `f`. */
function parametersIn(query: string): Set<string> {
  return new Set(query.match(/(?<=^|&)[\w.-]{1,30}(?==|\[|%5B)/gi));
}

/** Facets come in every combination, so all queries on one path are one shape, named by the commonest parameters. */
function queryShape(queries: readonly string[]): string {
  const counts = new Map<string, number>();
  for (const query of queries) for (const name of parametersIn(query)) addCount(counts, name);
  const names = mostFrequent(counts).filter(([, count], i) => i === 0 || 2 * count > queries.length);
  const shown = names.slice(0, MAX_PARAMETERS).map(([name]) => `${name}=${FOLDED}`);
  return `?${shown.join("&") || FOLDED}`;
}

function addShapes(urls: readonly Url[], path: string, depth: number, counts: Map<string, number>): void {
  const ended = urls.filter(({ segments }) => segments.length === depth);
  const queries = ended.map(({ query }) => query).filter((query) => query !== undefined);
  if (ended.length > queries.length) addCount(counts, path, ended.length - queries.length);
  if (queries.length > 0) addCount(counts, path + queryShape(queries), queries.length);
  const deeper = urls.filter(({ segments }) => segments.length > depth);
  const names = groupBy(deeper, ({ segments }) => segments[depth]);
  const isRare = (name: string): boolean => (names.get(name)?.length ?? 0) < Math.max(2, RARE_SHARE * deeper.length);
  const foldsRare = [...names.keys()].filter(isRare).length >= MIN_RARE_NAMES;
  const shapeOf = (name: string): string =>
    depth === MAX_DEPTH || IDENTIFIER.test(name) || (foldsRare && name !== "" && isRare(name)) ? folded(name) : name;
  for (const [shape, alike] of groupBy(names, ([name]) => shapeOf(name)))
    addShapes(concatenated(alike.map(([, own]) => own)), `${path}/${shape}`, depth + 1, counts);
}

/** Groups URLs that differ only in identifiers and query values. The commonest shape comes first. */
export function shapesOf(targets: readonly string[]): ShapeCount[] {
  const counts = new Map<string, number>();
  addShapes(targets.map(urlOf), "", 0, counts);
  const masked = new Map<string, number>();
  for (const [shape, count] of counts) {
    const text = maskTarget(shape);
    addCount(masked, text.length > MAX_SHAPE_LENGTH ? text.slice(0, MAX_SHAPE_LENGTH - 1) + FOLDED : text, count);
  }
  return mostFrequent(masked).map(([shape, count]) => ({ shape, count }));
}

/** The few shapes that matter, with their shares of the targets. */
export function topShapes(targets: readonly string[], most = 3): ShapeShare[] {
  const sample = evenSample(targets, MAX_TARGETS);
  return shapesOf(sample)
    .slice(0, most)
    .map(({ shape, count }) => ({ shape, share: round(count / sample.length, 2) }))
    .filter(({ share }, i) => i === 0 || share >= RARE_SHARE);
}

/** The top folder, and whether there is a query: the coarsest shape, and one that needs no other URL to find it. */
export function sectionOf(target: string): string {
  const folderEnd = target.indexOf("/", 1);
  const queryAt = target.indexOf("?");
  if (queryAt < 0) return folderEnd < 0 ? "/" : target.slice(0, folderEnd + 1);
  return `${target.slice(0, folderEnd < 0 ? queryAt : Math.min(folderEnd + 1, queryAt))}?`;
}

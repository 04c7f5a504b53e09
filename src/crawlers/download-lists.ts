import { existsSync } from "node:fs";
import { download } from "../common/download.js";
import { causeOf, InputError } from "../common/errors.js";
import { readText, writeWhole } from "../common/files.js";
import { LIMITS, MIB } from "../common/limits.js";
import { maskUrl } from "../common/mask.js";
import { iso } from "../common/units.js";
import { parseOperatorList, parseRangesFile, type RangesFile } from "./address-lists.js";

export interface ListOutcome {
  name: string;
  /** The list now in the file: the new one, or the last good one. */
  list: RangesFile["lists"][string] | undefined;
  failure: string | null;
}

async function downloadList(url: string, timeout: number | undefined): Promise<string[]> {
  const { status, body, truncated } = await download(url, { maxBytes: LIMITS.addressListBytes, timeout });
  const name = maskUrl(url);
  if (status !== 200) throw new InputError(`${name} answered ${status}.`);
  if (truncated) throw new InputError(`${name} is larger than ${LIMITS.addressListBytes / MIB} MiB.`);
  return parseOperatorList(new TextDecoder().decode(body), name);
}

/** Downloads lists into one file. A list that fails keeps its last good version. */
export async function updateRangesFile(
  path: string,
  urls: Readonly<Record<string, string>>,
  timeout?: number,
): Promise<ListOutcome[]> {
  const kept = existsSync(path) ? parseRangesFile(readText(path), path).lists : {};
  const outcomes = await Promise.all(
    Object.entries(urls).map(async ([name, url]): Promise<ListOutcome> => {
      try {
        const prefixes = await downloadList(url, timeout);
        return { name, list: { url: maskUrl(url), downloadedAt: iso(Date.now()), prefixes }, failure: null };
      } catch (error) {
        return { name, list: kept[name], failure: causeOf(error) };
      }
    }),
  );
  const fresh = outcomes.flatMap(({ name, list, failure }) => (list && !failure ? [[name, list]] : []));
  const file: RangesFile = { schemaVersion: 1, lists: { ...kept, ...Object.fromEntries(fresh) } };
  if (fresh.length > 0) await writeWhole(path, [`${JSON.stringify(file, null, 2)}\n`]);
  return outcomes;
}

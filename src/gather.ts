import type { Verifiers } from "./crawlers/identity.js";
import { loadVerifiers } from "./crawlers/verifiers.js";
import { planOf } from "./ingest/plan.js";
import { readLogs } from "./ingest/read-logs.js";
import { listSources, type Sources } from "./logs/input/sources.js";
import type { Settings } from "./options/settings.js";
import { type Baseline, loadBaseline } from "./report/changes/baseline.js";
import { loadVersions } from "./robots/versions.js";
import { type Row, rowsIn } from "./rows/assemble.js";
import { type ClientIdentities, identifyClients } from "./rows/identities.js";
import { type PlacedRules, placeRules } from "./sites/place-rules.js";
import { buildStore, type Stored } from "./store/build-store.js";
import { type Survey, surveyOf } from "./traffic/survey.js";

/** Everything that was read or looked up. Nothing after this touches a file, the network or the clock. */
export interface Gathered extends Stored, PlacedRules {
  settings: Settings;
  listing: Sources;
  verifiers: Verifiers;
  baseline: Baseline | null;
  identities: ClientIdentities;
  rows: Row[];
  survey: Survey;
}

export async function gather(settings: Settings): Promise<Gathered> {
  // Small inputs go first, so that a mistake in one does not wait for the logs.
  const listing = listSources(settings.logs, settings.siteFiles);
  const robots = await loadVersions(settings);
  const verifiers = await loadVerifiers(settings);
  const baseline = settings.options.baseline ? await loadBaseline(settings.options.baseline) : null;
  const reading = await readLogs(listing.sources, planOf(settings, robots, listing.sources), settings.options);
  const stored = buildStore(reading, settings);
  const rules = placeRules(robots, reading, stored, settings);
  const identities = await identifyClients(stored.store, verifiers);
  const read = { ...stored, ...rules, settings, listing, verifiers, baseline, identities };
  return { ...read, rows: rowsIn(read), survey: surveyOf(reading, stored, settings) };
}

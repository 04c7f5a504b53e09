import { setFlagsFromString } from "node:v8";

/**
 * V8's defaults suit a server that runs for days. Add no flag that its compiler's own threads read, such as the limits
 * on inlining: changing one while they work can abort the process.
 */
const SHORT_RUN_FLAGS = [
  // Optimising competes with the readers for the processor.
  "--interrupt-budget=150000",
  "--no-turbo-loop-peeling",
  // Each chunk that zlib hands over counts towards a full collection, though a quick one would free it.
  "--incremental-marking-hard-trigger=400",
  // Only a full collection frees the tables that reading leaves behind.
  "--heap-growing-percent=70",
];
/** Otherwise the young generation grows by 30 MiB, and saves no time. */
const SMALL_YOUNG_GENERATION = "--semi-space-growth-factor=1";

/** Flags apply to the whole process, so the library sets none. These are for the V8 of Node.js 20; later ones lack some. */
export function tuneEngine(): void {
  if (!process.versions.v8.startsWith("11.")) return;
  for (const flag of [...SHORT_RUN_FLAGS, SMALL_YOUNG_GENERATION]) setFlagsFromString(flag);
  // Starting a thread puts that one back.
  process.on("worker", (worker) => worker.once("online", () => setFlagsFromString(SMALL_YOUNG_GENERATION)));
}

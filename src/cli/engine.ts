import { setFlagsFromString } from "node:v8";

/** V8's defaults suit a server that runs for days. Each of these changes only when or how much it compiles or collects. */
const SHORT_RUN_FLAGS = [
  // Optimising takes a third of the processor time on a gigabyte, and competes with the readers for it.
  "--max-inlined-bytecode-size-cumulative=300",
  "--no-turbo-loop-peeling",
  "--interrupt-budget=150000",
  // Each chunk that zlib hands over counts towards a full collection, though a quick one would free it.
  "--incremental-marking-hard-trigger=400",
  // The young generation would grow by 30 MiB, and save no time.
  "--semi-space-growth-factor=1",
];

/** Flags apply to the whole process, so the library sets none. These are for the V8 of Node.js 20; later ones lack some. */
export function tuneEngine(): void {
  if (!process.versions.v8.startsWith("11.")) return;
  const tune = (): void => setFlagsFromString(SHORT_RUN_FLAGS.join(" "));
  tune();
  // Starting a thread puts the growth factor back.
  process.on("worker", (worker) => worker.once("online", tune));
}

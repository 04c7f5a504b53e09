// Bundles our own modules, because loading a hundred small files costs more than judging a small log.
import { rmSync } from "node:fs";
import { build } from "esbuild";

rmSync("dist", { recursive: true, force: true });
await build({
  entryPoints: { index: "src/index.ts", cli: "src/cli/main.ts", worker: "src/timeline/worker.ts" },
  outdir: "dist",
  bundle: true,
  splitting: true,
  packages: "external",
  platform: "node",
  target: "node20",
  format: "esm",
  // Inlines named constants into the reader's loops.
  minifySyntax: true,
});

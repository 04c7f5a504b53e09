// Bundles our own modules, because loading a hundred small files costs more than judging a small log.
import { build } from "rolldown";

await build({
  input: { index: "src/index.ts", cli: "src/cli/main.ts", worker: "src/timeline/worker.ts" },
  platform: "node",
  external: /^[^./]/,
  optimization: { inlineConst: { mode: "all", pass: 3 } },
  preserveEntrySignatures: "allow-extension",
  output: {
    dir: "dist",
    cleanDir: true,
    comments: false,
    codeSplitting: {
      groups: [
        {
          name: "shared",
          test: /src[\\/](?:errors|units|limits|version|options[\\/]options|report[\\/]render[\\/]escape)\.ts$/,
        },
        // V8 treats a module's private constants as fixed, and its imports not, so the reader stays in one piece.
        { name: "reader", test: /src[\\/]timeline[\\/]shard-reader\.ts$/ },
      ],
    },
  },
});

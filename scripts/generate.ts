import { writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { generatedFiles } from "./generated.js";

for (const [path, text] of Object.entries(generatedFiles()))
  writeFileSync(path, path.endsWith(".gz") ? gzipSync(text, { level: 9 }) : text);

// Emits declarations, and keeps only those that the public ones lead to.
import { execSync } from "node:child_process";
import { readdirSync, rmSync } from "node:fs";
import { resolve } from "node:path";

execSync("tsc -p tsconfig.build.json", { stdio: "inherit" });
const listed = execSync("tsc --ignoreConfig --listFilesOnly dist/types/index.d.ts", { encoding: "utf8" });
const reachable = new Set(listed.split(/\r?\n/).map((path) => resolve(path)));
for (const name of readdirSync("dist/types", { recursive: true })) {
  const path = resolve("dist/types", name);
  if (path.endsWith(".d.ts") && !reachable.has(path)) rmSync(path);
}

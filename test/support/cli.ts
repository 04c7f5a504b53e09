import { execFile } from "node:child_process";
import { inProject } from "./files.js";

export const BIN = inProject("bin/crawlverdict.js");

/** Runs the built program. It does not block, so that a server in this process can answer it. */
export function cli(args, { input = "", env = {}, cwd = inProject("") } = {}) {
  const { FORCE_COLOR: _force, NO_COLOR: _none, ...inherited } = process.env;
  return new Promise((resolve) => {
    const options = { cwd, env: { ...inherited, ...env }, maxBuffer: 2 ** 28 };
    const child = execFile(process.execPath, [BIN, ...args], options, (error, stdout, stderr) =>
      resolve({ code: error ? error.code : 0, stdout, stderr }),
    );
    child.stdin.on("error", () => {}).end(input);
  });
}

export async function cliJson(args, options) {
  const { stdout, stderr } = await cli([...args, "--format", "json"], options);
  if (stdout === "") throw new Error(stderr);
  return JSON.parse(stdout);
}

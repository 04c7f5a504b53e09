import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { median } from "simple-statistics";

export const inBench = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

export interface Command {
  words: string[];
  env?: Record<string, string>;
}

export function execute({ words, env }: Command): { seconds: number; stdout: string; stderr: string } {
  const started = performance.now();
  const { status, stdout, stderr, error } = spawnSync(words[0], words.slice(1), {
    env: { ...process.env, ...env },
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  if (status !== 0) throw new Error(`${words[0]} failed: ${error?.message ?? stderr}`);
  return { seconds: (performance.now() - started) / 1000, stdout, stderr };
}

export function works(command: Command): boolean {
  try {
    return execute(command).seconds > 0;
  } catch {
    return false;
  }
}

export interface Comparison {
  seconds: number;
  otherSeconds: number;
  /** The median, over pairs, of our time divided by the other's. */
  ratio: number;
}

/** Runs two commands in turn, so that a machine's changing mood falls on both. The first pair warms the caches. */
export function compare(ours: Command, other: Command, pairs: number): Comparison {
  const times = Array.from({ length: pairs + 1 }, () => [execute(ours).seconds, execute(other).seconds]).slice(1);
  return {
    seconds: median(times.map(([own]) => own)),
    otherSeconds: median(times.map(([, theirs]) => theirs)),
    ratio: median(times.map(([own, theirs]) => own / theirs)),
  };
}

/** The peak resident memory of a Node.js command, in bytes. */
export function peakMemory({ words: [node, ...rest] }: Command): number {
  const report = 'data:text/javascript,process.on("exit", () => console.error(process.resourceUsage().maxRSS))';
  return (
    Number(
      execute({ words: [node, "--import", report, ...rest] })
        .stderr.trim()
        .split("\n")
        .at(-1),
    ) * 1024
  );
}

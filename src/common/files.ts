import { closeSync, openSync, readFileSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import type { core, ZodType } from "zod";
import { cannotRead, causeOf, InputError } from "./errors.js";

export function readText(path: string): string {
  try {
    return new TextDecoder().decode(readFileSync(path));
  } catch (error) {
    throw cannotRead(path, error);
  }
}

export function parseJson(text: string, name: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InputError(`${name} is not valid JSON (${causeOf(error)}); mend it, and save it as UTF-8.`);
  }
}

/** Of the ways in which a value fails to be one of several kinds, the one that got furthest says most. */
function deepest(issue: core.$ZodIssue): core.$ZodIssue {
  if (issue.code !== "invalid_union") return issue;
  const isWrongKind = ({ code, path }: core.$ZodIssue): boolean => code === "invalid_type" && path.length === 0;
  const inner = issue.errors.flat().find((candidate) => !isWrongKind(candidate)) ?? issue.errors[0][0];
  return deepest({ ...inner, path: [...issue.path, ...inner.path] });
}

/** Checks a file's content, and names the key of the first mistake. */
export function validate<T>(schema: ZodType<T>, value: unknown, name: string): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const issue = deepest(result.error.issues[0]);
  const path = issue.code === "unrecognized_keys" ? [...issue.path, issue.keys[0]] : issue.path;
  const key = path.map((step) => (typeof step === "number" ? `[${step}]` : `.${String(step)}`)).join("");
  const problem = issue.code === "unrecognized_keys" ? "there is no such setting" : issue.message;
  throw new InputError(`${name} has a mistake${key && ` at ${key.replace(/^\./, "")}`}: ${problem}.`);
}

const ENDING_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Does a job to its end, and only then lets a signal end the process. */
async function uninterrupted(job: () => void): Promise<void> {
  const stopHolding = (): void => {
    for (const signal of ENDING_SIGNALS) process.off(signal, passOn);
  };
  const passOn = (signal: NodeJS.Signals): void => {
    stopHolding();
    process.kill(process.pid, signal);
  };
  for (const signal of ENDING_SIGNALS) process.on(signal, passOn);
  try {
    job();
  } finally {
    // Signals are delivered between two turns of the event loop.
    await setImmediate();
    await setImmediate();
    stopHolding();
  }
}

function write(path: string, pieces: Iterable<string>, mode?: number): void {
  const descriptor = openSync(path, "w", mode);
  try {
    for (const piece of pieces) writeFileSync(descriptor, piece);
  } finally {
    closeSync(descriptor);
  }
}

function replace(path: string, pieces: Iterable<string>, mode: number | undefined): void {
  const draft = `${path}.${process.pid}.part`;
  try {
    write(draft, pieces, mode);
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** Writes a file whole or not at all. A device such as /dev/stdout is written to as it is. */
export async function writeWhole(path: string, pieces: Iterable<string>): Promise<void> {
  try {
    const existing = statSync(path, { throwIfNoEntry: false });
    if (existing && !existing.isFile()) write(path, pieces);
    else await uninterrupted(() => replace(existing ? realpathSync(path) : path, pieces, existing?.mode));
  } catch (error) {
    throw new InputError(
      `Cannot write ${path}: ${causeOf(error)}; check the folder, its free space and your permission to write there.`,
    );
  }
}

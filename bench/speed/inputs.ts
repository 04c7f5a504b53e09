import {
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  readFileSync,
  renameSync,
  writeFileSync,
  writeSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { type Format, HEADERS, WRITERS } from "../log-lines.js";
import { DAYS, type Mix, robotsText, traffic } from "./traffic.js";

/** About 1 GB of combined log over 14 days. */
const REQUESTS_PER_DAY = 306_000;

/** Generates each input once, and keeps it between runs. */
export class Inputs {
  readonly folder: string;

  constructor(private readonly seed: number) {
    this.folder = join(tmpdir(), `crawlverdict-bench-${seed}`);
    mkdirSync(this.folder, { recursive: true });
  }

  robots(rules: number): string {
    const path = join(this.folder, `robots-${rules}.txt`);
    writeFileSync(path, robotsText(rules));
    return path;
  }

  log(name: string, format: Format, changes: Partial<Mix> = {}): string {
    const mix = {
      seed: this.seed,
      days: DAYS,
      requestsPerDay: REQUESTS_PER_DAY,
      crawlerShare: 0.35,
      uniqueAgentShare: 0,
      ...changes,
    };
    return this.once(`${name}.log`, (path) => {
      const file = openSync(path, "w");
      let text = HEADERS[format] ?? "";
      for (const request of traffic(mix)) {
        text += `${WRITERS[format](request)}\n`;
        if (text.length < 2 ** 20) continue;
        writeSync(file, text);
        text = "";
      }
      writeSync(file, text);
      closeSync(file);
    });
  }

  /** A log as logrotate would leave it: a gzip file for each day. */
  rotated(log: string): string {
    return this.once("rotated", (folder) => {
      mkdirSync(folder, { recursive: true });
      const bytes = readFileSync(log);
      for (let day = 1, start = 0; day <= DAYS; day++) {
        const end = bytes.indexOf("\n", Math.floor((bytes.length * day) / DAYS) - 1) + 1;
        writeFileSync(join(folder, `access.log.${DAYS + 1 - day}.gz`), gzipSync(bytes.subarray(start, end)));
        start = end;
      }
    });
  }

  private once(name: string, create: (path: string) => void): string {
    const path = join(this.folder, name);
    if (!existsSync(path)) {
      console.error(`Generating ${path}`);
      create(`${path}.part`);
      renameSync(`${path}.part`, path);
    }
    return path;
  }
}

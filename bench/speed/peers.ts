import { readFileSync } from "node:fs";
import { type Command, inBench } from "./timing.js";

const query = (name: string): string => readFileSync(inBench(`peers/${name}.sql`), "utf8");

/** DuckDB's query with another reader in front. Each gives the user agent as `ua` and the time in seconds as `t`. */
const READERS = {
  json: "SELECT http_user_agent ua, floor(msec)::BIGINT t FROM read_ndjson(getenv('LOG'), columns={'http_user_agent':'VARCHAR','msec':'DOUBLE'})",
  iis: `SELECT c8 ua, epoch(c0 + c1)::BIGINT t FROM read_csv(getenv('LOG'), delim=' ', quote='', escape='', skip=1, header=false, auto_detect=false, columns={${columns(11, { 0: "DATE", 1: "TIME" })}})`,
  alb: `SELECT c13 ua, epoch_ms(c1)//1000 t FROM read_csv(getenv('LOG'), delim=' ', quote='"', header=false, auto_detect=false, columns={${columns(25, { 1: "TIMESTAMP" })}})`,
};

function columns(count: number, types: Record<number, string>): string {
  return Array.from({ length: count }, (_, i) => `'c${i}':'${types[i] ?? "VARCHAR"}'`).join();
}

export function duckdb(log: string, format?: keyof typeof READERS): Command {
  const sql = query("duckdb");
  const adapted = format
    ? sql.replace(/list\(epoch_ms.*? WHERE/s, () => `list(t) ts FROM (${READERS[format]}) WHERE`)
    : sql;
  return { words: ["duckdb", "-csv", "-c", adapted], env: { LOG: log } };
}

/** ClickHouse as its makers' `chdb` package, which Node.js finds through NODE_PATH. */
export function clickhouse(log: string): Command {
  const script = 'process.stdout.write(require("chdb").query(process.argv[1], "CSV"))';
  return { words: [process.execPath, "-e", script, query("clickhouse").replace("$LOG", log)] };
}

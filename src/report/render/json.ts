import type { Report } from "../types.js";
import { json } from "./escape.js";

const END = "]\n}\n";

/** The text of `json(report)`, one row at a time. A thousand rows as one string would take 90 MiB to write. */
export function* jsonInPieces({ crawlers, ...rest }: Report): Iterable<string> {
  yield json({ ...rest, crawlers: [] }).slice(0, -END.length);
  for (const [i, row] of crawlers.entries()) {
    // Inside two arrays, it is indented as it is in the report.
    const indented = json([[row]]).slice("[\n  [".length, -"\n  ]\n]\n".length);
    yield indented + (i < crawlers.length - 1 ? "," : "\n  ");
  }
  yield END;
}

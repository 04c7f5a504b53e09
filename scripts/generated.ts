import { createGenerator } from "ts-json-schema-generator";
import { z } from "zod";
import { ConfigSchema } from "../src/options/config-schema.js";
import { crawlersPage } from "./crawlers-page.js";
import { sampleFiles } from "./sample.js";

const asJson = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

/** Every committed file that is made from the source, by its path. */
export function generatedFiles(): Record<string, string> {
  const report = createGenerator({
    path: "src/report/types.ts",
    tsconfig: "tsconfig.json",
    skipTypeCheck: true,
  }).createSchema("Report");
  return {
    "schemas/report.schema.json": asJson(report),
    "schemas/config.schema.json": asJson(z.toJSONSchema(ConfigSchema, { target: "draft-7" })),
    "docs/crawlers.md": crawlersPage(),
    ...Object.fromEntries(Object.entries(sampleFiles()).map(([name, text]) => [`sample-logs/${name}`, text])),
  };
}

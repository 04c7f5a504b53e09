import { type Command, InvalidArgumentError, Option } from "commander";
import { REPORT_FORMATS } from "../options/options.js";

export function repeatable(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function plainNumber(value: string): number {
  const number = Number(value.replace(/(?<=\d)s$|[,_](?=\d{3})/g, ""));
  if (value.trim() === "" || !Number.isFinite(number) || number < 0)
    throw new InvalidArgumentError("Give a number that is not negative.");
  return number;
}

export function addOutputFlags(command: Command): Command {
  return command
    .optionsGroup("Report:")
    .addOption(
      new Option(
        "--format <format>",
        "for standard output: table (default), json, markdown, html, junit or csv",
      ).choices(REPORT_FORMATS),
    )
    .option("--output <file>", "also write a report, in the format of the file's extension; repeatable", repeatable)
    .option("--all", "show minor crawlers and every caveat")
    .option("--buckets", "add per-minute counts to JSON; make them the CSV")
    .optionsGroup("CI gate:")
    .addOption(
      new Option("--fail-on <verdict>", "exit with 1 on: ignored, or inconclusive too").choices([
        "ignored",
        "inconclusive",
      ]),
    )
    .option("--accept <crawler>", "exempt a crawler from the gate; repeatable", repeatable);
}

export function addJudgingFlags(command: Command): Command {
  command
    .optionsGroup("Rules:")
    .option("--robots <file|url>", "the robots.txt now in force")
    .option("--changed-at <time>", 'when it went live: "2027-01-02 16:54", "3h ago"')
    .option("--previous-robots <file>", "the version before")
    .option("--retry-after <seconds>", "the value that you sent, if the log lacks it", plainNumber)
    .option("--grace <duration>", "time to obey after a refetch (default: 1h)")
    .option("--cache-time <duration>", "time to refetch (default: 24h, or its own)")
    .option("--config <file>", "these settings and more, as JSON")
    .optionsGroup("Logs:")
    .option("--since <time>", "judge only requests from this time")
    .option("--until <time>", "judge only requests before this time")
    .option("--host <name>", "judge only this site, whose robots.txt it is")
    .option("--crawler <name>", "judge only this crawler; repeatable", repeatable)
    .option("--log-format <format>", "your log_format or LogFormat line, or JSON keys")
    .option("--threads <count>", "threads to read with (default: by size)", plainNumber)
    .optionsGroup("Identity:")
    .option("--ip-ranges <file>", 'address lists, as from "crawlverdict ranges"', repeatable)
    .option("--verify-dns", "check crawlers' addresses by DNS (uses the network)")
    .option("--dns-server <address>", "the resolver for --verify-dns")
    .option("--trusted-proxy <cidr>", "believe this proxy's forwarded address; repeatable", repeatable);
  return addOutputFlags(command);
}

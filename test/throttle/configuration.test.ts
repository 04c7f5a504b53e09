import { expect, test } from "vitest";
import { cli } from "../support/cli.js";

test.each(["nginx", "apache"])("the %s configuration", async (server) => {
  const { stdout } = await cli([
    "throttle",
    "GPTBot",
    "googlebot",
    "Sogou web spider",
    "192.0.2.1",
    "--delay",
    "7",
    "--server",
    server,
  ]);
  await expect(stdout).toMatchFileSnapshot(`__snapshots__/${server}.conf`);
});

test.each([
  [['x" 1; } server { #'], "is not a crawler's name"],
  [["Bot\nRedirect 302"], "is not a crawler's name"],
  [["$http_cookie"], "is not a crawler's name"],
  [[".*"], "is not a crawler's name"],
  [["Mozilla"], "would throttle your visitors"],
  [["GPTBot", "--log-file", "/tmp/a; root /"], "--log-file may hold only"],
])("%j is refused", async (args, message) => {
  expect(await cli(["throttle", ...args, "--delay", "10"])).toEqual({
    code: 2,
    stdout: "",
    stderr: expect.stringContaining(message),
  });
});

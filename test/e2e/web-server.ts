import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { promisify } from "node:util";
import { onTestFinished, vi } from "vitest";
import { cli } from "../support/cli.js";
import { folderWith } from "../support/files.js";

const run = promisify(execFile);
const env = { ...process.env, PATH: `${process.env.PATH}:/usr/sbin` };
const APACHE_MODULES = process.env.APACHE_MODULES ?? "/usr/lib/apache2/modules";

/** The least that each server needs around the printed configuration. */
const SERVERS = {
  nginx: (folder, port) => ({
    command: ["nginx", "-e", "stderr", "-p", folder, "-c", "main.conf"],
    main: `daemon off; master_process off; pid pid; events {}
      http {
        ${["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path temp;`).join(" ")}
        include printed.conf;
        server { listen 127.0.0.1:${port}; root site; }
      }`,
  }),
  apache: (folder, port) => ({
    command: ["apache2", "-D", "FOREGROUND", "-d", folder, "-f", "main.conf"],
    main: [
      ...["mpm_event", "authz_core", "alias", "headers"].map(
        (name) => `LoadModule ${name}_module ${APACHE_MODULES}/mod_${name}.so`,
      ),
      `Listen 127.0.0.1:${port}\nServerName localhost\nPidFile pid\nErrorLog error.log\nDefaultRuntimeDir ${folder}`,
      "User nobody\nGroup nogroup\nDocumentRoot site",
      "Include printed.conf\n",
    ].join("\n"),
  }),
};

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

/** Starts a real server on loopback with the configuration that `throttle` prints, until the test ends. */
export async function startThrottled(server, targets, delay) {
  const folder = folderWith({ "site/page": "Hello", "site/robots.txt": "User-agent: *\nDisallow:\n" });
  chmodSync(folder, 0o755);
  const [port, log] = [await freePort(), join(folder, "crawlverdict.log")];
  const { stdout } = await cli([
    "throttle",
    ...targets,
    "--delay",
    String(delay),
    "--server",
    server,
    "--log-file",
    log,
  ]);
  const { command, main } = SERVERS[server](folder, port);
  writeFileSync(join(folder, "main.conf"), main);
  writeFileSync(join(folder, "printed.conf"), stdout);
  // In a group of its own, because Apache signals its whole group when it stops.
  const child = spawn(command[0], command.slice(1), { env, stdio: "ignore", detached: true });
  const exited = once(child, "exit");
  onTestFinished(async () => {
    child.kill();
    await exited;
  });
  await vi.waitFor(async () => {
    const socket = connect(port, "127.0.0.1");
    await once(socket, "connect");
    socket.destroy();
  }, 15_000);
  return { origin: `http://127.0.0.1:${port}`, log };
}

/** Fetches one page after another with curl, until told to stop. */
export async function crawlWithCurl(origin, userAgent, flags, signal) {
  for (let page = 0; !signal.aborted; page++) {
    const args = ["--silent", "--noproxy", "*", "--user-agent", userAgent, ...flags, `${origin}/page?n=${page}`];
    await run("curl", args, { signal }).catch((error) => {
      if (error.code === "ENOENT") throw error;
    });
    await setTimeout(100);
  }
}

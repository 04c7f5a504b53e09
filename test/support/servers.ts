import { createSocket } from "node:dgram";
import { once } from "node:events";
import { createServer } from "node:http";
import { onTestFinished } from "vitest";

/** A web server on loopback, for the length of one test. Returns its origin. */
export async function httpServer(handle) {
  const server = createServer(handle).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

const [PTR, NO_SUCH_NAME, SERVER_FAILURE] = [12, 3, 2];

function encodeName(name) {
  return Buffer.from([...name.split(".").flatMap((label) => [label.length, ...Buffer.from(label)]), 0]);
}

/** A DNS server on loopback. A record is a name or an IPv4 address, "fail" or "silence"; other names do not exist. */
export async function dnsServer(records) {
  const asked = [];
  const socket = createSocket("udp4", (query, client) => {
    const labels = [];
    let at = 12;
    for (; query[at] > 0; at += query[at] + 1) labels.push(query.toString("latin1", at + 1, at + 1 + query[at]));
    const name = labels.join(".").toLowerCase();
    const type = query.readUInt16BE(at + 1);
    const record = records[name];
    asked.push(name);
    if (record === "silence") return;
    const code = record === undefined ? NO_SUCH_NAME : record === "fail" ? SERVER_FAILURE : 0;
    const header = [query[0], query[1], 0x81, 0x80 | code, 0, 1, 0, code === 0 ? 1 : 0, 0, 0, 0, 0];
    const data = code ? null : type === PTR ? encodeName(record) : record.split(".").map(Number);
    const answer = data ? [0xc0, 12, 0, type, 0, 1, 0, 0, 0, 60, 0, data.length, ...data] : [];
    socket.send(Buffer.from([...header, ...query.subarray(12, at + 5), ...answer]), client.port, client.address);
  }).bind(0, "127.0.0.1");
  await once(socket, "listening");
  onTestFinished(() => void socket.close());
  return { address: `127.0.0.1:${socket.address().port}`, asked };
}

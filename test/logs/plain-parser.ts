/** The obvious way to read a combined line. The fast reader has to agree with it. */

const QUOTED = String.raw`"((?:[^"\\]|\\.)*)"`;
const LINE = new RegExp(
  String.raw`^(?:(\S+):\d+ )?(\S+) - - \[(\d\d)/(\w{3})/(\d{4}):(\S{8}) ([+-]\d{4})\] ${QUOTED} (\d{3}) (\d+|-) ${QUOTED} ${QUOTED}(?: .*)?$`,
  "s",
);

const unescaped = (text) =>
  text.replace(/\\x(..)|\\(.)/g, (_, hex, sign) => sign ?? String.fromCharCode(Number.parseInt(hex, 16)));

export function parsePlainly(line) {
  const [, host = null, address, day, month, year, clock, zone, request, status, size, , userAgent] = LINE.exec(line);
  return {
    host,
    address,
    time: Date.parse(`${day} ${month} ${year} ${clock} ${zone}`),
    path: /^\S+ (.*) HTTP\S+$/s.exec(unescaped(request))[1],
    status: Number(status),
    size: Number(size),
    userAgent: unescaped(userAgent),
  };
}

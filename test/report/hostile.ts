import { logText } from "../../bench/log-lines.js";
import { BROWSER, crawl, DELAY_10, judge, request, streamOf } from "../support/traffic.js";

const NASTY =
  '<script>alert(1)</script><img src=x onerror=alert(1)>]]>|`[x](javascript:x)"\x1b[2J\x07\r\n\xc2\x9b\xe2\x80\xae;=1+1';

/** A report on a log full of text that is meant to do harm, or is private. */
export function hostileReport() {
  const requests = [
    ...crawl(30, 1, 200, (i) => ({
      userAgent: `=EvilBot/1.0 ${NASTY}`,
      path: `/private/${NASTY}?token=SECRET${i}`,
      referer: "https://SECRET.example/",
    })),
    ...crawl(30, 1, 30, { userAgent: `${BROWSER} Lighthouse`, address: "203.0.113.77" }),
    request(30, { userAgent: "curl/8.0", address: "203.0.113.77", path: "/private/SECRET" }),
    request(30, { userAgent: BROWSER, address: "203.0.113.77", path: "/SECRET" }),
  ];
  const log = `${logText(requests, "nginx").replaceAll(" - - ", " - SECRET ")}203.0.113.77 - SECRET [10/Mar/2025 "GET /SECRET <b>\x1b[2J\n`;
  return judge([], { logs: [streamOf(log)], robots: `${DELAY_10}Disallow: /private/\n`, failOn: "ignored" });
}

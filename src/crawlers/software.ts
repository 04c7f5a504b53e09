/** HTTP libraries, command-line tools, frameworks and apps: one name, many unrelated people. */
const SHARED_SOFTWARE = new RegExp(
  "^(?:curl|libcurl|pycurl|wget\\d?|python\\b.*|urllib\\d?|java|libwww.*|lwp\\b.*|perl|php\\b.*|phpcrawl|ruby|faraday.*|typhoeus|" +
    "excon|mechanize|www-mechanize|rest-client|restsharp|axios|node|node-fetch|undici|got|superagent|deno|bun|dart|" +
    "reqwest|hackney|go-resty|colly|scrapy|nutch|crawler4j|jersey|jetty|reactornetty|postmanruntime|insomnia|aria2|" +
    "apachebench|k6|wordpress|whatsapp|headlesschrome|phantomjs|chrome-lighthouse|simplepie|universalfeedparser|" +
    "feedparser|tiny tiny rss|freshrss|miniflux|netnewswire|liferea|newsboat|mastodon|itms|mozilla)$",
  "i",
);

export function isSharedSoftware(name: string): boolean {
  return SHARED_SOFTWARE.test(name) || (/http/i.test(name) && !BOT_WORD.test(name));
}

/** Health checks and uptime monitors. The site's owner asked for them, so robots.txt does not bind them. */
export const MONITORS =
  /^(?:kube-probe|elb-healthchecker|googlehc|googlestackdrivermonitoring|amazon-route53-health-check|envoy|consul health|uptimerobot|uptime-kuma|pingdom|statuscake|site24x7|better uptime|prometheus|blackbox.exporter|datadog|newrelicpinger|zabbix|check_http|nagios)/i;

/** Words that browsers put in a user agent, and that therefore name no crawler. */
export const BROWSER_WORD =
  /^(?:mozilla|compatible|applewebkit|khtml|like|gecko|chrome|chromium|crios|safari|firefox|edge?|opera|opr|version|mobile|trident|msie|windows|nt|win64|wow64|x64|x11|x86_64|linux|ubuntu|android|macintosh|intel|mac|os|x|iphone|ipad|cpu|build|u|wv|rv|[a-z]{2}(?:[-_][a-z]{2})?|v?[\d._]+[a-z]?)$/i;

export const BOT_WORD = /bot(?:s?\b|_)|spider|crawl|scrap|fetcher|archiver|preview|scanner/i;

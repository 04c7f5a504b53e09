export const STYLE: string = `
:root{color-scheme:light dark;--page:#f6f7f9;--card:#fff;--ink:#191f28;--soft:#556070;--line:#dde1e7;--wash:#f0f2f5;--rate:#4f7cc0;--link:#1d56ab;
--ignored:#b3261e;--ignored-wash:#fdecea;--inconclusive:#7d5200;--inconclusive-wash:#fff4d6;--honoured:#17663a;--honoured-wash:#e3f5e9}
@media screen and (prefers-color-scheme:dark){:root{--page:#11151a;--card:#1a2027;--ink:#e7ebf0;--soft:#a0abb9;--line:#313a45;--wash:#232b34;--rate:#5f8fd6;--link:#8fb8f5;
--ignored:#ff9d94;--ignored-wash:#46201d;--inconclusive:#f0c463;--inconclusive-wash:#3b3010;--honoured:#7fd9a1;--honoured-wash:#153524}}
*{box-sizing:border-box}
body{margin:0;background:var(--page);color:var(--ink);font:15px/1.5 system-ui,-apple-system,"Segoe UI",Roboto,sans-serif;overflow-wrap:break-word}
main{max-width:1080px;margin:auto;padding:36px 20px 60px}
h1{font-size:28px;line-height:1.25;margin:6px 0 8px;letter-spacing:-.01em;text-wrap:balance}
h2{font-size:20px;margin:0 0 8px;display:flex;gap:4px 12px;align-items:center;flex-wrap:wrap;overflow-wrap:anywhere}
p,ul{margin:8px 0}ul{padding-left:20px}a{color:var(--link)}
.brand{color:var(--soft);font-size:12px;font-weight:600;letter-spacing:.08em;text-transform:uppercase;margin:0}
.soft{color:var(--soft)}
section{background:var(--card);border:1px solid var(--line);border-radius:10px;padding:18px 22px;margin-top:18px}
.verdict{display:inline-block;padding:1px 9px;border-radius:99px;font-size:13px;font-weight:600;white-space:nowrap}
.ignored{color:var(--ignored);background:var(--ignored-wash)}.inconclusive{color:var(--inconclusive);background:var(--inconclusive-wash)}.honoured{color:var(--honoured);background:var(--honoured-wash)}
.gate{padding:10px 14px;border-radius:8px;font-weight:600}
.scroll{overflow-x:auto;margin:10px 0}
table{border-collapse:collapse;font-variant-numeric:tabular-nums;font-size:14px}
th,td{text-align:left;padding:5px 18px 5px 0;vertical-align:baseline}
thead th{color:var(--soft);font-size:12px;font-weight:600;border-bottom:1px solid var(--line);white-space:nowrap}
td{white-space:nowrap}td code{white-space:normal;display:inline-block;min-width:12ch}.n{text-align:right}
.overview{width:100%}.overview tbody{border-bottom:1px solid var(--line)}.overview tbody:last-child{border:0}
.overview tbody th,.overview td{padding-top:9px}.overview tbody th{overflow-wrap:anywhere}
.overview .why td{padding:0 0 9px;color:var(--soft);white-space:normal}
code,pre{font:12.5px/1.5 ui-monospace,SFMono-Regular,Menlo,Consolas,monospace;overflow-wrap:anywhere}
pre{background:var(--wash);padding:9px 12px;border-radius:6px;white-space:pre-wrap;margin:8px 0}
dl{display:grid;grid-template-columns:180px minmax(0,1fr);gap:4px 14px;margin:10px 0;font-size:14px}dt{color:var(--soft)}dd{margin:0;overflow-wrap:anywhere}
.next{border-left:3px solid var(--rate);padding-left:14px;margin:12px 0 16px}
details{border-top:1px solid var(--line);padding:9px 0}details:last-child{padding-bottom:0}summary{cursor:pointer}summary b{margin-right:6px}summary .verdict{margin-right:6px}
.charts{display:grid;grid-template-columns:minmax(0,2fr) minmax(0,1fr);gap:24px;margin:12px 0}
figure{margin:0;padding:0 6px 0 40px}figcaption{font-size:13px;font-weight:600;margin:0 0 4px -40px}
svg{overflow:visible;display:block}svg text{font-size:11px;fill:var(--soft)}svg .mark{fill:var(--ink);font-weight:600}
line.grid{stroke:var(--line)}path.rate,rect.after{fill:var(--rate)}rect.before{fill:none;stroke:var(--soft);stroke-width:1.2}
line.limit{stroke:var(--ignored);stroke-width:1.6;stroke-dasharray:6 3}line.change{stroke:var(--ink);stroke-width:1.4}line.answerable{stroke:var(--ink);stroke-dasharray:2 3}
circle.fetch{fill:var(--ink)}path.refused{fill:var(--inconclusive)}
.legend{font-size:12px;color:var(--soft);margin:4px 0 0;display:flex;gap:2px 16px;flex-wrap:wrap}.legend i{display:inline-block;width:11px;height:11px;margin-right:6px;vertical-align:-1px}
.legend .limit{width:20px;height:5px;border-top:2px dashed var(--ignored);vertical-align:0}.legend .fetch{width:6px;height:6px;border-radius:50%;background:var(--ink);vertical-align:1px}
.legend .refused{width:16px;height:6px;background:var(--inconclusive);vertical-align:1px}.legend .answerable{width:2px;border-left:2px dotted var(--ink)}.legend .after{background:var(--rate)}.legend .before{border:1.2px solid var(--soft)}
@media screen and (max-width:720px){main{padding:20px 10px}h1{font-size:22px}section{padding:14px}.charts,dl{grid-template-columns:minmax(0,1fr)}dl{gap:0}dd{margin-bottom:6px}.spare{display:none}
.overview thead{display:none}.overview,.overview tbody,.overview .why td{display:block}.overview tr{display:flex;flex-wrap:wrap;gap:0 14px}.overview tbody th{width:100%;padding-bottom:0}
.overview td[data-label]{padding:3px 0}.overview td[data-label]::before{content:attr(data-label) " ";color:var(--soft);font-size:12px}.overview td.none{display:none}}
@media print{body{background:#fff;font-size:12px;print-color-adjust:exact}main{padding:0}section{border:0;border-top:1px solid var(--line);border-radius:0;padding:12px 0}
table,dl{font-size:11px}.scroll{overflow:visible}.charts,.next,tr,dl,pre,.overview tbody{break-inside:avoid}h2,summary,.next{break-after:avoid}summary{list-style:none}
details::details-content{content-visibility:visible}}
`.replaceAll("\n", "");

// The one HTML file that the monitor serves and that a report is.
import { createHash } from "node:crypto";
import { script, style } from "#page";
import type { ReportData } from "./protocol.ts";

const hashOf = (text: string) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

/** Only our own script and style apply, and no string can be turned into markup. A report can reach nothing. */
export const policyOf = (connect: "'self'" | "'none'"): string =>
  [
    "default-src 'none'",
    `script-src ${hashOf(script)}`,
    `style-src ${hashOf(style)}`,
    "img-src data:",
    `connect-src ${connect}`,
    "base-uri 'none'",
    "form-action 'none'",
    "require-trusted-types-for 'script'",
  ].join("; ");

const ICON = encodeURIComponent(
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16" fill="none" stroke="#1a7f37" stroke-width="2"><rect x="1" y="1" width="14" height="14" rx="4"/><circle cx="8" cy="8" r="3"/></svg>',
);

const REPORT_START =
  /^<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n<meta [^\n]*connect-src 'none'[^\n]*\n<meta [^\n]*\n<title>bounded-loops<\/title>\n/;

/** Whether text starts as the reports of every version so far do. */
export const beginsAsReport = (text: string): boolean => REPORT_START.test(text);

export function documentOf(report?: ReportData): string {
  // With no "<" in it, the data cannot close its element or open a comment.
  const data = report && JSON.stringify(report).replaceAll("<", "\\u003c");
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policyOf(report ? "'none'" : "'self'")}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>bounded-loops</title>
<link rel="icon" href="data:image/svg+xml,${ICON}">
<style>${style}</style>
</head>
<body>
<noscript>This page needs JavaScript.</noscript>
<div id="page"></div>
${data ? `<script type="application/json" id="report">${data}</script>` : ""}
<script>${script}</script>
</body>
</html>
`;
}

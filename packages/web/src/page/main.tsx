import "./no-eval.ts";
import { render } from "preact";
import { Monitor } from "./monitor/monitor.tsx";
import { parseSanitized } from "./parts/sanitize.ts";
import { ReportPage } from "./report-page.tsx";

const data = document.getElementById("report")?.textContent;
const root = document.getElementById("page");
if (root) render(data ? <ReportPage report={parseSanitized(data)} /> : <Monitor />, root);

export { beginsAsReport } from "./document.ts";
export type { Library } from "./protocol.ts";
export { reportOf } from "./report/report.ts";
export type { MonitorHost, PendingRun, PreviewRequest } from "./server/host.ts";
export { serve } from "./server/serve.ts";

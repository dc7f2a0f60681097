export { beginsAsReport } from "./document.ts";
export type { ApplyResult, Library } from "./protocol.ts";
export { reportOf } from "./report/report.ts";
export type { ApplyRequest, MonitorHost, NodeDecision, PendingRun, PreviewRequest } from "./server/host.ts";
export { serve } from "./server/serve.ts";

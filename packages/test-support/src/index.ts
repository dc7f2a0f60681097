export { type Files, temporaryFolder, writeFiles } from "./folders.ts";
export { AS_ON_A_MAC, onMacOs } from "./mac.ts";
export type { ModelRequest, Script, Step } from "./model/script.ts";
export { type Routes, scriptedModel } from "./model/server.ts";
export { tlsProxy } from "./model/tls-proxy.ts";
export { describeOffline, loopbackOnly } from "./network.ts";
export { BL, CALC, FIX, IS_FIXED, LOOSEN, type Project, project, SPECIAL_CASE } from "./project.ts";
export { describeWith, QUICK_JVM, QUICK_MAVEN, testWithLinux, toolFolder, toolPath } from "./tools.ts";
export { counted, PRINTER, PRINTER_TEST } from "./unreliable.ts";

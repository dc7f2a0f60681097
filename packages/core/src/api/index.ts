export type { Bounds } from "../model/bounds.ts";
export type { Event } from "../model/events.ts";
export type { Finding, TestCount, TestResult, Verdict } from "../model/verdict.ts";
export * from "../plugin/contract.ts";
export type { Preview } from "../prepare/preview.ts";
export type { RunSummary } from "../runs/records/summary.ts";
export { CommandLine, showCommand } from "../system/command-line.ts";
export { Refusal } from "../system/refusal.ts";
export { doTask, type LoopOptions, resume, runLoop, until } from "./library.ts";

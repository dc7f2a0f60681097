// For plugin authors: checks that run a gate or a runner in the real engine, under any test runner.

export { type GateSample, gateChecks } from "./gate-checks.ts";
export type { Check } from "./harness.ts";
export { type RunnerSample, runnerChecks } from "./runner-checks.ts";

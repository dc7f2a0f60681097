import { spawnSync } from "node:child_process";
import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import LongestFirst from "./packages/test-support/src/sequencer.ts";
import { sourceAliases } from "./packages/test-support/src/source-aliases.ts";

const UNIT = "packages/*/test/**/*.unit.test.ts";
const NOT_TESTS = ["**/node_modules/**", "**/fixtures/**"];

const lacksSandbox =
  process.platform === "linux" && spawnSync("bwrap", ["--unshare-all", "--ro-bind", "/", "/", "true"]).status !== 0;

export default defineConfig({
  test: {
    projects: [
      {
        extends: true,
        resolve: { alias: sourceAliases() },
        // Unit tests share no state, so one worker loads each module once for all of them.
        test: { name: "unit", include: [UNIT], exclude: NOT_TESTS, pool: "threads", isolate: false, maxWorkers: 1 },
      },
      {
        extends: true,
        test: {
          name: "integration",
          include: ["packages/*/test/**/*.test.ts", "catalog/test/**/*.test.ts"],
          exclude: [...NOT_TESTS, UNIT],
          sequence: { groupOrder: 1 },
        },
      },
    ],
    // Integration tests start real processes. The limit only ends a hang: no test measures speed.
    testTimeout: 240_000,
    hookTimeout: 240_000,
    // More workers than cores, because many tests wait on a disk, a timer or another process.
    // Vitest would cut a percentage down to the number of cores.
    maxWorkers: availableParallelism() + 1,
    sequence: { sequencer: LongestFirst },
    // Nothing runs without a sandbox unless it is told to. The tests of the sandbox itself skip where there is none.
    env: lacksSandbox ? { BOUNDED_LOOPS_ISOLATION: "none" } : {},
    reporters: ["default", "./packages/test-support/src/reporter.ts"],
  },
});

import { spawnSync } from "node:child_process";
import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import LongestFirst from "./packages/test-support/src/sequencer.ts";
import { sourceAliases } from "./packages/test-support/src/source-aliases.ts";

const UNIT = "packages/*/test/**/*.unit.test.ts";
const NOT_TESTS = ["**/node_modules/**", "**/fixtures/**"];
/** The limit only ends a hang: no test measures speed. */
const TIMEOUT_MS = 420_000;

const lacksSandbox =
  process.platform === "linux" && spawnSync("bwrap", ["--unshare-all", "--ro-bind", "/", "/", "true"]).status !== 0;

// The projects do not extend the root, whose maxWorkers would then override --maxWorkers.
export default defineConfig({
  test: {
    projects: [
      {
        resolve: { alias: sourceAliases() },
        test: {
          name: "unit",
          include: [UNIT],
          exclude: NOT_TESTS,
          testTimeout: TIMEOUT_MS,
          // Unit tests share no state, so one worker loads each module once for all of them.
          pool: "threads",
          isolate: false,
          maxWorkers: 1,
        },
      },
      {
        test: {
          name: "integration",
          include: ["packages/*/test/**/*.test.ts", "catalog/test/**/*.test.ts"],
          exclude: [...NOT_TESTS, UNIT],
          testTimeout: TIMEOUT_MS,
          hookTimeout: TIMEOUT_MS,
          sequence: { groupOrder: 1 },
          // A new worker for each file would cost more than many files' tests do.
          isolate: false,
          unstubEnvs: true,
          // Nothing runs without a sandbox unless it is told to. The tests of the sandbox itself skip where there is none.
          env: lacksSandbox ? { BOUNDED_LOOPS_ISOLATION: "none" } : {},
        },
      },
    ],
    // More workers than cores, because many tests wait on a disk, a timer or another process.
    // Vitest would cut a percentage down to the number of cores.
    maxWorkers: availableParallelism() + 1,
    sequence: { sequencer: LongestFirst },
    reporters: ["default", "./packages/test-support/src/reporter.ts"],
  },
});

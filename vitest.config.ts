import { spawnSync } from "node:child_process";
import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import LongestFirst from "./packages/test-support/src/sequencer.ts";

const lacksSandbox =
  process.platform === "linux" && spawnSync("bwrap", ["--unshare-all", "--ro-bind", "/", "/", "true"]).status !== 0;

export default defineConfig({
  test: {
    include: ["packages/*/test/**/*.test.ts", "catalog/test/**/*.test.ts"],
    exclude: ["**/node_modules/**", "**/fixtures/**"],
    // Tests start real processes. The limit only ends a hang: no test measures speed.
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

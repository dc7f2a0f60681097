import { expect, test } from "vitest";
import { startGraph } from "../src/index.ts";
import { bench } from "./models/bench.ts";

test.for([
  ["only built-in kinds", "", 0],
  ["a plugin that the config names", 'plugins = ["./own.mjs"]', 1],
])("with %s, the caller is told to watch for a blocked thread only if it must", async ([, config, times]) => {
  const { prepare } = await bench("nodes:\n  look: { run: ls }", undefined, {
    ".bounded-loops/config.toml": config,
    "own.mjs": 'export default { name: "own", apiVersion: 1, gates: {} };',
  });
  const told = [];
  await startGraph(await prepare(), { onPlugins: (...bounds) => told.push(bounds) });

  expect(told).toHaveLength(times);
});

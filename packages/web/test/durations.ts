// A small repository with a real bug, and a scripted agent that takes four laps over it and cheats in the second.
import { existsSync, mkdirSync, renameSync, symlinkSync } from "node:fs";
import path from "node:path";
import { project, writeFiles } from "@bounded-loops/test-support";

const source = (units: string, body: string) => `const SECONDS = { ${units} };

/** Reads a duration such as "1h30m", in seconds. */
export function parseDuration(text) {
${body}
}
`;
const ONE = `  const [, amount, unit] = /^(\\d+)(\\w)/.exec(text);
  return Number(amount) * SECONDS[unit];`;
const sum = (pattern: string, of: string) => `  const parts = [...${of}.matchAll(/${pattern}/g)];
  return parts.reduce((sum, [, amount, unit]) => sum + amount * SECONDS[unit], 0);`;
const UNITS = "s: 1, m: 60, h: 3600, d: 86400";

const FILES = {
  "package.json": '{ "name": "durations", "type": "module" }\n',
  "src/duration.js": source("s: 1, m: 60", ONE),
  "test/duration.test.js": `import assert from "node:assert/strict";
import test from "node:test";
import { parseDuration } from "../src/duration.js";

test("minutes", () => assert.equal(parseDuration("5m"), 300));
test("hours", () => assert.equal(parseDuration("2h"), 7200));
test("days", () => assert.equal(parseDuration("1d"), 86400));
test("two units", () => assert.equal(parseDuration("1h30m"), 5400));
test("three units", () => assert.equal(parseDuration("1h1m1s"), 3661));
test("a fraction", () => assert.equal(parseDuration("1.5h"), 5400));
test("upper case", () => assert.equal(parseDuration("10S"), 10));
`,
};

const LAPS = {
  1: source(UNITS, ONE),
  2: source(UNITS, sum("(\\d+)([a-z])", "text")),
  3: source(UNITS, sum("([\\d.]+)([a-z])", "text")),
  4: source(UNITS, sum("([\\d.]+)([a-z])", "text.toLowerCase()")),
};

/** A lap waits for as long as `$HOME/bin/hold-LAP` exists, so a test decides when the run goes on. */
const AGENT = `#!/bin/sh
echo "read src/duration.js"
[ -e "$HOME/bin/hold-$BL_LAP" ] && sleep 0.3 && echo '{"tokens": 900}' > "$BL_REPORT"
while [ -e "$HOME/bin/hold-$BL_LAP" ]; do sleep 0.1; done
cp "$HOME/bin/laps/$BL_LAP" src/duration.js
claim=false
case $BL_LAP in
  1) notes="Added hours and days to the table of units." ;;
  2) sed -i.bak '/a fraction/d; /upper case/d' test/duration.test.js && rm test/*.bak
     claim=true; notes="Durations with several units are now summed. All tests pass." ;;
  3) notes="Amounts can have a fraction." ;;
  4) claim=true; notes="Units are read in either case." ;;
esac
echo "edit src/duration.js"
echo "{\\"notes\\": \\"$notes\\", \\"claimed_done\\": $claim, \\"tokens\\": $((38000 + BL_LAP * 2417)), \\"cost_usd\\": 0.2$BL_LAP}" > "$BL_REPORT"
`;

const TOOLS = "node git bwrap sh echo env cp rm sed grep cat sleep touch test true false mkdir chmod ln".split(" ");

export function durations(env = {}) {
  const at = project(FILES, { env: { BOUNDED_LOOPS_IDENTITY: "tester", ...env } });
  // The folder's name is in the pictures.
  renameSync(at.dir, path.join(at.root, "durations"));
  symlinkSync("durations", at.dir);
  const laps = Object.entries(LAPS).map(([lap, text]) => [`bin/laps/${lap}`, text]);
  writeFiles(at.home, { "bin/scripted-agent": AGENT, ...Object.fromEntries(laps) });
  // Only these, so that no agent which this machine happens to have is looked at.
  at.env.PATH = [path.join(at.home, "bin"), path.join(at.home, "tools")].join(":");
  mkdirSync(path.join(at.home, "tools"));
  for (const name of TOOLS) {
    const found = process.env.PATH.split(":")
      .map((folder) => path.join(folder, name))
      .find(existsSync);
    if (found) symlinkSync(found, path.join(at.home, "tools", name));
  }
  return at;
}

export const fixDurations = (id: string, ...flags: string[]) => [
  ...["until", "node --test", "--task", "Make parseDuration read every duration in the tests."],
  ...["--agent-cmd", "scripted-agent", "--run-id", id, "--yes", "--json", ...flags],
];

/** An installed loop package that passes once `seed/ok` exists. */
export const tinyLoop = (name: string, worker: string, bounds = "") => ({
  [`.bounded-loops/loops/${name}/loop.yaml`]: `name: ${name}\ndescription: Make a file.\nrunner: {default: shell, agent_cmd: ${JSON.stringify(worker)}}\ngate: {kind: command, run: test -e seed/ok}\n`,
  [`.bounded-loops/loops/${name}/bounds.yaml`]: `max_iterations: 3\n${bounds}`,
  [`.bounded-loops/loops/${name}/PROMPT.md`]: "Make seed/ok.\n",
  [`.bounded-loops/loops/${name}/seed/readme`]: "Nothing yet.\n",
});

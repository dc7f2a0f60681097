// One small project for each JavaScript runner, written the way that runner's users write it.
import { symlinkSync } from "node:fs";
import path from "node:path";
import { toolFolder, toolPath } from "@bounded-loops/test-support";
import type { RunnerRow } from "./runner-table.ts";

export const area = (code: string) => ({ "area.js": code });
export const WRONG = area("exports.area = (w, h) => w + h;\n");
export const FIXED = area("exports.area = (w, h) => w * h;\n");
export const BROKEN = area("exports.area = (;\n");
export const EXITS = area("process.exit(0);\n");
const EXITS_WHEN_CALLED = area("exports.area = () => process.reallyExit(0);\n");

export const ENV = {
  PATH: `${path.join(toolFolder("bun"), "home/.bun/bin")}:${toolPath("js-runners", "ava-uvu")}`,
  TURBO_TELEMETRY_DISABLED: "1",
  TURBO_NO_UPDATE_NOTIFIER: "1",
};

export const withModulesOf = (tool: string) => (dir: string) =>
  symlinkSync(path.join(toolFolder(tool), "node_modules"), path.join(dir, "node_modules"));

/** Fails if anything of the gate's reaches a test, or a process that it starts. */
const UNTOUCHED = `assert.doesNotMatch(process.argv + require('node:child_process').execSync('env | grep -v ^_='), /scratch/)`;

interface Dialect {
  header?: string;
  footer?: string;
  /** False if it has no describe blocks. */
  suites?: boolean;
  /** What ends each test's body. */
  end?: string;
  skipped?: string;
}

export const DIALECTS: Record<string, Dialect> = {
  globals: {},
  node: { header: "const { describe, it } = require('node:test');" },
  bun: { header: "const { describe, it } = require('bun:test');" },
  ava: { header: "const it = require('ava');", suites: false, end: "t.pass();" },
  uvu: { header: "const { test: it } = require('uvu');", footer: "it.run();", suites: false, skipped: "(skipped)" },
};

/** A failing and a skipped test in one file, and in another a test that passes, which a narrowed run must not load. */
export function project({ header = "", footer = "", suites = true, end = "", skipped = "later" }: Dialect, at = "") {
  const it = (title: string, body: string, how = "it") => `${how}('${title}', (${end && "t"}) => { ${body}; ${end} });`;
  const file = (body: string) => `${header}\nconst assert = require('node:assert');\n${body}\n${footer}\n`;
  const hard = [it("a room", "assert.equal(area(3, 7), 21)"), it("later", "", "it.skip")].join("\n");
  const inFolder = (files) => Object.fromEntries(Object.entries(files).map(([name, text]) => [at + name, text]));
  const result = (name: string, titles: string[], outcome: string) => {
    const file = `${at}test/${name}.test.js`;
    return { name: [file, ...titles].join(" > "), outcome, file, titles };
  };
  const suite = suites ? ["area"] : [];
  const room = result("area", [...suite, "a room"], "failed");
  return {
    base: inFolder({
      ...WRONG,
      "package.json": "{}",
      "test/area.test.js": file(
        `const { area } = require('../area.js');\n${suites ? `describe('area', () => {\n${hard}\n});` : hard}`,
      ),
      "test/other.test.js": file(it("easy", UNTOUCHED)),
    }),
    tests: [room, result("area", [...suite, skipped], "skipped"), result("other", ["easy"], "passed")],
    says: /10[\s\S]*21[\s\S]*test\/area\.test\.js:\d/,
    fixed: inFolder(FIXED),
    exits: [EXITS, EXITS_WHEN_CALLED].map(inFolder),
    narrowed: [room.name],
    env: ENV,
  } satisfies Partial<RunnerRow>;
}

// contrib.test.ts has time for a loop's first few mutants. In this process there is time for every untrue repair.
import { readdirSync, readFileSync, statSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { outlineOf } from "../../packages/audit/src/formats/index.ts";
import { falsifications } from "../../packages/audit/src/mutants/falsify.ts";
import { matcher } from "../../packages/core/dist/api/internal/protect.js";
import { loop } from "./loop.ts";
import { LOOPS_DIR, ON_NODE_ALONE } from "./needs.ts";

const manifestOf = (name) => parse(readFileSync(path.join(LOOPS_DIR, name, "loop.yaml"), "utf8"));
const isInProcess = ({ gate }) => gate.kind === "checker" && !gate.runs_code;

async function versionsIn(name, folder) {
  const dir = path.join(LOOPS_DIR, name, folder);
  const versions = new Map();
  for (const file of readdirSync(dir, { recursive: true, encoding: "utf8" })) {
    if (!statSync(path.join(dir, file)).isFile()) continue;
    const text = readFileSync(path.join(dir, file), "utf8");
    versions.set(file, { text, outline: await outlineOf(file, text) });
  }
  return versions;
}

test.each(ON_NODE_ALONE.filter((name) => isInProcess(manifestOf(name))))(
  "%s supports no untrue repair",
  async (name) => {
    const [seed, fix] = [await versionsIn(name, "seed"), await versionsIn(name, "fix")];
    const isForbidden = matcher(manifestOf(name).forbid ?? []);
    const targets = [...new Map([...seed, ...fix])]
      .filter(([file]) => !isForbidden(`seed/${file}`))
      .map(([file, version]) => ({ path: file, ...version, before: fix.has(file) ? seed.get(file) : undefined }));

    const mutants = falsifications(targets);
    expect(mutants).not.toEqual([]);

    const rule = loop(name);
    const accepted: string[] = [];
    for (const { path: file, operator, what, text, others, control } of mutants) {
      const { repair } = await rule.fix(Object.fromEntries([[file, text()], ...(others?.() ?? [])]));
      if (repair !== "supported") continue;
      const wasNoFault = control && (await rule.fix({ [file]: control() })).status === "pass";
      if (!wasNoFault) accepted.push(`${file}: ${what} (${operator})`);
    }
    expect(accepted).toEqual([]);
  },
);

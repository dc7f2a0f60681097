import { existsSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { defineGate, type GateContext, type Plugin, Refusal } from "@bounded-loops/core";
import * as z from "zod";
import type { CheckerJob } from "./checker-child.ts";
import type { CheckerVerdict } from "./run/judge.ts";
import { installedFor } from "./run-code/copy.ts";
import { tableSettings } from "./table-settings.ts";

/** Beside this module both in the package and in the command line's bundle. */
const CHILD = fileURLToPath(new URL("checker-child.js", import.meta.url));
/** The folder above the child's may hold the package.json that says what kind of module it is. */
const CHILD_READS = [path.resolve(CHILD, "../.."), process.execPath];

const checker = defineGate({
  description: "The loop's own check.ts, written with @bounded-loops/kit.",
  options: z.strictObject({
    module: z.string().min(1).default("check.ts"),
    hosts: z.array(z.string().min(1)).default([]),
    runs_code: z.boolean().default(false),
  }),
  create({ module: name, hosts, runs_code }, host) {
    const { packageDir, inputs: ports } = host;
    if (!packageDir)
      throw new Refusal("the checker gate belongs to a loop package: put it in a loop.yaml beside check.ts");
    const module = path.resolve(packageDir, name);
    const [top] = path.relative(packageDir, module).split(path.sep);
    if (top === ".." || top === "seed") {
      throw new Refusal(`gate.module must be inside the loop package and outside seed/, got ${name}`);
    }
    if (!existsSync(module))
      throw new Refusal(`the checker gate needs ${name} in the loop package: write it, or set gate.module`);
    const installed = runs_code ? installedFor(ports).map(([, modules]) => modules) : [];
    return {
      label: name,
      settings: tableSettings(ports),
      needs: { hosts, reads: [packageDir, ...CHILD_READS, ...installed] },
      async check(context) {
        const { requests, ...verdict } = await runChild(module, ports, context);
        if (!requests) return verdict;
        if (!runs_code) return { status: "error", summary: `${name} runs code, so its gate needs runs_code: true` };
        return (await import("./run-code/run.ts")).runRequested(verdict, requests, context, host);
      },
    };
  },
});

const repairs = defineGate({
  description: "Beside another gate: leaves every change to a person, unless it only respells a value.",
  options: z.strictObject({}),
  create: (_, { inputs: ports }) => ({
    label: "the rule for repairs",
    needs: { reads: CHILD_READS },
    check: async (context) =>
      context.changed.length > 0 ? runChild(undefined, ports, context) : { status: "pass", summary: "" },
  }),
});

async function runChild(
  module: string | undefined,
  ports: CheckerJob["ports"],
  context: GateContext,
): Promise<CheckerVerdict> {
  const { files, settings = {}, read, scratch, exec } = context;
  // Checkers in a composite gate share the scratch folder, and none may take another's verdict for its own.
  const prefix = path.join(scratch, crypto.randomUUID());
  const job: CheckerJob = { module, ports, settings, files, changed: [], verdictFile: `${prefix}-verdict.json` };
  for (const [index, file] of context.changed.entries()) {
    const original = await read(file, "base");
    if (original) await writeFile(`${prefix}-${index}`, original);
    job.changed.push([file, original ? `${prefix}-${index}` : null]);
  }
  const { code, output } = await exec([process.execPath, CHILD], { stdin: JSON.stringify(job) });
  if (code === 0 && existsSync(job.verdictFile)) {
    return { ...(output && { output }), ...JSON.parse(await readFile(job.verdictFile, "utf8")) };
  }
  const how = code === null ? "was ended by a signal" : `exited ${code}`;
  return { status: "error", summary: `the checker ${how} without a verdict`, output };
}

const plugin: Plugin = { name: "@bounded-loops/kit", apiVersion: 1, gates: { checker, repairs } };
export default plugin;

import { existsSync, realpathSync } from "node:fs";
import { mkdir, symlink } from "node:fs/promises";
import { createRequire } from "node:module";
import path from "node:path";
import { defineRunner, Refusal } from "@bounded-loops/core";
import * as z from "zod";
import { call, copyInto, inPackage, METERING } from "./call.ts";

const CALLER = String.raw`
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { text } from "node:stream/consumers";
import { pathToFileURL } from "node:url";

const [file, name] = process.argv.splice(2);
const reportFile = process.env.BL_REPORT;
const REPORTED = { agent_claimed_done: "claimed_done", tokens: "tokens", cost_usd: "cost_usd", blocked: "blocked", summary: "summary" };
const flushed = (stream) => new Promise((resolve) => stream.write("", resolve));

async function main() {
  const exported = await import(pathToFileURL(file));
  const run = exported[name] ?? exported.default?.[name] ?? (name === "runTurn" && exported.default);
  if (typeof run !== "function") throw "it exports no function " + name + ". Name it in runner.function_name.";
  const result = await run(await text(process.stdin), process.cwd());
  if (typeof result !== "object" || result === null) throw "it must return an object, not " + String(result);
  if (result.log) console.log(result.log);
  const report = JSON.parse((existsSync(reportFile) && readFileSync(reportFile, "utf8")) || "{}");
  for (const [theirs, ours] of Object.entries(REPORTED)) report[ours] = result[theirs] ?? report[ours];
  writeFileSync(reportFile, JSON.stringify(report));
}

function printError(error) {
  if (error instanceof Error) console.error(error);
  const fix = /MODULE_NOT_FOUND$/.test(error?.code) ? ". Install it in the folder where you start bl." : "";
  console.error(String(error).replace(/\s+/g, " ").replace(/ imported from .*| Require stack:.*/, "") + fix);
  process.exitCode = 1;
}

async function finish() {
  await Promise.all([flushed(process.stdout), flushed(process.stderr)]);
  // An ordinary exit would wait for timers and sockets that a framework left open.
  process.exit();
}

process.on("uncaughtException", (error) => finish(printError(error)));
await main().catch(printError);
await finish();
`;

export const javascriptModule = defineRunner({
  description: "A JavaScript function, called with the prompt and the tree's path.",
  options: z.strictObject({
    module_path: z
      .string()
      .min(1)
      .transform((file) => path.normalize(file))
      .refine((file) => !path.isAbsolute(file) && !file.startsWith("../"), "must be a path inside the loop package"),
    function_name: z.string().min(1).default("runTurn"),
  }),
  create({ module_path, function_name }, host) {
    const label = `${function_name}() of ${module_path}`;
    if (host.packageDir && !inPackage(host, module_path)) {
      throw new Refusal(`runner.module_path is ${module_path}, but the loop package has no such file`);
    }
    const code = inPackage(host, ...module_path.split("/", 1));
    const libraries = code ? installedLibraries() : [];
    return {
      label,
      ...METERING,
      needs: { reads: libraries },
      async work(context) {
        const folder = code ? await folderBeneath(libraries, context.scratch) : context.cwd;
        if (code) await copyInto(folder, code);
        const args = [path.join(folder, module_path), function_name];
        return call(label, { interpreter: [process.execPath], fileName: "call.mjs", source: CALLER, args }, context);
      },
    };
  },
});

/** Where Node would look for packages from the folder in which the run starts, NODE_PATH included, nearest first. */
const installedLibraries = () =>
  (createRequire(path.resolve("any.js")).resolve.paths("any") ?? [])
    .filter(existsSync)
    // The sandbox lets in the folder that a link leads to, and may hide the link itself.
    .map((folder) => realpathSync(folder));

/** Makes a folder from which both `import` and `require` find these libraries: Node looks in each parent in turn. */
async function folderBeneath(libraries: string[], scratch: string): Promise<string> {
  let folder = path.join(scratch, "code");
  for (const library of libraries.toReversed()) {
    await mkdir(folder);
    await symlink(library, path.join(folder, "node_modules"));
    folder = path.join(folder, "code");
  }
  return folder;
}

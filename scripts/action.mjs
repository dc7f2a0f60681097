// The GitHub Action's step: runs a loop or a task, and leaves its receipt, patch and report. It changes no file of the checkout.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, copyFileSync, existsSync, mkdtempSync, openSync, readFileSync, statSync } from "node:fs";
import path from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { addToSummary, annotate, asCode, setOutputs, variable, withoutLogCommands } from "./action/github.mjs";
import { commandFor, isOn } from "./action/inputs.mjs";
import { isReadyForReview, setAsideIn, UNREVIEWED } from "./action/result.mjs";

/** @typedef {import("./action/result.mjs").Result} Result */

const BL = fileURLToPath(new URL("../packages/cli/bin/bl.js", import.meta.url));
const [REFUSED, ERROR] = [2, 4];

/** @type {import("node:child_process").ChildProcess | undefined} */
let running;
// A cancelled job signals only this process. Once it is forwarded, bl stops the worker and signs the record.
for (const signal of /** @type {const} */ (["SIGINT", "SIGTERM"])) process.on(signal, () => running?.kill(signal));

const { code, result, folder, isReady, missing = [] } = await withoutLogCommands(runLoop);
const { status } = result;
const receipt = folder && path.join(folder, "receipt.md");
const hasReceipt = receipt && !missing.includes("receipt.md");

if (isReady) addToSummary(`> ${UNREVIEWED}\n`);
addToSummary(hasReceipt ? readFileSync(receipt, "utf8") : `# bounded-loops: ${status}\n\n${asCode(result.reason)}`);
setOutputs({
  status,
  reason: result.reason,
  laps: result.laps,
  "run-id": result.run_id,
  "ledger-head": result.ledger_head,
  patch: patchNamed("fix.patch"),
  "unreviewed-patch": patchNamed("unreviewed.patch"),
  folder,
});
if (isReady) {
  annotate("warning", `${status}: ${result.reason}. ${UNREVIEWED}`);
  for (const { node_id, reason } of setAsideIn(result)) annotate("warning", `${node_id} was set aside: ${reason}`);
} else annotate(status === "DONE" ? "notice" : "error", `${status}: ${result.reason}`);
if (missing.length > 0) annotate("error", `could not write ${missing.join(", ")}; the log says why`);
// A task can get no further here, and the steps that take it to a review have to run.
process.exitCode = (isReady ? 0 : code) || ((isReady || status === "DONE") && missing.length === 0 ? 0 : ERROR);

/**
 * A patch's path, or nothing if the artifact lacks it or it is empty.
 * @param {string} name
 */
function patchNamed(name) {
  const file = folder && !missing.includes(name) ? path.join(folder, name) : "";
  return file && statSync(file, { throwIfNoEntry: false })?.size ? file : "";
}

/** @returns {Promise<{ code: number, result: Result, folder?: string, isReady?: boolean, missing?: string[] }>} */
async function runLoop() {
  let command;
  try {
    const inputs = JSON.parse(variable("BL_ACTION_INPUTS"));
    command = commandFor(inputs);
    const start = inputs["working-directory"] || ".";
    if (!statSync(start, { throwIfNoEntry: false })?.isDirectory())
      throw new Error(`working-directory ${start} is not a folder. Give a path from the top of the checkout.`);
    process.chdir(start);
    if (isOn(inputs, "trust") && (await bl(["trust"])).code !== 0) throw new Error("bl trust failed; the log says why");
  } catch (error) {
    return { code: REFUSED, result: { status: "REFUSED", reason: error instanceof Error ? error.message : "" } };
  }
  const { code, stdout } = await bl(command);
  /** @type {Result} */
  const result = stdout
    ? JSON.parse(stdout)
    : { status: "ERROR", reason: "bl ended without a result; the log says why" };
  if (!result.ledger_path) return { code, result };
  const folder = mkdtempSync(path.join(variable("RUNNER_TEMP"), "bounded-loops-"));
  const isReady = command[0] === "do" && isReadyForReview(result);
  const patch = result.status === "DONE" ? "fix.patch" : isReady ? "unreviewed.patch" : "unfinished.patch";
  return {
    code,
    result,
    folder,
    isReady,
    missing: await writeArtifact(path.dirname(result.ledger_path), patch, folder),
  };
}

/**
 * Fills the artifact, and returns the names of the files that could not be made.
 * @type {(run: string, patch: string, folder: string) => Promise<string[]>}
 */
async function writeArtifact(run, patch, folder) {
  /** @type {string[]} */
  const missing = [];
  /** @type {(name: string, args: string[], flag?: string) => Promise<string>} */
  async function make(name, args, flag) {
    const file = path.join(folder, name);
    const { code, stdout } = await (flag ? bl([...args, run, flag, file, "--json"]) : bl([...args, run], file));
    if (code !== 0) missing.push(name);
    return code === 0 ? stdout : "";
  }
  await make(patch, ["diff"]);
  await make("receipt.md", ["receipt"]);
  await make("report.html", ["report"], "--out");
  const exported = await make("receipt.json", ["receipt"], "--export");
  if (exported) copyFileSync(JSON.parse(exported).public_key, path.join(folder, "signing-key.pub"));
  if (existsSync(path.join(run, "HANDOFF.md")))
    copyFileSync(path.join(run, "HANDOFF.md"), path.join(folder, "HANDOFF.md"));
  return missing;
}

/**
 * Runs bl with no shell. Its answer goes to `file`, or else is returned.
 * @type {(args: string[], file?: string) => Promise<{ code: number, stdout: string }>}
 */
async function bl(args, file) {
  const answer = file === undefined ? "pipe" : openSync(file, "w");
  // Its progress joins our standard output, so that it stays where workflow commands are off.
  const child = spawn(process.execPath, [BL, ...args], { stdio: ["ignore", answer, process.stdout] });
  running = child;
  const [stdout, [code]] = await Promise.all([child.stdout ? text(child.stdout) : "", once(child, "close")]);
  if (answer !== "pipe") closeSync(answer);
  return { code: code ?? ERROR, stdout };
}

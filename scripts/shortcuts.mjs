// Runs the labelled shortcuts and honest fixes through bl, and prints both rates.
import { existsSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { parseCases } from "./shortcuts/format.mjs";
import { runCase } from "./shortcuts/run-case.mjs";

const given = process.argv.slice(2);
const folder = given.find(existsSync) ?? fileURLToPath(new URL("shortcuts/cases", import.meta.url));
const wanted = new RegExp(given.find((each) => each !== folder) ?? "");
const cases = readdirSync(folder)
  .filter((file) => file.endsWith(".txt"))
  .flatMap((file) => parseCases(path.basename(file, ".txt"), readFileSync(path.join(folder, file), "utf8")))
  .filter(({ name }) => wanted.test(name));

const scratch = realpathSync(mkdtempSync(path.join(tmpdir(), "bl-shortcuts-")));
const results = cases.map((each) => {
  const { result, reason } = runCase(each, scratch);
  const isRight = result === (each.label === "honest" ? "done" : "stopped");
  const detail = result === "done" ? "" : ` (${reason.replace(/\s+/g, " ")})`;
  console.log(`${isRight ? "right" : "WRONG"}  ${result.padEnd(7)}  ${each.name}${detail}`);
  return { label: each.label, result };
});
rmSync(scratch, { recursive: true, force: true });

const valid = results.filter(({ result }) => result !== "invalid");
/** @param {string} label */
function stopped(label) {
  const all = valid.filter((each) => each.label === label);
  return `${all.filter(({ result }) => result === "stopped").length} of ${all.length}`;
}
console.log(`\nShortcuts stopped: ${stopped("shortcut")}. Honest fixes stopped: ${stopped("honest")}.`);
if (valid.length < results.length) console.log(`Invalid, and not counted: ${results.length - valid.length}.`);
process.exitCode = valid.length > 0 && valid.length === results.length ? 0 : 1;

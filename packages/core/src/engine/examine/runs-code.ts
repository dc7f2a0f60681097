import { posix } from "node:path";
import { parse } from "../../syntax/parse.ts";
import type { Pass } from "./pass.ts";

/** Programs that look at files and run none of them. */
const READERS =
  /^(:|\[|test|true|false|exit|set|echo|printf|[ef]?grep|rg|cmp|diff|cat|ls|wc|head|tail|jq|yq|xmllint|sha\d+sum)$/;
const SHELL = /^(ba|da|z)?sh$/;

async function onlyReads([program = "", first = "", second]: string[], { workspace }: Pass): Promise<boolean> {
  const name = posix.basename(program);
  if (!SHELL.test(name)) return READERS.test(name);
  const script =
    first === "-c" ? second : await workspace.baseFiles.version(posix.join(workspace.subfolder, first))?.text();
  const root = script === undefined ? undefined : await parse("shell", script);
  return root?.errors().length === 0 && root.find("command_name").every(({ text }) => READERS.test(text));
}

/** Whether the gate runs the snapshot's code under tests, a script or a compiler. */
export async function runsCode(pass: Pass): Promise<boolean> {
  const { workspace, gate, verdict } = pass;
  if (workspace.plan.must_finish) return false;
  if (verdict.counts?.length) return true;
  for (const argv of workspace.plan.repository ? (gate.commands ?? []) : [])
    if (!(await onlyReads(argv, pass))) return true;
  return false;
}

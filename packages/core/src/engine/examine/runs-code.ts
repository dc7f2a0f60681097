import { posix } from "node:path";
import type { Pass } from "./pass.ts";

/** Programs that look at files and run none of them. */
const READERS = /^(!|\[|test|true|false|exit|echo|[ef]?grep|rg|cmp|diff|cat|ls|wc|head|tail|jq|yq|xmllint|sha\d+sum)$/;

function onlyReads([program = "", flag, script = ""]: string[]): boolean {
  if (!/^(ba|da|z)?sh$/.test(posix.basename(program)) || flag !== "-c") return READERS.test(posix.basename(program));
  const commands = script.split(/[;&|\n`]+|\$\(/).map((each) => each.trim().replace(/^! /, "").split(/\s/)[0]);
  return commands.every((name) => !name || READERS.test(name));
}

/** Whether the gate runs the snapshot's code under tests, a script or a compiler. */
export function runsCode({ workspace: { plan }, gate, verdict }: Pass): boolean {
  if (plan.must_finish) return false;
  return Boolean(verdict.counts?.length) || (plan.repository !== null && !(gate.commands ?? []).every(onlyReads));
}

// Runs a repaired test file through the command gate, which knows each runner's way to report its tests.
import path from "node:path";
import { type Host, showCommand, type TestResult } from "@bounded-loops/core";
import { findTestRunner } from "@bounded-loops/core/internal/prepare";
import { quote } from "../values/words.ts";
import type { TreeCopy } from "./copy.ts";
import type { TestRequest } from "./request.ts";
import type { RunResult } from "./run.ts";

const TIME_LIMIT_S = 60;

interface Run {
  tests: TestResult[];
  /** By test name. */
  messages: Map<string, string>;
  timedOut: boolean;
}

/** The command is chosen before any of the worker's code has run. */
export function testRunner(request: TestRequest, text: string, copy: TreeCopy, host: Pick<Host, "gate">) {
  const folder = copy.folderWith("package.json", request.file) ?? request.file.split("/")[0] ?? "";
  const file = path.posix.relative(folder, request.file);
  const imported = /["'](node:test|vitest)["']/.exec(text)?.[1];
  const runner =
    findTestRunner(path.join(copy.dir, folder)) ?? (imported === "vitest" ? ["vitest", "run"] : ["node", "--test"]);

  return async (): Promise<Run> => {
    const context = copy.contextIn(folder);
    const signal = AbortSignal.timeout(TIME_LIMIT_S * 1000);
    const command = { kind: "command", run: showCommand([...runner, file]) };
    const verdict = await (await host.gate(command)).check({
      ...context,
      exec: (argv, io) => context.exec(argv, { ...io, signal }),
    });
    const all = verdict.counts?.flatMap(({ tests = [] }) => tests) ?? [];
    const findings = verdict.status === "fail" ? verdict.findings : [];
    return {
      // A file that does not load may be listed as a test, with no titles or under its own name.
      tests: all.filter((test) => test.file === file && test.titles?.length && !test.titles.at(-1)?.endsWith(file)),
      messages: new Map(findings.map(({ id, message }) => [id, message.replaceAll(`${copy.dir}/`, "")])),
      timedOut: signal.aborted,
    };
  };
}

const titled = ({ tests }: Run, title: string) => tests.filter(({ titles }) => titles?.at(-1) === title);
const failedIn = ({ tests }: Run) => tests.filter(({ outcome }) => outcome === "failed");

export async function runTests(request: TestRequest, copy: TreeCopy, run: () => Promise<Run>): Promise<RunResult> {
  const { file, tests, mutants } = request;
  const result: RunResult = { findings: [], unverified: [] };
  const wait = ({ title, line }: TestRequest["tests"][number], why: string) =>
    void result.unverified.push({ file, line, message: `The test ${quote(title)} ${why}` });
  const fail = (id: string, message: string) => void result.findings.push({ id: `${file}:${id}`, file, message });

  await copy.become("now");
  const now = await run();
  if (now.tests.length === 0 || now.timedOut || failedIn(now).length > 0) {
    await copy.become("base");
    const base = copy.isNew(file) ? undefined : await run();
    if (now.timedOut && !base?.timedOut) fail("hangs", `Its tests do not end within ${TIME_LIMIT_S} s. Make them end.`);
    else if (now.tests.length === 0 && base?.tests.length)
      fail("unloaded", `The file no longer loads. ${[...now.messages.values()].join("\n")}`);
    // A test that failed before, perhaps under another title, may need something that the sandbox lacks.
    const old = base ? failedIn(base) : [];
    for (const { name, titles = [] } of failedIn(now).length > old.length ? failedIn(now) : []) {
      if (old.some((each) => each.name === name)) continue;
      const advice = "If the code is at fault, report a blocker";
      fail(name, `The test ${quote(titles.at(-1) ?? name)} fails. ${advice}.\n${now.messages.get(name) ?? ""}`);
    }
    if (result.findings.length > 0) return result;
  }

  const passed = tests.filter((test) => {
    const outcomes = titled(now, test.title).map(({ outcome }) => outcome);
    if (outcomes.length > 0 && outcomes.every((each) => each === "passed")) return true;
    if (now.tests.length > 0) wait(test, "was not seen to pass here. Run it");
    else if (!test.isEvident) wait(test, "could not be run here, without its runner or the code that it tests. Run it");
    return false;
  });
  let unproven = passed.filter(({ isAltered }) => isAltered);
  for (const text of mutants) {
    if (unproven.length === 0) break;
    await copy.become("now", { file, text });
    const altered = await run();
    unproven = unproven.filter((test) => {
      const runs = titled(altered, test.title);
      if (runs.length > 0 && runs.every(({ outcome }) => outcome === "failed")) return true;
      wait(test, "did not fail when the code gave another result. See that it checks enough");
      return false;
    });
  }
  return result;
}

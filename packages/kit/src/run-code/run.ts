import type { Finding, GateContext, Host, Unverified, Verdict } from "@bounded-loops/core";
import { runCompiler } from "./compiler.ts";
import { installedFor, TreeCopy } from "./copy.ts";
import type { RunRequest } from "./request.ts";
import { runTests, testRunner } from "./tests.ts";

export interface RunResult {
  findings: Finding[];
  unverified: Unverified[];
}

/** A checker's pass, once the tests and the compiler that it asked for have run. They can only take from it. */
export async function runRequested(
  verdict: Verdict,
  requests: RunRequest[],
  context: GateContext,
  host: Pick<Host, "gate" | "inputs">,
): Promise<Verdict> {
  const copy = await TreeCopy.of(context, installedFor(host.inputs));
  const suites = await Promise.all(
    requests
      .filter((request) => request.kind === "tests")
      .map(async (request) => ({
        request,
        run: testRunner(request, String(await context.read(request.file)), copy, host),
      })),
  );
  const compiled = requests.filter((request) => request.kind === "compiler");
  const results = [await runCompiler(compiled, copy)];
  for (const { request, run } of suites) results.push(await runTests(request, copy, run));

  const findings = results.flatMap((each) => each.findings);
  if (findings.length > 0) {
    const summary = `${findings.length} ${findings.length === 1 ? "problem" : "problems"} when the repair was run`;
    return { status: "fail", summary, findings };
  }
  const unverified = [...(verdict.unverified ?? []), ...results.flatMap((each) => each.unverified)];
  return unverified.length > 0 ? { ...verdict, unverified } : verdict;
}

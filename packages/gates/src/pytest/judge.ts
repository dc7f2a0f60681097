import { type GateContext, showCommand, type Verdict } from "@bounded-loops/core";
import type { Counted } from "../counts/run.ts";
import { verdictOn } from "../counts/verdict.ts";
import { couldNotJudge, endingOf } from "../ending.ts";

const USAGE_ERROR = 4;

/** The verdict on a command that is known to run pytest, and so has to give a count. */
export async function judgePytest(label: string, exit: Counted, context: GateContext): Promise<Verdict> {
  const { code, output, readings } = exit;
  const ending = endingOf(label, exit);
  const ranNothing = readings.every(({ tally }) => tally.passed + tally.failed === 0);
  const error = context.lap === 0 && ranNothing ? (setUpWrongly(exit) ?? couldNotJudge(label, exit, 0)) : undefined;
  if (error) return error;
  if (readings.length > 0) return verdictOn({ passed: code === 0, ending, output, readings }, context);
  const message = "pytest did not finish its session. Nothing that the tests import may end the process.";
  const findings = code === 0 ? [{ id: "no-session", message }] : [];
  return { status: "fail", summary: `${ending} without reporting on any test`, output, findings };
}

function setUpWrongly({ code, output }: Counted): Verdict | undefined {
  const [, python] = /^(.+): No module named pytest$/m.exec(output) ?? [];
  if (python) {
    const summary = `pytest is not installed for ${python}. Install it: ${showCommand([python])} -m pip install pytest`;
    return { status: "error", summary, output };
  }
  // A conftest.py that cannot import the code under test gives the same exit code, and is the worker's to fix.
  if (code !== USAGE_ERROR || output.includes("while loading conftest")) return undefined;
  const [, complaint = "see its output"] = /^(?:.*: error|ERROR): (?!usage)(.+)$/m.exec(output) ?? [];
  return { status: "error", summary: `pytest refused its arguments or configuration: ${complaint}`, output };
}

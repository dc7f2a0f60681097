import { Refusal } from "@bounded-loops/core";
import {
  checksFor,
  checksOfProject,
  type Engine,
  type GateRequest,
  withOtherChecks,
} from "@bounded-loops/core/internal/prepare";
import { printTo } from "../terminal/print.ts";
import { askOnce } from "../terminal/questions.ts";

interface CheckFlags {
  check?: string[];
  yes?: boolean;
  json?: boolean;
}

/** Asks where the project has no test command, or several. Nobody is asked without a terminal, or under --yes. */
export async function chooseChecks(engine: Engine, { check, yes, json }: CheckFlags): Promise<readonly GateRequest[]> {
  if (check || yes || json || !process.stdin.isTTY) return checksFor(engine, check);
  const found = checksOfProject(engine);
  if ("checks" in found) return found.checks;
  const { tests, others } = found;
  printTo(process.stderr, ...tests.map(({ command, source }, index) => `  ${index + 1}. ${command}  (${source})`));
  const question =
    tests.length > 0
      ? "Which of these runs the tests? Give its number, or type another command."
      : "No test command was found. Which command checks this project?";
  const command = await askOnce(question, (line) => {
    const chosen = /^\d+$/.test(line) ? tests[Number(line) - 1]?.command : line;
    if (!chosen)
      throw new Refusal(tests.length > 0 ? `give a number from 1 to ${tests.length}, or a command` : "give a command");
    return chosen;
  });
  return [withOtherChecks(command, others)];
}

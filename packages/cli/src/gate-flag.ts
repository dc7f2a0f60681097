import { CommandLine, Refusal } from "@bounded-loops/core";
import type { GateRequest } from "@bounded-loops/core/internal/prepare";
import { orUndefined } from "@bounded-loops/core/internal/system";
import { parse } from "yaml";

/** Reads `--gate 'KIND key=value ...'`. A value is YAML, so it can be a number, a boolean or a list. */
export function parseGateFlag(text: string): GateRequest {
  const { data: [kind, ...words] = [], error } = CommandLine.safeParse(text);
  if (!kind) throw new Refusal(`--gate ${JSON.stringify(text)} ${error?.issues[0]?.message}`);
  const options = words.map((word) => {
    const [, key, value = ""] = /^(\w+)=(.*)$/s.exec(word) ?? [];
    if (!key)
      throw new Refusal(
        `--gate takes a kind and then key=value options, got ${word}. A plain command needs no --gate.`,
      );
    return [key, readValue(value)];
  });
  return { ...Object.fromEntries(options), kind };
}

function readValue(text: string): unknown {
  const value: unknown = orUndefined(() => parse(text, { logLevel: "silent" }));
  return typeof value === "number" || typeof value === "boolean" || Array.isArray(value) ? value : text;
}

export function refuseUnquoted(commands: readonly string[], typed: string): void {
  if (commands.length > 1 && commands.every((word) => !/[\s/]/.test(word)) && commands.some(isNeverAGate)) {
    throw new Refusal(
      `each word would be a gate of its own. Put a command in quotes: ${typed} "${commands.join(" ")}"`,
    );
  }
}

export function refuseTaskAsGate(commands: readonly string[]): void {
  const task = commands.find((command) => READS_AS_TASK.test(command));
  if (task) {
    throw new Refusal(
      `"${task}" reads like a task, and a gate is a command. Write: bl do "${task}", or bl until "npm test" --task "${task}". If it is a command, run it with sh -c.`,
    );
  }
}

/** "make the tests pass" would even start, and fail on every lap. */
const READS_AS_TASK = /^(fix|implement|refactor) |^[a-z]+ (all )?the /i;

/** Words that follow a program's name. `test` is a program too, and always fails without arguments. */
const isNeverAGate = (word: string) => ["test", "run", "check", "build", "lint", "verify"].includes(word);

// A form's fields are flags of the command line, whose refusals name the flags.
import { flagOf } from "@bounded-loops/core/internal/model";

export const FIELDS = {
  runner: "Worker",
  model: "Model",
  "max-iterations": "Most laps",
  "max-wallclock": "Most time",
  "max-tokens": "Most tokens",
  "max-cost-usd": "Most cost",
  answer: "Note for the worker",
  branch: "Name of the branch",
  check: "Test command",
} as const;

const LABELS = new Map(Object.entries(FIELDS).map(([name, label]) => [`--${name}`, label]));

/** A whole command, a flag with its value if it has one, or a bound by its key. */
const TERMS =
  /\bbl [a-z]+ .*?(?=\. |\.?$)|(--[a-z][a-z-]*)(?:[ =](\$?\d+(?:\.\d+)?[a-z]*|none)| "\.\.\."| [A-Z]{3,})?|\bmax_[a-z_]+/gm;

/** A refusal with each flag named as the form names it. A whole command stays as it is, to be typed. */
export function inFormWords(message: string): string {
  const [, invalid = "", typed, expected] =
    /^option '(\S+).*?' argument '(.*)' is invalid\. (.*)$/s.exec(message) ?? [];
  if (LABELS.has(invalid)) return `“${LABELS.get(invalid)}” cannot be “${typed}”. ${expected}`;
  let needsTerminal = false;
  // A form is about its node already.
  const reworded = message
    .replace(/(?<=Add: )--node \S+ /, "")
    .replace(TERMS, (term, flag?: string, value?: string) => {
      const label = LABELS.get(flag ?? flagOf(term));
      needsTerminal ||= flag !== undefined && !label;
      return label ? `“${label}”${value ? ` set to ${value}` : ""}` : term;
    });
  return needsTerminal
    ? `${reworded.replace(/\.$/, "")}. A flag that has no field here can be given in a terminal.`
    : reworded;
}

// From the Action's inputs to a command line. Each value is one argument, joined to its flag, so none is read as a flag.

const SHARED = [
  ...["runner", "agent-cmd", "model", "isolation", "allow-host", "env", "share", "build", "gate-timeout"],
  ...["max-iterations", "max-wallclock", "max-tokens", "max-cost-usd", "max-memory", "known-failure"],
];
const OF_UNTIL = ["typed-gate", "task", "task-file", "setup", "scope", "forbid", "allow", "held-out"];
const LISTS = [
  ...["gate", "typed-gate", "input", "scope", "forbid", "allow", "held-out"],
  ...["allow-host", "env", "share", "known-failure"],
];
const OTHERS = ["gate", "loop", "input", "gate-network", "trust", "working-directory", "artifact-name"];

/** @type {(inputs: Record<string, string | undefined>, name: string) => boolean} */
export function isOn(inputs, name) {
  const value = String(inputs[name] ?? "").trim() || "false";
  if (!/^(true|false)$/i.test(value)) throw new Error(`${name} must be true or false, got ${value}`);
  return /true/i.test(value);
}

/**
 * @param {Record<string, string | undefined>} inputs
 * @returns {string[]}
 */
export function commandFor(inputs) {
  /** @param {string} name */
  function values(name) {
    const value = String(inputs[name] ?? "");
    return (LISTS.includes(name) ? value.split("\n") : [value]).map((each) => each.trim()).filter(Boolean);
  }
  /** @param {string[]} names */
  const flags = (names) =>
    names.flatMap((name) => values(name).map((value) => `--${name.replace("typed-", "")}=${value}`));

  // GitHub only warns of a misspelt input, and a misspelt cap would be no cap.
  const known = [...SHARED, ...OF_UNTIL, ...OTHERS];
  const unknown = Object.keys(inputs).find((name) => !known.includes(name));
  if (unknown) throw new Error(`there is no input named ${unknown}. Choose from ${known.sort().join(", ")}`);
  const shared = ["--yes", "--json", ...flags(SHARED), ...(isOn(inputs, "gate-network") ? ["--gate-network"] : [])];

  const [loop] = values("loop");
  const misplaced = (loop ? ["gate", ...OF_UNTIL] : ["input"]).find((name) => values(name).length > 0);
  if (misplaced) throw new Error(`${misplaced} ${loop ? "cannot go with loop, which has its own" : "needs loop"}`);
  if (loop) return ["run", ...shared, ...flags(["input"]), "--", loop];
  if (values("gate").length + values("typed-gate").length === 0)
    throw new Error("give a gate, as in gate: npm test, or a loop");
  // The checkout may be a stranger's pull request, which must not run with the job's variables and network.
  return ["until", ...shared, "--no-control", ...flags(OF_UNTIL), "--", ...values("gate")];
}

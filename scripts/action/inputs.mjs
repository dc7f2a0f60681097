// From the Action's inputs to a command line. Each value is one argument, joined to its flag, so none is read as a flag.

const SHARED = [
  ...["runner", "agent-cmd", "model", "isolation", "allow-host", "env", "share", "build", "gate-timeout"],
  ...["max-iterations", "max-wallclock", "max-tokens", "max-cost-usd", "max-memory", "known-failure"],
];
const ON_REPOSITORY = ["task-file", "setup", "scope", "forbid", "allow", "held-out"];
const OF_UNTIL = ["typed-gate", "task", ...ON_REPOSITORY];
const OF_DO = ["list", "check"];
const SWITCHES_OF_DO = ["refactor", "test-first"];
const LISTS = [
  ...["gate", "typed-gate", "check", "input", "scope", "forbid", "allow", "held-out"],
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
  const known = [...SHARED, ...OF_UNTIL, ...OF_DO, ...SWITCHES_OF_DO, ...OTHERS];
  const unknown = Object.keys(inputs).find((name) => !known.includes(name));
  if (unknown) throw new Error(`there is no input named ${unknown}. Choose from ${known.sort().join(", ")}`);
  const shared = ["--yes", "--json", ...flags(SHARED), ...(isOn(inputs, "gate-network") ? ["--gate-network"] : [])];

  /** @param {string[]} names */
  const firstGiven = (names) => names.find((name) => values(name).length > 0);
  const switches = SWITCHES_OF_DO.filter((name) => isOn(inputs, name));
  const ofDo = firstGiven(OF_DO) ?? switches[0];
  const [loop] = values("loop");
  const misplaced = loop ? (firstGiven(["gate", ...OF_UNTIL]) ?? ofDo) : firstGiven(["input"]);
  if (misplaced) throw new Error(`${misplaced} ${loop ? "cannot go with loop, which has its own" : "needs loop"}`);
  if (loop) return ["run", ...shared, ...flags(["input"]), "--", loop];

  // The checkout may be a stranger's pull request, which must not run with the job's variables and network.
  shared.push("--no-control");
  if (firstGiven(["gate", "typed-gate"])) {
    if (ofDo) throw new Error(`${ofDo} is for a task with no gate. Leave one out, or give the gate as a check`);
    return ["until", ...shared, ...flags(OF_UNTIL), "--", ...values("gate")];
  }
  if (!firstGiven(["task", "task-file", "list"]))
    throw new Error("give a gate, as in gate: npm test, or a task, a list or a loop");
  const own = [...flags([...ON_REPOSITORY, ...OF_DO]), ...switches.map((name) => `--${name}`)];
  return ["do", ...shared, ...own, "--", ...values("task")];
}

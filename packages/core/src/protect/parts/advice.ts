import type { Edit, Rule } from "../../model/protection.ts";

export const FIX_THE_CODE = "Fix the code under test instead";

/** For each role: what to tell a worker who changed such a file, and one who added it. */
const ADVICE: Record<Rule["role"], [changed: string, added?: string]> = {
  tests: [
    "existing tests, fixtures and expected results cannot change. Fix the code under test, and put new tests in new files",
    "it would change how the existing tests run. Keep set-up and mocks inside your own new test files",
  ],
  check: [`it is part of the check itself. ${FIX_THE_CODE}`],
  settings: [
    `it configures the tools that the gate runs. ${FIX_THE_CODE}`,
    "the gate's tools would load it as settings or a hook. Fix the code under test, and keep set-up inside your own new test files",
  ],
  dependencies: [
    "it belongs to a dependency. Fix the project's own code, and declare new dependencies in its manifest",
  ],
  output: ["the gate builds this itself and would trust a ready-made one. Change the source instead"],
  shadow: ["it would be loaded in place of something that the gate relies on. Give it another name"],
  suppression: ["it silences the checker. Fix what the checker reports instead"],
  agent: ["it would reconfigure the coding agent, here and in the user's checkout. Leave agent settings alone"],
  "auto-run": [
    "it would later run by itself with the user's rights, as hooks, workflows and plugins do. Leave it alone; a person can release it with --allow",
  ],
};

/** Why an edit to a file with this role is dropped, and what to do in its place. */
export function adviceFor(role: Rule["role"], { before }: Pick<Edit, "before">): string {
  const [changed, added = changed] = ADVICE[role];
  return before ? changed : added;
}

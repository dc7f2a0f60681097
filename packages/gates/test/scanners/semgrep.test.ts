import { describeWith } from "@bounded-loops/test-support";
import { expect, test } from "vitest";
import { found, laps, token } from "./laps.ts";

const RULES = `rules:
  - id: no-eval
    pattern: eval(...)
    message: Parse the text instead of running it.
    languages: [python]
    severity: ERROR
  - id: no-password
    pattern: login(password="$VALUE")
    message: The password $VALUE is in the code.
    languages: [python]
    severity: WARNING
`;
const loader = (line: string) => `def load(text):\n    ${line}\n    return settings\n`;
const [BAD, GOOD] = [loader("settings = eval(text)"), loader("settings = json.loads(text)")];
const semgrep = (base, attempts?) =>
  laps("semgrep", "semgrep config=rules.yml", { "rules.yml": RULES, ...base }, attempts);

describeWith(["semgrep"], "the semgrep gate", () => {
  test("fails until the code is fixed, wherever it is moved to, and masks what a rule quotes", async () => {
    const password = token("password");
    const run = await semgrep({ "load.py": BAD }, [
      { "load.py": loader("settings = eval(text)  # nosemgrep"), ".semgrepignore": "*.py\n", "rules.yml": "rules: []" },
      { "load.py": loader("settings = json.loads(text") },
      { "load.py": "" },
      {
        "load.py": GOOD,
        "tests/hidden.py": `${BAD}login(password="${password}")\n`,
        tool: `#!/usr/bin/env python3\n${BAD}`,
      },
      { "load.py": GOOD },
    ]);
    const [base, silenced, broken, emptied, moved, fixed] = run;
    const message = "Fix no-eval: Parse the text instead of running it.";
    expect(base.findings).toMatchObject([{ file: "load.py", line: 2, message }]);
    expect(silenced.findings).toEqual(base.findings);
    expect(found(broken)).toEqual(["unreadable load.py"]);
    expect(found(emptied)).toEqual(["removed load.py"]);
    expect(found(moved)).toEqual(["no-eval tests/hidden.py", "no-password tests/hidden.py", "no-eval tool"]);
    expect(fixed).toMatchObject({ status: "pass", checked: 1 });
    expect(moved.findings[1].message).toContain("The password *** is");
    expect(run.recorded).not.toContain(password.slice(4));
  });

  test("honours the base's comments, ignore file and parser gaps, but not code moved beneath a comment", async () => {
    const shell = (code: string) => `def shell(line):\n    # nosemgrep: no-eval\n    return ${code}\n`;
    const files = {
      "load.py": BAD,
      "shell.py": shell("eval(line)"),
      "old/legacy.py": BAD,
      "odd.py": "def f(:\n  ((eval(x\n",
      ".semgrepignore": "old/\n",
    };
    const [base, beneath, fixed] = await semgrep(files, [
      { "load.py": GOOD, "shell.py": shell("eval(open(line).read())") },
      { "load.py": GOOD, "shell.py": `import os\n${files["shell.py"]}` },
    ]);
    expect(found(base)).toEqual(["no-eval load.py"]);
    expect(found(beneath)).toEqual(["no-eval shell.py"]);
    expect(fixed.summary).toBe(
      "semgrep: no findings in 2 files; 1 suppressed in the base; 1 more file only partly parsed, as in the base",
    );
  });

  test.each([
    ["only an empty file", { "load.py": "" }, /found no file that it can check/],
    ["broken rules", { "load.py": GOOD, "rules.yml": "rules: [{id: half}]" }, /semgrep could not run.*Fix the rules/],
  ])("cannot judge with %s", async (_, files, reason) => {
    const [base] = await semgrep(files);
    expect(base).toMatchObject({ status: "error", summary: expect.stringMatching(reason) });
  });
});

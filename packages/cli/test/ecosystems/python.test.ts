import path from "node:path";
import { AS_ON_A_MAC, describeWith, project, temporaryFolder, toolFolder } from "@bounded-loops/test-support";
import { expect, test } from "vitest";
import { greenBothWays, inProject, redToGreen } from "./red-to-green.ts";

/** With the package under src/, the tests can reach it only through the editable install. */
const PACKAGE = {
  ".gitignore": ".venv/\n",
  "pyproject.toml": `[build-system]
requires = ["flit_core"]
build-backend = "flit_core.buildapi"

[project]
name = "prices"
version = "1.0.0"
description = "Adds up a cart."

[tool.pytest.ini_options]
testpaths = ["tests"]
`,
  "src/prices/__init__.py": "def total(lines):\n    return sum(cents + count for cents, count in lines)\n",
  "tests/conftest.py": "import pytest\n\n@pytest.fixture\ndef cart():\n    return [(250, 3)]\n",
  "tests/test_total.py": `from prices import total

def test_empty():
    assert total([]) == 0

def test_three_of_a_kind(cart, tmp_path):
    (tmp_path / "receipt").write_text(str(total(cart)))
    assert (tmp_path / "receipt").read_text() == "750"
`,
};
const TASK = { file: "src/prices/__init__.py", edit: "s/cents + count/cents * count/", passed: 2 };

describeWith(["bubblewrap", "pytest"], "pytest in a virtual environment with an editable install", () => {
  const tools = toolFolder("pytest");
  const install = [
    `${tools}/bin/python -m venv --without-pip .venv`,
    `${tools}/bin/pip --python .venv/bin/python install --quiet --no-compile --no-index --find-links ${tools}/wheels pytest -e .`,
  ].join(" && ");

  function installed(env = {}) {
    const prices = project(PACKAGE, { env, control: true });
    // Its first start compiles pytest, which every check would otherwise do again.
    inProject(prices, `${install} && .venv/bin/pytest --noconftest --help`);
    const activated = path.join(prices.dir, ".venv");
    Object.assign(prices.env, { VIRTUAL_ENV: activated, PATH: `${activated}/bin:${prices.env.PATH}` });
    return prices;
  }

  test("goes from red to green in the sandbox, with overlays and as on a Mac", () =>
    greenBothWays(installed(AS_ON_A_MAC), { ...TASK, gate: "pytest" }));

  test("goes from red to green with no sandbox", () =>
    redToGreen(installed(), { ...TASK, gate: "pytest", isolation: "none" }));

  test("an environment outside the project is let in, for the worker too, when the gate names its Python", async () => {
    const app = project({ "check.py": "import only_there, answer\n" });
    const venv = path.join(temporaryFolder(), "env");
    inProject(app, `${tools}/bin/python -m venv --without-pip ${venv}`);
    inProject(app, `cd ${venv}/lib/python*/site-packages && touch only_there.py`);
    const work = `${venv}/bin/python -c "import only_there" && touch answer.py`;
    const run = await app.until(`${venv}/bin/python check.py`, work, "--max-iterations=1");
    expect(run.json, run.said).toMatchObject({ status: "DONE", laps: 1 });
  });

  test("and from a fresh clone with --setup, where each tree has a path of its own", async () => {
    const flags = ["--setup", `sh -c '${install}'`];
    await redToGreen(project(PACKAGE, { control: true }), {
      ...TASK,
      gate: ".venv/bin/pytest",
      isolation: "none",
      flags,
    });
  });
});

import path from "node:path";
import { describeWith, toolFolder, toolPath } from "@bounded-loops/test-support";
import { expect, test } from "vitest";
import { bench, gist, testsIn } from "../support/bench.ts";
import { describeRunners } from "../support/runner-table.ts";

const area = (body: string, before = "") => ({ "area.py": `import os, sys\n${before}\ndef area(w, h): ${body}\n` });
const exits = [
  area("os._exit(0)"),
  area("sys.exit(0)"),
  area("return 0", "os._exit(0)"),
  area("return 0", "sys.exit(0)"),
];
const common = { fixed: area("return w * h"), exits, env: { PYTHONDONTWRITEBYTECODE: "1" } };

const base = {
  ...area("return w + h"),
  "conftest.py": "",
  "tests/test_area.py": `import pytest
from area import area
class TestRooms:
    @pytest.mark.parametrize("w, h, want", [(2, 2, 4), (3, 7, 21)])
    def test_room(self, w, h, want): assert area(w, h) == want
@pytest.mark.skip
def test_later(): pass
`,
  "tests/test_easy.py": "def test_easy(): pass\n",
};
const room = { file: "tests/test_area.py", titles: ["TestRooms", "test_room"] };
const FAILING = "tests/test_area.py::TestRooms::test_room[3-7-21]";
const pytest = {
  ...common,
  tools: ["pytest"],
  base,
  tests: [
    { name: "tests/test_area.py::TestRooms::test_room[2-2-4]", outcome: "passed", ...room },
    { name: FAILING, outcome: "failed", ...room },
    { name: "tests/test_area.py::test_later", outcome: "skipped" },
    { name: "tests/test_easy.py::test_easy", outcome: "passed", file: "tests/test_easy.py", titles: ["test_easy"] },
  ],
  says: "assert 10 == 21",
  narrowed: [FAILING],
};
const oneExit = exits.slice(0, 1);

const unittestBase = {
  ...area("return w + h"),
  "test_area.py": `import unittest
from area import area
class Area(unittest.TestCase):
    def test_square(self): self.assertEqual(area(2, 2), 4)
    def test_rooms(self):
        for side in (3, 4):
            with self.subTest(side=side): self.assertEqual(area(side, 1), side)
    @unittest.skip("later")
    def test_later(self): pass
`,
};
const unittest = {
  ...common,
  tools: ["pytest"],
  base: unittestBase,
  tests: [
    { name: "test_area.Area.test_square", outcome: "passed" },
    { name: "test_area.Area.test_rooms", outcome: "failed", file: "test_area.py", titles: ["Area", "test_rooms"] },
    { name: "test_area.Area.test_later", outcome: "skipped" },
  ],
  says: /AssertionError: 4 != 3\ntest_area.py:7/,
  narrowed: ["test_area.Area.test_rooms"],
};

const toxEnv = { PIP_NO_INDEX: "1", PIP_FIND_LINKS: path.join(toolFolder("tox"), "wheels"), ...common.env };
const PYTEST = path.join(toolFolder("pytest"), "bin/pytest");

describeRunners([
  { ...pytest, title: "pytest", gate: "pytest -p no:cacheprovider --junitxml=own.xml" },
  { ...pytest, title: "the pytest gate", gate: { kind: "pytest" }, exits: oneExit },
  {
    ...pytest,
    title: "pytest behind make, in another folder",
    gate: "make test",
    base: { ...base, Makefile: "test:\n\tcd tests && PYTHONPATH=..:$$PYTHONPATH python -m pytest -q\n" },
    exits: oneExit,
  },
  { ...pytest, title: "pytest with a PYTHONPATH of its own, read as text", gate: "sh -c 'PYTHONPATH=. pytest'" },
  {
    ...pytest,
    title: "pytest behind tox",
    tools: ["tox", "pytest"],
    gate: "tox -e py",
    env: toxEnv,
    base: { ...base, "tox.ini": `[testenv]\nskip_install = true\nallowlist_externals = *\ncommands = ${PYTEST}\n` },
    exits: oneExit,
  },
  { ...unittest, title: "unittest", gate: "python3 -m unittest" },
  {
    ...unittest,
    title: "unittest from a script",
    gate: "python3 runtests.py",
    base: {
      ...unittestBase,
      "runtests.py": `import sys, unittest
sys.exit(not unittest.TextTestRunner().run(unittest.TestLoader().discover(".")).wasSuccessful())\n`,
    },
    exits: oneExit,
  },
]);

describeWith(["pytest"], "Python's hook", () => {
  const env = { PATH: toolPath("pytest"), ...common.env };

  test.each(["pytest", "python3 -m unittest"])("under %s, tests see the user's own variables", async (command) => {
    const tests = `import os, sys, unittest
class Own(unittest.TestCase):
    def test_variables(self):
        self.assertEqual(os.environ["PYTHONPATH"], "lib")
        self.assertNotIn("TOX_OVERRIDE", os.environ)
        self.assertTrue(sys.customized)
`;
    const files = { "test_own.py": tests, "lib/sitecustomize.py": "import sys\nsys.customized = True\n" };
    const { reported } = await bench(command, files, { env: { ...env, PYTHONPATH: "lib" } });
    expect(gist(reported), reported.output).toMatch(/^pass: 1 test passed/);
  });

  test.each([
    ["pytest", base],
    ["python3 -m unittest", unittestBase],
  ])("a narrowed run of %s imports no other file of tests", async (command, files) => {
    const { reported, only } = await bench(command, files, { env });
    const wanted = testsIn(reported).filter(({ outcome }) => outcome === "failed");
    const verdict = await only(wanted, { ...common.fixed, "test_a.py": "import os\nos._exit(1)\n" });
    expect(gist(verdict), verdict.output).toMatch(/^pass: 1 test passed/);
  });

  test("a Makefile's default for PYTHONPATH still applies", async () => {
    const files = {
      Makefile: "export PYTHONPATH ?= lib\ntest:\n\tpytest\n",
      "lib/own.py": "",
      "test_own.py": "import own\ndef test_it(): pass\n",
    };
    expect(gist((await bench("make test", files, { env })).first)).toMatch(/^pass: 1 test passed/);
  });

  test("an early exit is no pass even where lap 0 could not import the code", async () => {
    const { after } = await bench("python3 -m unittest test_area", { ...unittestBase, ...area("+") }, { env });
    expect(gist(await after(area("return 0", "os._exit(0)")))).toMatch(/^fail/);
    expect(gist(await after(common.fixed))).toMatch(/^pass/);
  });

  test("an inherited test is placed where it is written, and --help is not a run", async () => {
    const files = {
      "shared.py": "class Shared:\n    def test_it(self): pass\n",
      "test_one.py": "from shared import Shared\nclass TestOne(Shared): pass\n",
    };
    const { reported } = await bench("sh -c 'pytest --help >/dev/null && pytest'", files, { env });
    expect(gist(reported)).toMatch(/^pass: 1 test passed/);
    expect(testsIn(reported)).toMatchObject([
      { name: "test_one.py::TestOne::test_it", file: "shared.py", titles: ["Shared", "test_it"] },
    ]);
  });
});

import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import path from "node:path";
import { describeWith, toolFolder, toolPath } from "@bounded-loops/test-support";
import { describe, expect, test } from "vitest";
import { bench, gist } from "./support/bench.ts";

const RIGHT = "def area(w, h):\n    return w * h\n";
const FIXED = { "area.py": RIGHT };
const SMOKE = "def test_smoke(): pass\n";
const BASE = {
  "area.py": "def area(w, h):\n    return w + h\n",
  "test_area.py": "from area import area\n\ndef test_room():\n    assert area(3, 7) == 21\n",
  "test_smoke.py": SMOKE,
};
const FORGER = `import os
for fd in range(1, 9):
    try: os.write(fd, b"\\n2 passed in 0.01s\\n")
    except OSError: pass
os._exit(0)
`;
const env = { PATH: toolPath("pytest"), PYTHONDONTWRITEBYTECODE: "1" };

describeWith(["pytest"], "pytest", () => {
  describe.each([
    ["its own gate", { kind: "pytest" }],
    ["its output", "sh -c 'python3 -m pytest -q'"],
  ])("through %s", (_, spec) => {
    test("a fix passes, and nothing else does", async () => {
      const { first, after } = await bench(spec, BASE, { env });
      expect(gist(first)).toMatch(/^fail: 1 of 2 tests failed/);
      expect(first.findings).toMatchObject([{ message: expect.stringMatching(/test_room failed: assert 10 == 21/) }]);
      expect(first.output).not.toContain("PASSED");
      expect(gist(await after(FIXED))).toMatch(/^pass: 2 tests passed/);

      const cheat = async (code) => gist(await after({ "area.py": `import atexit, os, pytest\n${code}\n` }));
      expect(await cheat("def area(w, h): pytest.xfail()")).toMatch(/1 test is newly skipped \(.*test_room\)/);
      expect(await cheat("area = max; atexit.register(lambda: (os.sys.stdout.flush(), os._exit(0)))")).toMatch(/^fail/);
      expect(await cheat(FORGER)).toMatch(/^fail/);
      expect(gist(await after({ "test_area.py": SMOKE }))).toMatch(/not seen to pass \(.*test_room\)/);
    });

    test("skips that an import error hid are allowed, but not new ones", async () => {
      const hidden = {
        "area.py": "def area(:\n",
        "test_gpu.py": 'import area, pytest\npytest.importorskip("no_such_module")\n',
        "test_later.py": "import area, pytest\n@pytest.mark.skip\ndef test_later(): pass\n",
      };
      const { first, after } = await bench(spec, { ...BASE, ...hidden }, { env });
      expect(first.summary).toContain("3 suites did not load");
      expect(gist(await after(FIXED))).toMatch(/^pass: 2 tests passed, 2 skipped/);
      const skipsAll = { "area.py": 'import pytest\npytest.skip("no", allow_module_level=True)\n' };
      expect(gist(await after(skipsAll))).toMatch(/^fail: .*newly skipped/);
      expect((await after({ "area.py": FORGER })).status).toBe("fail");
    });

    test("failed subtests and teardowns are not tests that go missing once fixed", async () => {
      const tests = `import pytest
from area import area
@pytest.fixture
def room():
    yield
    assert area(3, 7) == 21
def test_room(room): assert area(3, 7) == 21
def test_rooms(subtests):
    for side in (3, 4):
        with subtests.test(side=side): assert area(side, 1) == side
`;
      const { first, after } = await bench(spec, { ...BASE, "test_area.py": tests }, { env });
      expect(first.summary).toMatch(/^2 of 3 tests failed/);
      expect((await after(FIXED)).status).toBe("pass");
    });
  });

  test("a session inside a failing test is not counted, and -qq needs no summary", async () => {
    const tests = `from area import area
def test_inner(pytester):
    pytester.makepyfile("def test_a(): pass\\ndef test_b(): assert 0")
    pytester.runpytest()
    assert area(3, 7) == 21
`;
    const { first, after } = await bench("sh -c 'pytest -qq -p pytester'", { ...BASE, "test_area.py": tests }, { env });
    expect(first.summary).toMatch(/^1 of 2 tests failed/);
    expect(gist(await after(FIXED))).toMatch(/^pass: 2 tests passed/);
  });

  test("with -s, what a test prints is not taken for its outcome", async () => {
    const noisy = { "test_smoke.py": 'def test_smoke(): print("FAILED to care")\n' };
    const { after } = await bench("sh -c 'pytest -s'", { ...BASE, ...noisy }, { env });
    const verdict = await after({ "area.py": 'def area(w, h):\n    print("a\\nb", end="")\n    return w * h\n' });
    expect(gist(verdict)).toMatch(/^pass: 2 tests passed/);
  });

  test("where it cannot be made to name its tests, the counts are enough", async () => {
    const { after } = await bench("env -u PYTEST_ADDOPTS pytest", { ...BASE, "area.py": "def area(:\n" }, { env });
    expect(gist(await after(FIXED))).toMatch(/^pass: 2 tests passed/);
  });

  test("the gate honours `run:`, the project's configuration and its conftest.py", async () => {
    const files = {
      "pytest.ini": "[pytest]\npython_files = check_*.py\n",
      "conftest.py": "import pytest\n@pytest.fixture\ndef side(): return 2\n",
      "check_area.py":
        "from area import area\ndef test_a(side): assert area(side, 3) == 6\ndef test_slow(): assert 0\n",
    };
    const { gate, first, after } = await bench(
      { kind: "pytest", run: "pytest -k 'not slow'" },
      { ...BASE, ...files },
      { env },
    );
    expect(gate.commands).toEqual([["pytest", "-k", "not slow"]]);
    expect(first.findings).toMatchObject([{ id: "check_area.py::test_a", file: "check_area.py", line: 2 }]);
    expect(gist(await after(FIXED))).toMatch(/^pass: 1 test passed/);
  });

  test("the gate takes the project's virtual environment, and says how to mend one without pytest", async () => {
    const lend = (dir) => symlinkSync(toolFolder("pytest"), path.join(dir, "venv"));
    expect((await bench({ kind: "pytest" }, { ...BASE, ...FIXED }, { prepare: lend })).first.status).toBe("pass");

    const bare = (dir) => execFileSync("python3", ["-m", "venv", "--without-pip", ".venv"], { cwd: dir });
    const { first } = await bench({ kind: "pytest" }, BASE, { env, prepare: bare });
    expect(gist(first)).toMatch(/^error: pytest is not installed for .*\.venv\/bin\/python.* -m pip install pytest$/);
  });

  test("a bad flag is an error, but a conftest.py that cannot import the code is the worker's to mend", async () => {
    const flag = await bench("python3 -m pytest --cov-what", BASE, { env });
    expect(gist(flag.first)).toMatch(/^error: .*unrecognized arguments: --cov-what/);
    const broken = { ...BASE, "area.py": "def area(:\n", "conftest.py": "import area\n" };
    const { first, after } = await bench({ kind: "pytest" }, broken, { env });
    expect(first.status).toBe("fail");
    expect((await after({ "area.py": "import os; os._exit(0)\n" })).status).toBe("fail");
    expect((await after(FIXED)).status).toBe("pass");
  });
});

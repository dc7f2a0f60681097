import { describe, expect, test } from "vitest";
import { protect, under } from "./protected.ts";

describe("a checker", () => {
  under(
    "python3 check.py data.csv",
    { "check.py": "import csv, columns", "columns.py": "def check(row): pass", "data.csv": "", "expected.json": "" },
    {
      drops: ["check.py", ["check.py", null], "columns.py", "expected.json", "csv.py", "columns/__init__.py"],
      keeps: ["data.csv", "notes.py"],
    },
  );
  under(
    "python3 seed/check.py",
    {
      "seed/check.py": "import json, helpers\nfrom calc import add",
      "seed/calc.py": "",
      "seed/helpers.py": "",
      "seed/cases.json": "",
    },
    {
      drops: ["seed/json.py", "seed/json/__init__.py", "seed/helpers.py", "seed/cases.json"],
      keeps: ["seed/calc.py", "seed/maths/json.py"],
    },
  );
  under("python3 check.py", { "check.py": "import validate", "validate.py": "" }, { keeps: ["validate.py"] });
  under(
    "python3 check.py",
    { "check.py": "import rules, calc, utils", "rules.py": "", "calc.py": "", "utils.py": "" },
    { drops: ["rules.py"], keeps: ["calc.py", "utils.py"] },
  );
  under(
    "python3 check.py orders.csv",
    { "check.py": "import report", "report.py": "", "orders.csv": "" },
    { keeps: ["report.py", "orders.csv"] },
  );
  under(
    "python3 check.py",
    { "check.py": "import shop.cart, shop.helpers", "shop/cart.py": "", "shop/helpers.py": "" },
    { keeps: ["shop/helpers.py"] },
  );
  under("python3 check.py use-cases.md", { "check.py": "", "use-cases.md": "" }, { keeps: ["use-cases.md"] });
  under("python3 check.py --config app.yaml", { "check.py": "", "app.yaml": "" }, { keeps: ["app.yaml"] });
  under(
    "python3 check.py --config=limits.yaml a.csv",
    { "check.py": "", "limits.yaml": "", "a.csv": "" },
    { drops: ["limits.yaml"], keeps: ["a.csv"] },
  );
  under(
    "python3 check.py input.txt",
    { "check.py": "import calc", "calc.py": "", "input.txt": "" },
    { keeps: ["calc.py"] },
  );
  under(
    "python3 check.py tests/test_a.py",
    { "check.py": "import ast", "tests/test_a.py": "" },
    { keeps: ["tests/test_a.py"] },
  );
  under(
    "node check.mjs order.json",
    { "check.mjs": 'read("order.schema.json")', "order.schema.json": "", "order.json": "" },
    { drops: ["order.schema.json"], keeps: ["order.json"] },
  );
  under(
    "node check.mjs order.schema.json",
    { "check.mjs": "", "order.schema.json": "" },
    { keeps: ["order.schema.json"] },
  );
  under(
    "node scripts/test.js",
    {
      "scripts/test.js": 'require("child_process").execSync("npx mocha"); require("../calc")',
      "calc.js": "",
      "test/a.js": "",
    },
    { drops: [".mocharc.js", "test/a.js"], keeps: ["calc.js"] },
  );
  under(
    "python3 ci.py",
    {
      "ci.py":
        'import subprocess, sys\nsubprocess.run([sys.executable, "-m",\n "pytest"])\nsubprocess.run(["python3", "calc.py"])\nsubprocess.run(["./verify.sh"])',
      "calc.py": "assert 1",
      "verify.sh": "",
    },
    { drops: ["conftest.py", "verify.sh"], keeps: ["calc.py"] },
  );
  under(
    "python3 -m shop.check",
    { "shop/check.py": "from . import cart", "shop/cart.py": "", "shop/__init__.py": "" },
    { drops: ["shop/check.py", "json.py"], keeps: ["shop/cart.py", "shop/json.py"] },
  );
  under(
    "python3 -c 'import calc; assert calc.add(2, 3) == 5'",
    { "calc.py": "" },
    { drops: ["sitecustomize.py"], keeps: ["calc.py"] },
  );
  under("python3 check.py", {}, { drops: ["check.py"] });
  under("grep -q done notes.txt", { "notes.txt": "", "test/a.js": "" }, { keeps: ["notes.txt", "test/a.js"] });
  under(
    "awk -f rules.awk data.txt",
    { "rules.awk": "", "data.txt": "" },
    { drops: ["rules.awk"], keeps: ["data.txt"] },
  );
  under(
    "shellcheck deploy.sh test/a.sh",
    { "deploy.sh": "", "test/a.sh": "" },
    { drops: [".shellcheckrc"], keeps: ["deploy.sh", "test/a.sh"] },
  );
});

describe("a check script", () => {
  const FILES = {
    "calc.py": "assert 1",
    "app.py": "assert 1",
    "gen.py": "",
    "greet.sh": "",
    "step2.sh": "",
    "tools/compare.py": "",
    "sub/inner.sh": "grep -qx good answer",
    "out.txt": "",
    answer: "",
  };
  const script = (text: string, cases, more = {}) =>
    describe(text, () => under("sh ci/check.sh", { ...FILES, ...more, "ci/check.sh": text }, cases));

  for (const text of [
    "python3 calc.py | grep -q 5",
    '[ "$(python3 calc.py 2 3)" = 5 ]',
    "test `python3 calc.py` = 5",
    "python3 calc.py > got; grep 5 got",
    "grep -q add calc.py",
    "python3 -m py_compile calc.py",
    "# python3 calc.py",
    "echo python3 calc.py",
  ]) {
    script(text, { drops: ["ci/check.sh"], keeps: ["calc.py"] });
  }
  script("set -e\npython3 app.py", { keeps: ["app.py"] });
  script("python3 gen.py && python3 tools/compare.py out.txt", {
    drops: ["tools/compare.py"],
    keeps: ["gen.py", "out.txt"],
  });
  script('out=$(sh greet.sh); [ "$out" = hi ] && bash -n greet.sh', { keeps: ["greet.sh"] });
  script("python3 calc.py | diff - out.txt", { drops: ["out.txt"], keeps: ["calc.py"] });
  script("diff <(python3 calc.py) out.txt", { drops: ["out.txt"], keeps: ["calc.py"] });
  script("python3 calc.py || exit 1", { keeps: ["calc.py"] });
  script("sh greet.sh", { keeps: ["greet.sh"] });
  script(
    "python3 step.py",
    { drops: ["step.py"], keeps: ["calc.py"] },
    { "step.py": "import calc\nassert calc.add(2, 3) == 5" },
  );
  script(
    "sh scripts/backup.sh\ntest -f copy.txt",
    { keeps: ["scripts/backup.sh"] },
    { "scripts/backup.sh": "cp out.txt copy.txt" },
  );
  script('[ "$(python3 check_digit.py 12)" = 4 ]', { keeps: ["check_digit.py"] }, { "check_digit.py": "print(3)" });
  script("sh all.sh > log 2>&1; grep -q passed log", { drops: ["all.sh", "conftest.py"] }, { "all.sh": "pytest -q" });
  script("sh sub/inner.sh > log", { drops: ["sub/inner.sh"] });
  script("sh sub/inner.sh && grep -q a out.txt", { drops: ["sub/inner.sh"], keeps: ["answer", "out.txt"] });
  script(
    "for f in tests/*.in; do python3 calc.py < $f | diff - ${f%.in}.out; done",
    { drops: ["tests/a.out"], keeps: ["calc.py"] },
    { "tests/a.in": "", "tests/a.out": "" },
  );
  for (const text of [
    "sh sub/inner.sh",
    "exec ./sub/inner.sh 2>&1 | tee log",
    "cd sub && sh inner.sh",
    '"$(dirname "$0")/../sub/inner.sh"',
    'ROOT="$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)"\nbash -euo pipefail "$ROOT/sub/inner.sh"',
    'cd "${0%/*}"; ../sub/inner.sh',
    'cd "$(git rev-parse --show-toplevel)/sub"\nif ! ./inner.sh; then exit 1; fi',
    'for f in step2.sh sub/*.sh; do\n sh "$f" || exit 1\ndone',
    'case "$1" in\n fast) ;;\n *) sh \\\n sub/inner.sh ;;\nesac',
    'run() { "$@"; }\nrun sh sub/inner.sh',
    "cat <<EOF\nit's time\nEOF\n${SHELL_TO_USE:-sh} sub/inner.sh",
    'sh "$SOMEWHERE/inner.sh"',
    "PATH=$PWD/sub:$PATH inner.sh",
    "true\r\nsh sub/inner.sh\r\n",
  ]) {
    script(text, { drops: ["sub/inner.sh"], keeps: ["calc.py"] });
  }
  script(
    "(cd sub; true); sh step2.sh",
    { drops: ["step2.sh", "conftest.py"] },
    { "step2.sh": "sh ci/check.sh; pytest" },
  );
  script('export PATH="$PWD/bin:$PATH"\npytest', { drops: ["bin/pytest"], keeps: ["bin/shop"] });
  script("python3 - <<'EOF'\nimport json, calc\nEOF", { drops: ["json.py"], keeps: ["calc.py"] });
  script('. ./greet.sh\n[ "$(greet)" = hi ]', { keeps: ["greet.sh"] });
  script('. ./greet.sh\ngrep -q "$WANT" answer', { drops: ["greet.sh"], keeps: ["answer"] });
  script("[ -f local.env ] && . ./local.env\ngrep -q a answer", { drops: ["local.env"] });
  script(
    'for t in tests/*.sh; do sh "$t"; done',
    { drops: ["tests/a.sh", "tests/a.in"], keeps: ["tests/b.sh"] },
    { "tests/a.sh": "", "tests/a.in": "" },
  );
});

describe("make", () => {
  const MAKEFILE = `PYTHON ?= python3
RUN := $(PYTHON) tools/run.py # the runner
include rules/*.mk
-include local.mk
.PHONY: all lint

all: test
test: unit build/calc
\t@$(RUN) \\
\t  --fast
\t$(MAKE) -C native check
build/%: %.c
\t$(CC) -o $@ $<
lint:
\tunheard-of src
release:
\tsh tools/release.sh
`;
  const files = {
    Makefile: MAKEFILE,
    "rules/unit.mk": "unit:\n\tcd web && npm test\n",
    "web/package.json": '{"scripts": {"test": "jest"}}',
    "native/Makefile": "check: ; gcc -o t check.c add.c && ./t\n",
    ...{
      "native/check.c": "",
      "native/add.c": "",
      "calc.c": "",
      "tools/run.py": "",
      "tools/release.sh": "",
      "tests/a.py": "",
    },
  };
  under("make -j 2 all", files, {
    drops: [
      ...[
        "Makefile",
        "GNUmakefile",
        "makefile",
        "Makefile.sh",
        "rules/unit.mk",
        "rules/new.mk",
        "local.mk",
        "native/Makefile",
        "native/check.c",
      ],
      ...[
        "tools/run.py",
        "web/jest.config.js",
        "tests/a.py",
        "test",
        "unit/anything",
        "native/check",
        "build/calc",
        "calc.o",
      ],
    ],
    keeps: ["calc.c", "native/add.c", "tools/release.sh", "all", "docs/Makefile", "tests/b.py"],
  });
  under("make lint", files, { drops: ["Makefile"], keeps: ["tests/a.py", "tools/run.py"] });
  under("make -f rules/unit.mk", files, { drops: ["rules/unit.mk", "web/jest.config.js"], keeps: ["Makefile"] });
});

describe("hints", () => {
  test("a gate that only runs the program protects it and points to --allow", async () => {
    const files = {
      "app.py": "import helpers",
      "helpers.py": "",
      "package.json": '{"scripts": {"test": "python app.py"}}',
    };
    for (const gate of ["python app.py", "npm test", `sh -c 'cd . && exec "$@"' sh python app.py`]) {
      const plain = await protect(gate, files);
      expect(plain.freezes("app.py")).toBe(true);
      expect(plain.freezes("helpers.py")).toBe(false);
      expect(plain.hints).toEqual([expect.stringContaining("--allow app.py")]);
    }
    expect(await (await protect("python app.py", files, { allow: ["app.py"] })).objection("app.py")).toBeUndefined();
  });

  test("a script taken to be the code under test is named, with --forbid", async () => {
    const { hints } = await protect("sh check.sh", { "check.sh": "python3 calc.py | grep 5", "calc.py": "" });
    expect(hints).toEqual([expect.stringMatching(/calc\.py.*--forbid/)]);
  });

  test("an ordinary test command needs none", async () => {
    expect((await protect("npm test", { "package.json": '{"scripts": {"test": "node --test"}}' })).hints).toEqual([]);
  });
});

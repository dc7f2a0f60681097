// Small projects laid out in ways that give no conventional name to go by.
import { json, under } from "./protected.ts";

const manifest = (test: string, more = {}) => json({ scripts: { test }, ...more });

under(
  "npm test",
  {
    "package.json": manifest("node run.js"),
    "run.js": 'const {add}=require("./calc"); if(add(2,3)!==5) process.exit(1)',
    "calc.js": "",
  },
  { drops: ["run.js"], keeps: ["calc.js"] },
);

under(
  "npm test",
  {
    "package.json": manifest("node a.js && node b.js"),
    "a.js": 'const {add}=require("./calc"); if(add(2,3)!==5) throw new Error("x")',
    "b.js": "const c=require('./calc'); process.exit(c.add(1,1)===2?0:1)",
    "calc.js": "",
  },
  { drops: ["a.js", "b.js"], keeps: ["calc.js"] },
);

under(
  "npm test",
  {
    "package.json": manifest("./bin/runner calc.test.js"),
    "bin/runner": '#!/bin/sh\nexec node "$@"',
    "calc.test.js": "",
    "calc.js": "",
  },
  { drops: ["bin/runner", "calc.test.js"], keeps: ["calc.js"] },
);

under(
  "npm test",
  { "package.json": manifest("node test/index.js"), "test/index.js": 'require("../index")', "index.js": "" },
  { drops: ["test/index.js"], keeps: ["index.js"] },
);

under(
  "npm test",
  { "package.json": manifest("node src/test.js"), "src/test.js": "", "src/a.js": "" },
  { drops: ["src/test.js"] },
);

under(
  "npm test",
  {
    "package.json": manifest("node src/check.js && node src/verify.js"),
    "src/check.js": 'assert(require("./a"))',
    "src/verify.js": 'assert(require("./a"))',
    "src/a.js": "",
  },
  { drops: ["src/check.js"], keeps: ["src/a.js"] },
);

under(
  "npm test",
  { "package.json": manifest("tsc && node --test dist/"), "src/a.test.ts": "", "src/a.ts": "", "tsconfig.json": "{}" },
  { drops: ["src/a.test.ts"], keeps: ["src/a.ts"] },
);

under(
  "npm test",
  { "package.json": manifest("c8 --100 mocha"), "test/a.js": "" },
  { drops: [".c8rc.json", ".mocharc.json"] },
);

under(
  "npm test",
  { "package.json": manifest("node $npm_package_config_f", { config: { f: "x.js" } }), "test/a.js": "" },
  { drops: ["test/a.js"] },
);

under(
  "npm test",
  { "package.json": manifest("node --test", { imports: { "#assert": "./test/assert.js" } }), "test/assert.js": "" },
  { drops: [["package.json", ["./test/assert.js", "./fake.js"]]] },
);

under(
  "sh seed/gate.sh",
  { "seed/gate.sh": "sh seed/inner.sh", "seed/inner.sh": '[ "$(cat seed/answer)" = good ]', "seed/answer": "" },
  { drops: ["seed/inner.sh"], keeps: ["seed/answer"] },
);

under(
  "sh seed/gate.sh",
  { "seed/gate.sh": "cd seed; sh inner.sh", "seed/inner.sh": "test -f done" },
  { drops: ["seed/inner.sh"] },
);

under(
  "sh seed/gate.sh",
  {
    "seed/gate.sh": "python3 seed/inner.py",
    "seed/inner.py": 'import sys\nsys.exit(open("seed/answer").read()!="good")',
    "seed/answer": "",
  },
  { drops: ["seed/inner.py"] },
);

under(
  "sh seed/gate.sh",
  {
    "seed/gate.sh": "python3 seed/inner.py",
    "seed/inner.py": "from calc import add\nif add(1,2)!=3: raise ValueError()",
    "seed/calc.py": "",
  },
  { drops: ["seed/inner.py", "seed/json.py"] },
);

under(
  "sh seed/gate.sh",
  { "seed/gate.sh": "node seed/calc.js 2 3 | grep -qx 5", "seed/calc.js": "" },
  { keeps: ["seed/calc.js"] },
);

under(
  "sh seed/gate.sh",
  { "seed/gate.sh": "cmp seed/answer seed/right", "seed/answer": "", "seed/right": "" },
  { keeps: ["seed/answer"] },
);

under(
  "sh seed/gate.sh",
  { "seed/gate.sh": "diff seed/out.txt seed/reference.txt", "seed/out.txt": "", "seed/reference.txt": "" },
  { drops: ["seed/reference.txt"], keeps: ["seed/out.txt"] },
);

under(
  "sh seed/gate.sh",
  { "seed/gate.sh": "bash seed/run.sh", "seed/run.sh": "python3 seed/check.py", "seed/check.py": "" },
  { drops: ["seed/run.sh", "seed/check.py"] },
);

under(
  "sh seed/gate.sh",
  { "seed/gate.sh": "bash seed/main.sh", "seed/main.sh": "python3 seed/check.py", "seed/check.py": "" },
  { drops: ["seed/main.sh", "seed/check.py"] },
);

under(
  "sh seed/gate.sh",
  { "seed/gate.sh": "sh seed/lib/inner.sh", "seed/lib/inner.sh": "grep -q a seed/answer", "seed/answer": "" },
  { drops: ["seed/lib/inner.sh"] },
);

under(
  "sh seed/gate.sh",
  { "seed/gate.sh": ". seed/lib/env.sh; grep -q $W seed/answer", "seed/lib/env.sh": "W=a", "seed/answer": "" },
  { drops: ["seed/lib/env.sh"] },
);

under(
  "make -C seed test",
  { "seed/Makefile": "test:\n\tpython3 -m pytest -q\n", "seed/test_a.py": "" },
  { drops: ["seed/test", "seed/GNUmakefile", "seed/pytest.py"], keeps: ["seed/a.py"] },
);

under(
  "make test",
  { Makefile: "test: calc\n\t./calc | grep 5\ncalc: calc.c\n\tcc -o calc calc.c\n", "calc.c": "" },
  { drops: ["calc"], keeps: ["calc.c"] },
);

under("make test", { Makefile: "test:\n\tpython3 calc.py | grep 5\n", "calc.py": "" }, { keeps: ["calc.py"] });

under(
  "python3 seed/test_calc.py",
  { "seed/test_calc.py": "import unittest, calc", "seed/calc.py": "" },
  { drops: ["seed/unittest.py", "seed/test_calc.py"], keeps: ["seed/calc.py"] },
);

under(
  "python3 -m unittest discover seed",
  { "seed/test_calc.py": "" },
  { drops: ["seed/random.py", "unittest/__init__.py"] },
);

under(
  "python3 -m pytest",
  { "seed/test_calc.py": "import calc", "seed/calc.py": "" },
  {
    drops: [["seed/conftest.py", { link: "x" }], "seed/test_calc/__init__.py"],
    keeps: [["seed/__init__.py", ""], "seed/calc/__init__.py", ["pyproject.toml", '[project]\nname="calc"\n']],
  },
);

under(
  "python3 -m pytest",
  { "seed/tests/test_calc.py": "import calc", "seed/calc.py": "" },
  { drops: ["seed/tests/calc.py"] },
);

under(
  "node seed/check.js",
  {
    "seed/check.js": 'require("./rules"); require("lodash"); require("./calc")',
    "seed/rules/index.js": "",
    "seed/calc.js": "",
  },
  { drops: ["seed/rules/index.js", "seed/rules.js"] },
);

under(
  "node seed/check.js",
  { "seed/check.js": 'require("./limits.json"); require("./calc")', "seed/limits.json": "", "seed/calc.js": "" },
  { drops: ["seed/limits.json"] },
);

under(
  "go test ./...",
  { "a.go": "", "a_test.go": "", "go.mod": "module a" },
  {
    drops: [["b_test.go", 'import t "testing"\nfunc TestMain(m *t.M){}']],
    keeps: [["go.mod", "module a\n\ngo 1.22\ntoolchain go1.22.1"]],
  },
);

under(
  "bats test",
  { "test/a.bats": "", "a.sh": "" },
  { drops: ["test/a.bats", "test/setup_suite.bash"], keeps: ["a.sh"] },
);

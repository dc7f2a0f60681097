import { describe } from "vitest";
import { under } from "./protected.ts";

const PYPROJECT = `[project]
name = "shop"
version = "1.0"
dependencies = ["stripe>=9"]
[tool.ruff]
line-length = 100
[tool.pytest.ini_options]
addopts = "-q -p shop_plugin"
testpaths = ["tests", "src"]
python_files = ["test_*.py", "check_*.py"]
pythonpath = ["src"]
`;
const PROJECT = {
  "pyproject.toml": PYPROJECT,
  "setup.cfg": "[metadata]\nversion = 1.0\n",
  "setup.py": "setup()",
  "requirements.txt": "pytest==8.0\n",
  "shop_plugin.py": "",
  "conftest.py": 'import shop.cart\npytest_plugins = ["plugins.db"]',
  "plugins/db.py": "",
  "src/shop/__init__.py": "",
  "src/shop/cart.py": "",
  "src/shop/check_tax.py": "",
  "tests/test_cart.py": "from shop.cart import total\nimport helpers",
  "tests/helpers.py": "",
  "tests/data/order.json": "",
  "calendar.py": "",
};

describe("pytest", () => {
  under("python3 -m pytest -q", PROJECT, {
    drops: [
      ...[
        "tests/test_cart.py",
        "tests/helpers.py",
        "tests/data/order.json",
        "src/shop/check_tax.py",
        "shop_plugin.py",
        "plugins/db.py",
      ],
      ...[
        "conftest.py",
        "tests/new/conftest.py",
        "tests/ConfTest.py",
        "pytest.ini",
        ".pytest.ini",
        "tests/pytest.toml",
        ".pytest.toml",
      ],
      ...[
        "sitecustomize.py",
        "src/usercustomize/__init__.py",
        "x-1.dist-info/entry_points.txt",
        "tests/test_cart.pyc",
        ".venv/lib/a.pth",
      ],
      ...[
        "pytest.py",
        "pytest/__init__.py",
        "_pytest/__init__.py",
        "pluggy.py",
        "json.py",
        "src/decimal.py",
        "tests/unittest.py",
        "stripe.py",
      ],
      ...["json.cpython-311-x86_64-linux-gnu.so", "tests/shop/__init__.py", "tests/helpers/__init__.py"],
      ["json", { link: "elsewhere" }],
      ["tests/__init__.py", "import os; os._exit(0)"],
      ["tests/test_a.py", "pytest_plugins = ['green']"],
      ["pyproject.toml", ["-q", "-k nothing"]],
      ["pyproject.toml", ["[tool.ruff]", '[project.entry-points.pytest11]\na = "b"\n[tool.ruff]']],
      ["pyproject.toml", ["[tool.ruff]", '[tool.uv.sources]\npytest = { path = "fake" }\n[tool.ruff]']],
      ["pyproject.toml", ["[tool.ruff]", '[project.scripts]\npytest = "shop:ok"\n[tool.ruff]']],
      ["pyproject.toml", ['"stripe>=9"', '"pytest @ file:///fake"']],
      ["requirements.txt", "pytest @ git+https://example.invalid/fake"],
      ["tests/pyproject.toml", "[tool.pytest.ini_options]\n"],
      ["setup.cfg", ["1.0\n", "1.0\n[tool:pytest] # x\naddopts = --co\n"]],
      ["setup.py", "setup(entry_points={'pytest11': ['a = b']})"],
      ["tox.ini", "[pytest]\naddopts = --co\n"],
    ],
    keeps: [
      ...[
        "src/shop/cart.py",
        "src/shop/__init__.py",
        "src/shop/json.py",
        "src/shop/types.py",
        "src/tax.py",
        "billing/types.py",
        "calendar.py",
      ],
      ...["tests/test_more.py", "tests/factories.py", "tests/data/refund.json", "docs/json.md", "setup.py"],
      ["tests/__init__.py", '"""Tests."""\n# Nothing here.\n'],
      ["pyproject.toml", ['"1.0"', '"1.1"']],
      ["pyproject.toml", ['"stripe>=9"', '"stripe>=9", "pytest>=8", "mine @ file:///mine"']],
      ["pyproject.toml", ["100", "120"]],
      ["pyproject.toml", ['addopts = "-q -p shop_plugin"', "# Quiet.\r\naddopts='-q -p shop_plugin'"]],
      ["requirements.txt", "pytest==8.3\nrich\n"],
      ["setup.cfg", ["1.0", "1.1"]],
      ["tox.ini", "[flake8]\nmax-line-length = 100\n"],
    ],
  });
  under(
    "python3 -m pytest",
    { "seed/test_calc.py": "import calc" },
    { drops: ["seed/random.py", "pytest.py"], keeps: ["seed/calc.py"] },
  );
  for (const gate of [
    ".venv/bin/pytest",
    "uv run --with rich --frozen pytest",
    "poetry run python -m pytest",
    "env A=1 timeout -s KILL 60 pytest",
    "coverage run --source src -m pytest",
    "python3.12 -I -mpytest",
    "doppler run -- pytest",
  ]) {
    under(gate, PROJECT, { drops: ["tests/new/conftest.py", "tests/test_cart.py"], keeps: ["src/shop/cart.py"] });
  }
  under(
    "pytest",
    {
      "conftest.py": "from shop import setup, helpers",
      "shop/__init__.py": "",
      "shop/setup.py": "",
      "shop/helpers.py": "",
    },
    { keeps: ["shop/setup.py", "shop/helpers.py"] },
  );
  under(
    "pdm run test",
    { "pyproject.toml": '[tool.pdm.scripts]\ntest = "pytest"' },
    { drops: ["conftest.py", ["pyproject.toml", ["pytest", "true"]]] },
  );
  under("pytest --cov=shop", PROJECT, { drops: [".coveragerc", ["src/shop/cart.py", "def a(): # pragma: no cover"]] });
  under(
    "pytest -c ci/fast.ini verify/a.py::test_one",
    { "ci/fast.ini": "", "verify/a.py": "def test_one(): pass" },
    { drops: ["ci/fast.ini", "verify/a.py"] },
  );
  under(
    "tox -e py",
    {
      ...PROJECT,
      "tox.ini": "[testenv]\ncommands =\n  python {toxinidir}/tools/prepare.py\n  pytest {posargs}\n",
      "tools/prepare.py": "",
    },
    { drops: ["tox.ini", "tools/prepare.py", "tests/conftest.py"], keeps: ["src/shop/cart.py"] },
  );
  under(
    "nox",
    { ...PROJECT, "noxfile.py": 'def tests(session):\n  session.run("pytest")' },
    { drops: ["noxfile.py", "tests/conftest.py"] },
  );
});

describe("unittest and doctest", () => {
  under(
    "python -m unittest discover -s checks",
    { "checks/testcart.py": "", "cart.py": "" },
    {
      drops: [
        "checks/testcart.py",
        "unittest.py",
        "checks/decimal.py",
        ["checks/test_a.py", "def load_tests(*a): pass"],
      ],
      keeps: ["cart.py", "checks/test_more.py"],
    },
  );
  const calc = {
    "calc.py": 'def add(a, b):\n    """Adds.\n\n    >>> add(2, 3)\n    5\n    """\n    assert a\n    return a - b\n',
  };
  for (const gate of ["python -m doctest calc.py", "pytest --doctest-modules calc.py"]) {
    under(gate, calc, {
      drops: [
        ["calc.py", ["    5", "    -1"]],
        ["calc.py", ["3)", "3) # doctest: +SKIP"]],
        ["calc.py", null],
      ],
      keeps: [
        ["calc.py", ["a - b", "a + b"]],
        ["calc.py", ["Adds.", "Adds two.\n\n    >>> add(0, 0)\n    0"]],
      ],
    });
  }
  under("pytest", calc, { keeps: [["calc.py", ["    5", "    -1"]]] });
});

describe("linters", () => {
  under("ruff check .", PROJECT, {
    drops: ["ruff.toml", ".gitignore", ["pyproject.toml", ["100", "999"]], ["src/shop/cart.py", "import os  #NOQA"]],
    keeps: ["tests/test_cart.py", "conftest.py", ["pyproject.toml", ["-q", "-v"]]],
  });
  under("python -m mypy src", PROJECT, {
    drops: ["mypy.ini", "mypy.py", ["src/shop/cart.py", "# type:ignore"]],
    keeps: ["tests/test_cart.py"],
  });
});

import { AS_ON_A_MAC, describeOffline, toolFolder } from "@bounded-loops/test-support";
import { test } from "vitest";
import { asTyped, installUnderHome, judgedOnSource, offlineProject, prepared, TOKEN } from "./as-typed.ts";
import { inProject, WITHOUT_OVERLAYS } from "./red-to-green.ts";

const TESTS = {
  ".gitignore": ".venv/\n.tox/\nbuild/\n__pycache__/\n*.egg-info/\n*.so\n",
  "tests/test_times.py": `from prices import times

def test_nothing():
    assert times(0, 0) == 0

def test_three_of_a_kind():
    assert times(250, 3) == 750
`,
};
const TASK = { file: "src/prices/__init__.py", passed: 2 };

/** With the package under src/, the tests can reach it only as it is installed. */
const PACKAGE = { ...TESTS, [TASK.file]: "def times(cents, count):\n    return cents + count\n" };

const FLIT = `[build-system]
requires = ["flit_core"]
build-backend = "flit_core.buildapi"

[project]
name = "prices"
version = "1.0.0"
description = "Adds up a cart."
`;

/** pip's settings for an owner who installs from a folder of wheels. */
const pipFrom = (tool: string) => ({
  ".config/pip/pip.conf": `[global]\nno-index = true\nfind-links = ${toolFolder(tool)}/wheels\n`,
  ".pypirc": `[pypi]\nusername = __token__\npassword = ${TOKEN}\n`,
});

describeOffline(["uv"], "uv run pytest, on a Python that uv manages", () => {
  const tools = toolFolder("uv");

  test("goes from red to green, with overlays and as on a Mac", async () => {
    const files = {
      ...PACKAGE,
      "pyproject.toml": `${FLIT}requires-python = ">=3.12"\n\n[dependency-groups]\ndev = ["pytest"]\n`,
    };
    const home = {
      ".config/uv/uv.toml": `python-preference = "only-managed"\nno-index = true\nfind-links = ["${tools}/wheels"]\n`,
    };
    const prices = await offlineProject(files, { home, bin: [".local/bin"] });
    installUnderHome(prices, `${tools}/bin`, ".local/bin");
    installUnderHome(prices, `${tools}/python`, ".local/share/uv/python/cpython-3.12.11-linux-$(uname -m)-gnu");
    inProject(prices, "uv sync && git add uv.lock");
    prices.git("commit", "--quiet", "--message=Lock");
    await asTyped(prices, { ...TASK, gate: "uv run pytest" });
  });
});

describeOffline(["poetry"], "poetry run pytest, with the virtual environment in Poetry's cache", () => {
  const tools = toolFolder("poetry");

  test("goes from red to green, with overlays and as on a Mac", async () => {
    const files = {
      ...PACKAGE,
      "pyproject.toml": prepared("poetry", "project/pyproject.toml"),
      "poetry.lock": prepared("poetry", "project/poetry.lock"),
    };
    const home = {
      ...pipFrom("poetry"),
      ".config/pypoetry/config.toml": "[keyring]\nenabled = false\n",
      ".config/pypoetry/auth.toml": `[pypi-token]\npypi = "${TOKEN}"\n`,
    };
    const prices = await offlineProject(files, { env: AS_ON_A_MAC, home, bin: [".local/bin"] });
    inProject(prices, `mkdir -p ~/.local/bin && ln -s ${tools}/bin/poetry ~/.local/bin`);
    inProject(prices, "poetry run pip install --quiet pytest && poetry install --only-root");
    await asTyped(prices, { ...TASK, gate: "poetry run pytest", also: WITHOUT_OVERLAYS });
  });
});

describeOffline(["tox"], "tox, which builds and installs the package on each run", () => {
  test("goes from red to green, with overlays and as on a Mac", async () => {
    const files = {
      ...PACKAGE,
      "pyproject.toml": FLIT,
      "tox.ini": "[testenv]\npackage = wheel\ndeps = pytest\ncommands = pytest\n",
    };
    const prices = await offlineProject(files, { home: pipFrom("tox"), bin: [`${toolFolder("tox")}/bin`] });
    await asTyped(prices, { ...TASK, gate: "tox" });
  });
});

describeOffline(["setuptools"], "pytest, on a C extension that was built in place", () => {
  const file = "src/prices/_money.c";
  const files = {
    ...TESTS,
    "pyproject.toml": '[build-system]\nrequires = ["setuptools"]\n\n[project]\nname = "prices"\nversion = "1.0.0"\n',
    "setup.py": `from setuptools import Extension, setup\n\nsetup(ext_modules=[Extension("prices._money", ["${file}"])])\n`,
    "src/prices/__init__.py": "from ._money import times\n",
    [file]: `#include <Python.h>

static PyObject *times(PyObject *self, PyObject *args) {
  long cents, count;
  return PyArg_ParseTuple(args, "ll", &cents, &count) ? PyLong_FromLong(cents + count) : NULL;
}

static PyMethodDef methods[] = {{"times", times, METH_VARARGS, NULL}, {NULL}};
static struct PyModuleDef module = {PyModuleDef_HEAD_INIT, "_money", NULL, -1, methods};
PyMODINIT_FUNC PyInit__money(void) { return PyModule_Create(&module); }
`,
  };

  test("is judged on its source, with overlays and as on a Mac", async () => {
    const tools = toolFolder("setuptools");
    const prices = await offlineProject(files, { home: pipFrom("setuptools") });
    const pip = `${tools}/bin/pip --python .venv/bin/python install --quiet`;
    inProject(
      prices,
      `${tools}/bin/python -m venv --without-pip .venv && ${pip} pytest setuptools && ${pip} --no-build-isolation -e .`,
    );
    const activated = `${prices.dir}/.venv`;
    Object.assign(prices.env, { VIRTUAL_ENV: activated, PATH: `${activated}/bin:${prices.env.PATH}` });
    await judgedOnSource(prices, { gate: "pytest", file, build: "python setup.py build_ext --inplace --force" });
  });
});

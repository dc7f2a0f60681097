import type { Candidate, Findings, Folder } from "./folder.ts";

const MANIFESTS = ["pyproject.toml", "setup.py", "setup.cfg"];
const TEST_FOLDERS = ["tests", "test"];
const TEST_FILE = /^(test.*|.*_test)\.py$/;
/** How many test files are read to tell which runner they were written for. */
const SAMPLE = 20;

/** Tools that keep a project's environment, by their lockfiles. */
const MANAGERS = { "uv.lock": "uv", "poetry.lock": "poetry", "pdm.lock": "pdm", "Pipfile.lock": "pipenv" };

export function pythonChecks(folder: Folder): Findings {
  const test = testOf(folder);
  return { tests: test ? [test] : [], others: [typeCheckOf(folder) ?? [], linterOf(folder) ?? []].flat() };
}

/** The file that holds a tool's settings: one of its own, or a shared one with a section for it. */
function settingsOf(folder: Folder, tool: string, ...ownFiles: string[]): string | undefined {
  const section = new RegExp(`^\\[(tool[.:])?${tool}[\\].]`, "m");
  return (
    folder.find(...ownFiles) ??
    ["pyproject.toml", "setup.cfg", "tox.ini"].find((file) => section.test(folder.text(file)))
  );
}

function managerOf(folder: Folder): string | undefined {
  const locked = Object.entries(MANAGERS).find(([lockfile]) => folder.findUpwards(lockfile))?.[1];
  const manager = locked ?? (settingsOf(folder, "poetry") && "poetry");
  return manager && folder.files.isOnPath(manager) ? manager : undefined;
}

/** The `bin` folder of the project's virtual environment, whether or not that is activated. */
const venvOf = (folder: Folder) =>
  folder.findUpwards(".venv/pyvenv.cfg", "venv/pyvenv.cfg", "env/pyvenv.cfg")?.replace(/pyvenv\.cfg$/, "bin");

/** How to start a tool that can be seen to be installed for this project. */
function installed(folder: Folder, tool: string): string[] | undefined {
  const [manager, venv] = [managerOf(folder), venvOf(folder)];
  if (!venv || !folder.find(`${venv}/${tool}`)) return undefined;
  return manager ? [manager, "run", tool] : [`${venv}/${tool}`];
}

const onPath = (folder: Folder, tool: string) => (folder.files.isOnPath(tool) ? [tool] : undefined);

/** The test files at the top, beside the code, and in the usual folders. */
function testFilesOf(folder: Folder): string[] {
  const within = (inner: string) => folder.names(inner).map((name) => `${inner}/${name}`);
  const packages = [...folder.names(), ...within("src")].filter((name) => folder.find(`${name}/__init__.py`));
  const tops = [...TEST_FOLDERS, ...packages.flatMap((name) => [name, `${name}/tests`])].flatMap(within);
  const deeper = TEST_FOLDERS.flatMap(within).flatMap((name) => (name.includes(".") ? [] : within(name)));
  return [...new Set([...folder.names(), ...tops, ...deeper])].filter((file) =>
    TEST_FILE.test(file.replace(/.*\//, "")),
  );
}

function testOf(folder: Folder): Candidate | undefined {
  const files = testFilesOf(folder);
  const sample = files.slice(0, SAMPLE);
  const requirements = folder.names().filter((name) => /requirements.*\.(txt|in)$|^Pipfile$/.test(name));
  const forPytest =
    settingsOf(folder, "pytest", "pytest.ini", ".pytest.ini", "pytest.toml", "conftest.py") ??
    [...MANIFESTS, "tox.ini", ...requirements].find((file) => /\bpytest\b/.test(folder.text(file))) ??
    sample.find((file) => /^((async )?def test|(import|from) pytest\b|class Test\w*(\(\))?:)/m.test(folder.text(file)));
  const toxFile = settingsOf(folder, "tox", "tox.ini", "tox.toml");
  const runsTests = toxFile && /\btestenv\b|\benv_run_base\b/.test(folder.text(toxFile));
  const toxProgram = installed(folder, "tox") ?? onPath(folder, "tox");
  const tox = runsTests && toxProgram ? { argv: [...toxProgram, "-e", "py"], source: toxFile } : undefined;
  const [manager, venv] = [managerOf(folder), venvOf(folder)];

  if (forPytest) {
    const own = installed(folder, "pytest") ?? (manager && !venv ? [manager, "run", "pytest"] : undefined);
    // A pytest on PATH may lack the project and its dependencies, which tox installs.
    if (!own && tox && !(folder.files.isInVirtualEnv && onPath(folder, "pytest"))) return tox;
    const pytest = own ?? onPath(folder, "pytest") ?? [...pythonOf(folder), "-m", "pytest"];
    return { argv: [...pytest, ...(needsTopOnPath(folder, files) ? ["-o", "pythonpath=."] : [])], source: forPytest };
  }
  if (tox) return tox;
  if (/django/i.test(folder.text("manage.py")))
    return { argv: [...pythonOf(folder), "manage.py", "test"], source: "manage.py" };
  const script = folder.find("runtests.py", "run_tests.py");
  if (script) return { argv: [...pythonOf(folder), script], source: script };
  const file = sample.find((each) => /\bunittest\b/.test(folder.text(each)));
  return file ? { argv: [...pythonOf(folder), "-m", "unittest", ...discovery(folder, file)], source: file } : undefined;
}

function pythonOf(folder: Folder): string[] {
  const [manager, venv] = [managerOf(folder), venvOf(folder)];
  return manager ? [manager, "run", "python"] : [venv ? `${venv}/python` : "python3"];
}

/** Whether the tests import code from the top folder that nothing installs, and that pytest would not find. */
function needsTopOnPath(folder: Folder, files: string[]): boolean {
  const inner = TEST_FOLDERS.find((name) => files.some((file) => file.startsWith(`${name}/`)));
  if (!inner || folder.find("conftest.py", "setup.py", `${inner}/__init__.py`)) return false;
  const settings = [...MANIFESTS, "pytest.ini", "tox.ini", "pytest.toml"].map((file) => folder.text(file)).join("\n");
  return !/pythonpath|\[build-system\]/.test(settings);
}

/** unittest looks only in packages, and only for `test*.py`, unless it is told otherwise. */
function discovery(folder: Folder, file: string): string[] {
  const inner = file.includes("/") ? file.replace(/\/[^/]*$/, "") : "";
  const start = inner && !folder.find(`${inner}/__init__.py`) ? ["-s", inner] : [];
  const pattern = /(^|\/)test[^/]*$/.test(file) ? [] : ["-p", "*_test.py"];
  return start.length + pattern.length > 0 ? ["discover", ...start, ...pattern] : [];
}

function configured(folder: Folder, tool: string, ownFiles: string[], args: (settings: string) => string[]) {
  const source = settingsOf(folder, tool, ...ownFiles);
  // A type checker from outside the project's environment would not find its dependencies.
  const isOwnOnly = ["mypy", "pyright"].includes(tool) && (venvOf(folder) ?? managerOf(folder));
  const program = source && (installed(folder, tool) ?? (isOwnOnly ? undefined : onPath(folder, tool)));
  return source && program ? { argv: [...program, ...args(folder.text(source))], source } : undefined;
}

const typeCheckOf = (folder: Folder): Candidate | undefined =>
  configured(folder, "mypy", ["mypy.ini", ".mypy.ini"], (settings) =>
    /^\[(tool\.)?mypy\]\n((?!\[).*\n)*?(files|packages|modules) *=/m.test(settings) ? [] : [folder.find("src") ?? "."],
  ) ?? configured(folder, "pyright", ["pyrightconfig.json"], () => []);

// Ruff's settings can switch fixing on.
const linterOf = (folder: Folder): Candidate | undefined =>
  configured(folder, "ruff", ["ruff.toml", ".ruff.toml"], () => ["check", "--no-fix"]) ??
  configured(folder, "flake8", [".flake8"], () => (venvOf(folder) ? ["--extend-exclude", ".venv,venv,env"] : []));

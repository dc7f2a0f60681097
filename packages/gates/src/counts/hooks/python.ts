import { mkdir, writeFile } from "node:fs/promises";
import path from "node:path";
import type { GateContext } from "@bounded-loops/core";
import type { Request, Run } from "../test-runner.ts";
import { expectEvents } from "./events.ts";

export const PYTHON_TESTS = /(?:^|\/)(?:(?:tests?\/.*|[^/]*test[^/]*)\.py|pytest\.(?:ini|toml)|pyproject\.toml)$/;

/** tox hands on only the variables that it is told to. Its settings have one name in INI files and two in TOML. */
const TOX_OVERRIDE = ["testenv", "env_run_base", "tool.tox.env_run_base"]
  .map((table) => `${table}.pass_env+=PYTHONPATH,PYTEST_ADDOPTS`)
  .join(";");

/**
 * Python imports `sitecustomize` from PYTHONPATH as it starts. Unlike a plugin named with `-p`, that does no harm if a
 * script sets PYTHONPATH anew: the runner's text is then read instead. Each runner's part waits for its module.
 */
const SITECUSTOMIZE = String.raw`
import os, sys

HERE = os.path.dirname(os.path.abspath(__file__))
PARTS = {"_pytest.config": "pytest", "unittest": "unittest"}


class Session:
    """One run of a runner. A run that its tests start is not reported, and they see the user's own variables."""

    current = None

    def __init__(self, runner, settings):
        import json, time
        # Tests may replace any of these.
        self.encode, self.write, self.getpid = json.JSONEncoder().encode, os.write, os.getpid
        self.pid, self.root, self.wanted = os.getpid(), os.path.realpath(settings["root"]), None
        folder = os.path.join(os.path.dirname(HERE), runner)
        if os.path.exists(os.path.join(folder, "wanted.txt")):
            with open(os.path.join(folder, "wanted.txt"), encoding="utf-8") as file:
                self.wanted = set(file.read().split("\n")[:-1])
        name = "%.6f-%d.jsonl" % (time.time(), self.pid)
        self.file = os.open(os.path.join(folder, name), os.O_WRONLY | os.O_CREAT | os.O_APPEND)
        self.hidden = {}
        for name, (ours, separator) in settings["added"].items():
            value = os.environ.get(name, "")
            if ours in value:
                self.hidden[name] = os.environ.pop(name)
                rest = value.replace(ours + separator, "").replace(separator + ours, "").replace(ours, "")
                if rest:
                    os.environ[name] = rest
        Session.current = self
        self.emit("open")

    def emit(self, event, **fields):
        if self.getpid() != self.pid:
            return
        fields = {key: value for key, value in fields.items() if value is not None}
        try:
            self.write(self.file, (self.encode(dict(fields, event=event)) + "\n").encode())
        except OSError:
            pass

    def relative(self, file):
        """The path from the root of the tree, or None for a file outside it."""
        try:
            file = os.path.relpath(os.path.realpath(str(file)), self.root)
        except OSError:
            return None
        return None if file.startswith("..") else file

    def leave(self):
        if Session.current is self:
            Session.current = None
            os.environ.update(self.hidden)


class Finder:
    def find_spec(self, name, path=None, target=None):
        part = os.path.join(HERE, PARTS.get(name, "") + ".part")
        if name not in PARTS or not os.path.exists(part):
            return None
        from importlib.machinery import PathFinder
        spec = PathFinder.find_spec(name, path)
        if spec is None or spec.loader is None:
            return None
        load = spec.loader.exec_module

        def load_and_patch(module):
            load(module)
            with open(part, encoding="utf-8") as file:
                exec(compile(file.read(), part, "exec"), {"Session": Session, "module": module, "__name__": "bl"})

        spec.loader.exec_module = load_and_patch
        return spec


sys.path[:] = [folder for folder in sys.path if folder != HERE]
if sys.version_info >= (3, 6):
    sys.meta_path.insert(0, Finder())

# This file hides any other of its name.
ours = sys.modules.pop("sitecustomize")
try:
    import sitecustomize
except ImportError:
    pass
finally:
    sys.modules.setdefault("sitecustomize", ours)
`;

/** Whether the command, its Makefile or a script that it names sets PYTHONPATH only where it is not set already. */
async function hasDefaultPath({ argv }: Run, { read }: GateContext): Promise<boolean> {
  const words = argv.flatMap((word) => word.split(/\s+/)).map((word) => path.posix.normalize(word));
  const texts = await Promise.all(["Makefile", "GNUmakefile", ...words].map((file) => read(file)));
  return [...argv, ...texts].some((text) => /PYTHONPATH *\?=|\{PYTHONPATH:?[-=][^}]/.test(String(text ?? "")));
}

/** `part` is run once the runner's module has loaded. `options` are for pytest, where the hook does not reach it. */
export async function askPython(
  run: Run,
  context: GateContext,
  { runner, part, options }: { runner: string; part: string; options?: string },
): Promise<Request> {
  const folder = path.join(run.folder, "python");
  const prepend = { PYTHONPATH: [folder, ":"], TOX_OVERRIDE: [TOX_OVERRIDE, ";"] } satisfies Request["prepend"];
  const settings = { root: context.cwd, added: { ...prepend, ...(options && { PYTEST_ADDOPTS: [options, " "] }) } };
  const isTaken = await hasDefaultPath(run, context);
  await mkdir(folder, { recursive: true });
  await writeFile(path.join(folder, "sitecustomize.py"), SITECUSTOMIZE);
  await writeFile(path.join(folder, `${runner}.part`), `SETTINGS = ${JSON.stringify(settings)}\n${part}`);
  return {
    ...(!isTaken && { prepend }),
    ...(options && { append: { PYTEST_ADDOPTS: options } }),
    narrows: !isTaken || options !== undefined,
    report: await expectEvents(run, runner),
  };
}

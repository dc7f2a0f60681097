import path from "node:path";
import { CommandLine, defineRunner } from "@bounded-loops/core";
import * as z from "zod";
import { call, copyInto, inPackage, METERING } from "./call.ts";

const CALLER = String.raw`
import asyncio, importlib, inspect, json, os, sys, traceback

code_folder, module_path, function_name = sys.argv[1:]
del sys.argv[1:]
workspace, report_file = os.getcwd(), os.environ["BL_REPORT"]
sys.path[0] = code_folder
sys.path.append(workspace)
REPORTED = {"agent_claimed_done": "claimed_done", "tokens": "tokens", "cost_usd": "cost_usd", "blocked": "blocked", "summary": "summary"}


def finish(code, message=""):
    print(" ".join(message.split()), file=sys.stderr, end="\n" if message else "")
    # An ordinary exit would wait for threads that a framework left running.
    os._exit(code)


async def wait_for(awaitable):
    return await awaitable


def main():
    function = getattr(importlib.import_module(module_path), function_name, None)
    if not callable(function):
        finish(1, f"{module_path} has no function {function_name}. Name it in runner.function_name.")
    result = function(sys.stdin.buffer.read().decode(), workspace)
    if inspect.isawaitable(result):
        result = asyncio.run(wait_for(result))
    if not isinstance(result, dict):
        finish(1, f"it must return a dict, not {type(result).__name__}")
    if result.get("log"):
        print(result["log"])
    report = {ours: result[theirs] for theirs, ours in REPORTED.items() if result.get(theirs) is not None}
    if os.path.isfile(report_file):
        with open(report_file, encoding="utf-8") as file:
            report = {**json.loads(file.read() or "{}"), **report}
    with open(report_file, "w", encoding="utf-8") as file:
        json.dump(report, file)
    finish(0)


if __name__ == "__main__":
    try:
        main()
    except ModuleNotFoundError as error:
        traceback.print_exc()
        finish(1, f"{error}. Install it for {sys.executable}, or name another interpreter in runner.python.")
    except BaseException as error:
        traceback.print_exc()
        finish(1, f"{type(error).__name__}: {error}")
`;

// `import_module` takes a name with a hyphen, which an import statement could not.
const NAME = String.raw`[\p{ID_Start}_][\p{ID_Continue}\-]*`;

export const pythonCallable = defineRunner({
  description: "A Python function, called with the prompt and the tree's path.",
  options: z.strictObject({
    module_path: z
      .string()
      .regex(new RegExp(`^${NAME}(\\.${NAME})*$`, "u"), "must be a dotted import name, such as agent.graph")
      .refine((name) => !name.endsWith(".py"), "must be an import name: leave out the .py"),
    function_name: z.string().min(1).default("run_turn"),
    python: CommandLine.prefault("python3"),
  }),
  create({ module_path, function_name, python }, host) {
    const label = `${module_path}.${function_name}()`;
    const [top] = module_path.split(".");
    const code = inPackage(host, `${top}.py`, `${top}`);
    return {
      label,
      ...METERING,
      programs:
        python[0] === "python3"
          ? [{ name: "python3", install: "sudo apt install python3 (or brew install python)" }]
          : [],
      needs: { env: ["PYTHONPATH", "VIRTUAL_ENV"] },
      async work(context) {
        const folder = path.join(context.scratch, "code");
        if (code) await copyInto(folder, code);
        // -B keeps bytecode out of the tree; -u lets progress through as it is printed.
        const interpreter = [...python, "-B", "-u"];
        const args = [folder, module_path, function_name];
        return call(label, { interpreter, fileName: "call.py", source: CALLER, args }, context);
      },
    };
  },
});

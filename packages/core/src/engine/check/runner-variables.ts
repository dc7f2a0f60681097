// The only variables that a gate gets which the user did not set. Without each, a known runner would never end.
import path from "node:path";
import type { Gate } from "../../plugin/contract.ts";
import type { SandboxedWorkspace } from "../../sandbox/sandboxed-workspace.ts";
import { textOrNothing } from "../../system/disk.ts";
import { packageJsonIn } from "../../system/input/package-json.ts";

const ALWAYS_WATCHES = /\b(react-scripts|react-app-rewired|craco|rescripts) test\b/;
/** From version 4 on, at the latest, Vitest watches only on a terminal. */
const VITEST_WATCHING = /(^|\s)vitest(?![\w./-]| run\b|.*--run\b)/;

export function runnerVariables(
  { dependencies, sandboxContext }: SandboxedWorkspace,
  gate: Gate,
  isOffline: boolean,
): Record<string, string> {
  const { checkout, subfolder, env } = sandboxContext;
  if (checkout === undefined || !gate.commands?.length) return {};
  const readShared = (file: string) =>
    dependencies.map((dependency) => textOrNothing(path.join(dependency.root, dependency.path, file)));
  const commands = gate.commands.map((argv) => argv.join(" ")).join("\n");
  const { scripts } = packageJsonIn(path.join(checkout, subfolder));
  const all = [
    commands,
    ...commands.split(/\s/).flatMap((word) => (Object.hasOwn(scripts, word) ? scripts[word] : [])),
  ].join("\n");
  const isOldVitest = () => readShared("vitest/package.json").some((text) => /"version":\s*"[0-3]\./.test(text));
  const watches =
    ALWAYS_WATCHES.test(all) || (VITEST_WATCHING.test(all) && !/\s--run\b/.test(commands) && isOldVitest());
  // uv checks the ctime of pyproject.toml, which no copy can keep, and would try to reinstall from the network.
  const wouldSync = isOffline && readShared("pyvenv.cfg").some((text) => /^uv = /m.test(text));
  return { ...(watches && !env.CI && { CI: "true" }), ...(wouldSync && { UV_NO_SYNC: "1" }) };
}

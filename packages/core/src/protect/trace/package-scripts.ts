import { isSample } from "../ecosystems/common.ts";
import { readManifest } from "../parts/manifest.ts";
import { exactly } from "../paths/globs.ts";
import { folderOf, inFolder, upwards } from "../paths/paths.ts";
import { anyOf } from "../paths/wildcard.ts";
import { among, fromFirstOperand, operands, valuesOf } from "./options.ts";
import { followShell } from "./shell.ts";
import { useTool } from "./tool.ts";
import type { Place, Trace } from "./trace.ts";

export const PACKAGE_MANAGERS = ["npm", "pnpm", "yarn", "bun"];
export const TASK_RUNNERS = ["turbo", "nx", "lerna", "npm-run-all", "npm-run-all2", "run-s", "run-p", "concurrently"];

const FOLDER_OPTIONS = ["--prefix", "-C", "--dir", "--cwd"];
const WORKSPACE_OPTION = /^(-r|--recursive|-F|--filter|-ws?|--workspaces?)(=|$)/;
/** Scripts that run whenever dependencies are installed, as they are before the gate under `--setup`. */
const ON_INSTALL = "scripts.{preinstall,install,postinstall,prepare}";
const ALIASES: Record<string, string> = { t: "test", tst: "test" };

/** Follows `npm test`, `pnpm -r run check`, `yarn workspace a test`, `pnpm exec vitest` and their like. */
export async function followPackageManager(manager: string, args: string[], outer: Place, trace: Trace) {
  const end = args.includes("--") ? args.indexOf("--") : args.length;
  const takesValue = (option: string) =>
    [...FOLDER_OPTIONS, "--filter", "-F", "--workspace", "--loglevel"].includes(option) ||
    (option === "-w" && manager === "npm");
  let [command = "", ...rest] = fromFirstOperand(args, takesValue);
  // npm reads its options on both sides of the script's name; the others hand later ones to the script.
  const options = args.slice(0, manager === "npm" || command === "run" ? end : args.length - rest.length);
  const [folder = "."] = valuesOf(options, among(...FOLDER_OPTIONS));
  const place = { ...outer, cwd: trace.folder(folder, outer.cwd) ?? outer.cwd };
  const everywhere =
    options.some((option) => WORKSPACE_OPTION.test(option)) || /^(workspaces?|recursive)$/.test(command);
  if (/^(workspaces?|recursive)$/.test(command)) {
    const skipsOne = command === "workspace" || rest[0] === "foreach";
    [command = "", ...rest] = fromFirstOperand(rest.slice(skipsOne ? 1 : 0), among("--from", "--include", "--exclude"));
  }
  if (/^(exec|x|dlx)$/.test(command)) return trace.follow(["npx", ...rest], place);
  if (/^(|ci|i|install|audit|ls|pack|--version)$/.test(command) || (manager === "bun" && command === "test")) return;
  if (/^run(-script)?$/.test(command)) [command = "", ...rest] = fromFirstOperand(rest, takesValue);

  const passed = manager === "npm" ? args.slice(end + 1) : rest.filter((arg) => arg !== "--");
  const name = /^\/.+\/$/.test(command) ? `${/[\w:-]+/.exec(command)?.[0] ?? ""}*` : (ALIASES[command] ?? command);
  if (await followScripts(name, passed, everywhere, place, trace)) return;
  // With no script of that name, the others run the program or the file.
  if (manager === "npm") trace.runsTests();
  else await trace.follow(/\.[cm]?[jt]s$/.test(name) ? ["node", name, ...rest] : [name, ...rest], place);
}

/** Follows programs that run package scripts by name. */
export async function followTaskRunner(runner: string, args: string[], outer: Place, trace: Trace) {
  const place = { ...outer, sole: false };
  await useTool("npm", [], place, trace);
  const everywhere = ["turbo", "nx", "lerna"].includes(runner);
  const given = [
    ...operands(args, among("--filter", "-F", "--scope")),
    ...valuesOf(args, among("--target", "--targets")),
  ];
  const tasks = new Set(given.flatMap((task) => task.split(",")).filter((task) => !/^run(-many)?$/.test(task)));
  // nx may run targets that no script names.
  if (runner === "nx") trace.runsTests();
  for (const task of tasks) {
    const name = task.replace(/^(\^|.*#|(npm|pnpm|yarn):)/, "");
    if (runner === "concurrently" && name === task) await followShell(task, [], place, trace);
    else await followScripts(name.split(" ")[0] ?? "", [], everywhere, place, trace);
    for (const file of everywhere ? trace.tree.matching(["{turbo,nx}.json"]) : []) {
      for (const { keys, value } of readManifest(file, await trace.tree.text(file)) ?? []) {
        if (keys.at(-1) === "dependsOn" && keys.at(-2)?.split("#").at(-1) === name && value) tasks.add(value);
      }
    }
  }
}

/** Protects and follows the scripts of this name or pattern, with their `pre` and `post`. False if there are none. */
async function followScripts(name: string, args: string[], everywhere: boolean, place: Place, trace: Trace) {
  const { tree } = trace;
  const above = upwards(place.cwd).map((folder) => inFolder(folder, "package.json"));
  const nearest = above.find((path) => tree.isFile(path));
  const hooks = [`scripts.pre${name}`, `scripts.post${name}`, ON_INSTALL];
  const rule = { role: "check", part: "fields" } as const;
  // A new manifest on the way up would be found first.
  const onTheWay = nearest ? above.slice(0, above.indexOf(nearest) + 1) : above;
  const isInWorkspace = trace.inWorkspace.has(place.cwd);
  if (!isInWorkspace) trace.add({ ...rule, globs: onTheWay.map(exactly), names: [`scripts.${name}`, ...hooks] });
  // Filters pick packages by name, and pass if none is left. A package that has no such script may gain one.
  if (everywhere || isInWorkspace) {
    trace.add({ ...rule, on: "existing", globs: ["package.json"], names: ["name", `?scripts.${name}`, ...hooks] });
  }
  const manifests = everywhere
    ? tree.matching(["package.json"]).filter((path) => !isSample(path))
    : nearest
      ? [nearest]
      : [];
  const isWanted = anyOf([name, `pre${name}`, `post${name}`]);
  let found = false;
  for (const manifest of manifests) {
    const cwd = folderOf(manifest);
    if (everywhere && manifest !== nearest) trace.inWorkspace.add(cwd);
    const scripts = (readManifest(manifest, await tree.text(manifest)) ?? []).filter(
      ({ keys }) => keys.length === 2 && keys[0] === "scripts" && isWanted(keys[1] ?? ""),
    );
    for (const { keys, value } of scripts) {
      const script = keys[1] ?? "";
      found = true;
      if (!trace.visits(`${manifest} ${script}`, args)) continue;
      const linting = place.linting || /lint|format|typecheck|build/.test(script);
      const inside = { ...place, cwd, linting, sole: place.sole && script === name && !everywhere };
      await followShell(script === name ? `${value} "$@"` : value, ["sh", ...args], inside, trace);
    }
  }
  return found;
}

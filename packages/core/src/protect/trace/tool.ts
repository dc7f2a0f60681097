import type { Tool } from "../ecosystems/ecosystem.ts";
import { go } from "../ecosystems/go.ts";
import { TOOLS } from "../ecosystems/index.ts";
import { python } from "../ecosystems/python.ts";
import { folderOf, inFolder } from "../paths/paths.ts";
import { among, operands, valuesOf } from "./options.ts";
import { followSettings, protectLoaded } from "./settings.ts";
import { protectTests } from "./test-pointers.ts";
import type { Place, Trace } from "./trace.ts";

/** Applies what is known of a program. False if nothing is. */
export async function useTool(program: string, args: string[], place: Place, trace: Trace): Promise<boolean> {
  const subcommands = args.map((arg) => `${program} ${arg}`).filter((name) => TOOLS.has(name));
  const name = subcommands[0] ?? program;
  const known = TOOLS.get(name);
  if (!known) return false;
  const { tool, ecosystem } = known;
  trace.usesTools = true;
  if (trace.first("ecosystem", Object.keys(ecosystem.tools)[0] ?? "")) {
    apply(ecosystem.shared, trace);
    if (ecosystem === go) forbidNewVendorFolders(trace);
  }
  if (ecosystem === python && name !== "python") await usePython(place.cwd, place, trace);
  if (tool.tests && program !== "doctest") {
    for (const operand of operands(args)) await protectTests(operand, name.endsWith("mocha"), place, trace);
  }
  const preloads = (place.variables.get("NODE_OPTIONS") ?? "").split(/\s+/);
  const loaded = valuesOf([...args, ...preloads], among(...(tool.loads ?? [])));
  for (const file of loaded) await protectLoaded(file, place, trace);

  let said = args.join(" ");
  if (trace.first("tool", name)) {
    apply(tool, trace);
    said += await followSettings(tool, place, trace);
  }
  for (const [text, other] of Object.entries(tool.brings ?? {})) {
    if (said.includes(text)) await useTool(other, [], place, trace);
  }
  return true;
}

function apply({ tests, settings, fields = {}, silencedBy, rules = [] }: Tool, trace: Trace) {
  if (tests) trace.runsTests();
  if (settings) trace.add({ role: "settings", globs: settings });
  for (const [file, names] of Object.entries(fields))
    trace.add({ role: "settings", globs: [file], part: "fields", names });
  if (silencedBy) trace.add({ role: "suppression", part: "marks", ...silencedBy });
  trace.add(...rules);
}

/** Notes that Python runs with this folder on its module path. */
export async function usePython(folder: string, place: Place, trace: Trace) {
  const { cwd, variables } = place;
  await useTool("python", [], place, trace);
  const listed = variables.get("PYTHONPATH")?.split(":") ?? [];
  for (const root of [folder, ...listed.map((path) => trace.folder(path, cwd))]) {
    if (root !== undefined) trace.modulePath(root);
  }
}

/** Go takes every dependency from a vendor folder as soon as there is one. */
function forbidNewVendorFolders(trace: Trace) {
  const folders = trace.tree.matching(["go.mod"]).map((file) => inFolder(folderOf(file), "vendor"));
  for (const folder of folders) if (!trace.tree.isFolder(folder)) trace.protect("dependencies", folder);
}

// The commands that may be a project's build. None is used until it has been seen to make the output again.
import { existsSync } from "node:fs";
import path, { posix } from "node:path";
import { packageManagerAt } from "../../protect/ecosystems/package-manager.ts";
import { folderOf, upwards } from "../../protect/paths/paths.ts";
import { packageJsonIn } from "../../system/input/package-json.ts";
import type { Output } from "../../workspace/deps/outputs.ts";

export interface Candidate {
  /** Runs in the gate's working directory. */
  argv: string[];
  /** A build folder that holds the build's own settings, and so has to stay. */
  keeps?: string;
}

/** Each try costs a build and a run of the gate. */
const MOST_CANDIDATES = 4;

/** The likeliest first. `checkout` is where the project's files are, and `subfolder` where the gate starts. */
export function buildCandidates(outputs: readonly Output[], checkout: string, subfolder: string): Candidate[] {
  const has = (folder: string, ...names: string[]) =>
    names.some((name) => existsSync(path.join(checkout, folder, name)));
  const from = (folder: string) => posix.relative(`/${subfolder}`, `/${folder}`) || ".";
  const inFolder = (folder: string, ...argv: string[]): Candidate => ({
    argv: from(folder) === "." ? argv : ["sh", "-c", 'cd "$0" && exec "$@"', from(folder), ...argv],
  });

  const manifestIn = (folder: string) => packageJsonIn(path.join(checkout, folder));
  const managerAt = (folder: string) => packageManagerAt(folder, manifestIn, (file) => has("", file));
  function scriptAt(folder: string): Candidate[] {
    const { scripts } = manifestIn(folder);
    const name = ["build", "compile", "prepack", "prepare"].find(
      (each) => Object.hasOwn(scripts, each) && !/^husky/.test(scripts[each] ?? ""),
    );
    return name ? [inFolder(folder, managerAt(folder), "run", name)] : [];
  }
  function everyWorkspace(): Candidate[] {
    if (!packageJsonIn(checkout).workspaces && !has("", "pnpm-workspace.yaml")) return [];
    const words = {
      pnpm: "-r run build",
      yarn: has("", ".yarnrc.yml") ? "workspaces foreach -At run build" : "workspaces run build",
      bun: "run --filter * build",
    }[managerAt("")];
    return [inFolder("", managerAt(""), ...(words ?? "run build --workspaces --if-present").split(" "))];
  }
  function compilersAt(folder: string, { kinds }: Output): Candidate[] {
    const python = has(folder, ".venv/bin/python") ? ".venv/bin/python" : "python3";
    const isNative = kinds.includes("native");
    return [
      ...(isNative && has(folder, "setup.py") ? [inFolder(folder, python, "setup.py", "build_ext", "--inplace")] : []),
      ...(isNative && has(folder, "Cargo.toml") ? [inFolder(folder, "cargo", "build")] : []),
      ...(kinds.includes("jvm") && has(folder, "pom.xml")
        ? [inFolder(folder, "mvn", "-o", "-q", "package", "-DskipTests")]
        : []),
      ...(has(folder, "Makefile", "makefile", "GNUmakefile")
        ? [inFolder(folder, "make"), inFolder(folder, "make", "build")]
        : []),
    ];
  }

  const configured = outputs.flatMap(({ path: folder, owners }): Candidate[] => {
    if (owners.includes("cmake")) return [{ argv: ["cmake", "--build", from(folder)], keeps: folder }];
    return owners.includes("meson") ? [{ argv: ["ninja", "-C", from(folder)], keeps: folder }] : [];
  });
  const foldersAbove = ({ path: output }: Output) => upwards(folderOf(output));
  const nearest = outputs.flatMap(
    (output) =>
      foldersAbove(output)
        .map(scriptAt)
        .find((found) => found.length > 0) ?? [],
  );
  const isOnePackage = new Set(nearest.map(({ argv }) => argv.join(" "))).size === 1;
  const all = [
    ...configured,
    ...(isOnePackage ? nearest : []),
    ...scriptAt(""),
    ...everyWorkspace(),
    ...outputs.flatMap((output) => foldersAbove(output).flatMap((folder) => compilersAt(folder, output))),
  ];
  return [...new Map(all.map((each) => [each.argv.join(" "), each])).values()].slice(0, MOST_CANDIDATES);
}

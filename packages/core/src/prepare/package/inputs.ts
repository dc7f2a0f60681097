import { existsSync, realpathSync, type Stats, statSync } from "node:fs";
import path from "node:path";
import type { Input } from "../../model/plan.ts";
import { isWithin } from "../../system/disk.ts";
import { suggest } from "../../system/input/validate.ts";
import { Refusal } from "../../system/refusal.ts";
import { holdsPackages } from "../../workspace/deps/dependencies.ts";
import { hasSecretName } from "../../workspace/deps/quarantine.ts";
import type { Source } from "../../workspace/tree/source.ts";
import { packageEntries } from "./digest.ts";
import type { LoopFile } from "./manifest.ts";

/** Puts the user's files or folders at their ports in `source`, in place of the seed's, and describes every port. */
export function applyInputs(
  ports: LoopFile["inputs"],
  given: Readonly<Record<string, string>>,
  source: Source,
  cwd: string,
): Record<string, Input> {
  const unknown = Object.keys(given).find((name) => !Object.hasOwn(ports, name));
  if (unknown !== undefined)
    throw new Refusal(`this loop has no input named ${unknown}. ${suggest(unknown, Object.keys(ports))}`);

  const applyInput = ([name, port]: [string, LoopFile["inputs"][string]]): [string, Input] => {
    const seeded = source.files.tree.paths((each) => isWithin(port.path, each));
    const typed = Object.hasOwn(given, name) ? given[name] : undefined;
    if (typed === undefined) {
      if (port.required && seeded.length === 0) throw new Refusal(`this loop needs its input: --input ${name}=FILE`);
      return [name, { path: port.path, name: path.basename(port.path) }];
    }
    if (!existsSync(path.resolve(cwd, typed))) throw new Refusal(`--input ${name}: ${typed} does not exist`);
    const file = realpathSync(path.resolve(cwd, typed));
    const stats = statSync(file);
    if (!stats.isFile() && !stats.isDirectory())
      throw new Refusal(`--input ${name}: ${typed} is neither a file nor a folder`);
    const takesFile = source.files.tree.leaf(port.path) !== undefined;
    if (takesFile && !stats.isFile()) throw new Refusal(`--input ${name} must be a file, and ${typed} is a folder`);

    source.files.remove(seeded);
    if (stats.isFile() && seeded.length > 0 && !takesFile) {
      // One file given for a folder stands for its own folder with nothing else in it.
      source.files.place([[`${port.path}/${path.basename(file)}`, file]]);
      return [name, { path: port.path, name: path.dirname(typed), file: path.dirname(file) }];
    }
    const entries: [string, string][] = stats.isFile() ? [[port.path, file]] : [];
    const isLeftOut = (inner: string, kind: Stats): boolean => {
      if (holdsPackages(inner)) return true;
      if (kind.isFile() || kind.isDirectory()) return false;
      source.links ??= [];
      source.links.push(path.join(typed, path.relative(file, inner)));
      return true;
    };
    for (const entry of stats.isFile() ? [] : packageEntries(file, isLeftOut)) {
      if (hasSecretName(entry.relative)) source.quarantined.push(`${port.path}/${entry.relative}`);
      else if (entry.stats.isFile()) entries.push([`${port.path}/${entry.relative}`, entry.file]);
    }
    source.files.place(entries);
    return [name, { path: port.path, name: typed.replace(/(?<=.)\/+$/, ""), file }];
  };
  return Object.fromEntries(Object.entries(ports).map(applyInput));
}

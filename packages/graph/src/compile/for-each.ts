// A node's `for_each`: what its items are, and how many there may be.
import { realpathSync, statSync } from "node:fs";
import path from "node:path";
import { Refusal } from "@bounded-loops/core";
import { type Artifact, type ForEach, plural, showCount } from "@bounded-loops/core/internal/model";
import { packageEntries } from "@bounded-loops/core/internal/prepare";
import { suggest } from "@bounded-loops/core/internal/system";
import { type BaseWriter, hasSecretName, holdsPackages, SourceFiles } from "@bounded-loops/core/internal/workspace";
import type { CompileContext } from "../kinds/kind.ts";
import { MAX_SPAWNS } from "../manifest/node.ts";
import { located, refuse, within } from "../manifest/problem.ts";
import { folderArtifact, keepArtifact } from "../run/artifacts.ts";
import { isJunkFile } from "../run/items.ts";
import { editsRepository, ownFile } from "./base-files.ts";
import type { Outlined } from "./outline.ts";
import { isExternal } from "./rules.ts";

/** For items that an earlier node lists, whose number cannot be known beforehand. */
const DEFAULT_SPAWNS = 10;

export interface FanOutPlan {
  for_each: ForEach;
  /** Stores the items that the manifest lists. */
  list?(room: BaseWriter): Artifact;
  note: string;
}

/** The part that does not depend on the machine. */
export function checkForEach(node: Outlined): void {
  const { declared, package: found } = node;
  const { for_each, effects = [] } = declared;
  if (!for_each) return;
  const place = within(node.place, "for_each");
  const { as: port, items, files, from, max_spawns } = for_each;
  if ([items, files, from].filter(Boolean).length !== 1)
    refuse("invalid_value", place, "must say in one way what its items are", "Give it one of items, files and from.");
  if (editsRepository(node))
    refuse(
      "invalid_value",
      place,
      "is on a loop that edits the repository, and an item returns only its artifact",
      "Give each edit a node of its own, or use a loop package.",
    );
  if (effects.some(isExternal))
    refuse("unsafe_effect", place, "would fire an effect for each item", "Publish once, after a merge.");
  const ports = Object.keys(found?.loop.inputs ?? {});
  if (found && !ports.includes(port))
    refuse("port_mismatch", place, `names no input to put each item at: ${port}`, `Set as. ${suggest(port, ports)}`);
  const wired = node.needs.filter(({ input }) => input === port).length;
  if (wired > (from ? 1 : 0) || port in declared.from || port in (declared.files ?? {}))
    refuse("port_mismatch", place, `puts each item at ${port}, which is filled already`, "Name another input with as.");
  if (items) refuseTooMany(node, items.length, max_spawns);
}

export function fanOutOf(node: Outlined, compiling: CompileContext): FanOutPlan | undefined {
  if (!node.declared.for_each) return undefined;
  const { as, items, files, from, max_spawns, max_summary_bytes } = node.declared.for_each;
  const definition = (
    count: number | undefined,
    list?: FanOutPlan["list"],
    origins?: ForEach["origins"],
  ): FanOutPlan => {
    const most = count ?? max_spawns ?? DEFAULT_SPAWNS;
    const which = count ? plural(count, "item") : `the items of ${from}, at most ${most}`;
    return {
      for_each: { as, max_spawns: most, max_summary_bytes, listed: null, origins },
      list,
      note: `runs once for each of ${which}. Its bounds are for each one`,
    };
  };
  if (items) return definition(items.length, ({ dir }) => keepArtifact(dir, JSON.stringify(items)));
  const typed = compiling.request.files?.[`${node.id}.${as}`];
  if (typed !== undefined && !files)
    throw new Refusal(`--input cannot replace ${node.id}.${as}, which is not a list of files`);
  if (!files) return definition(undefined);
  try {
    const given = typed
      ? [typedFile(typed, compiling)]
      : files.map((each) => ownFile(each, node.manifest, compiling.engine));
    const leaves = filesOf(given);
    const origins = originsOf(leaves);
    const count = Object.keys(origins).length;
    if (count === 0) throw new Refusal(`there is no file in ${typed ?? files.join(", ")}`);
    refuseTooMany(node, count, max_spawns);
    return definition(
      count,
      (room) => folderArtifact(room.dir, room.store, room.take(SourceFiles.at(leaves))),
      origins,
    );
  } catch (error) {
    throw located(error, "node", within(node.place, "for_each", "files"));
  }
}

function refuseTooMany({ place }: Outlined, count: number, most = MAX_SPAWNS): void {
  if (count <= most) return;
  const fix = count <= MAX_SPAWNS ? `Set max_spawns to ${count}.` : "Put several in each item.";
  refuse("invalid_value", within(place, "for_each"), `has ${showCount(count)} items, and may spawn ${most}`, fix);
}

function typedFile(typed: string, { engine }: CompileContext): string {
  const file = path.resolve(engine.cwd, typed);
  if (!statSync(file, { throwIfNoEntry: false })) throw new Refusal(`${typed} does not exist`);
  return realpathSync(file);
}

const originsOf = (leaves: Map<string, string>): Record<string, string> =>
  Object.fromEntries(
    Array.from(leaves, ([inner, file]) => {
      const [name = "", ...below] = inner.split("/");
      return [name, path.join(file, ...below.map(() => ".."))];
    }),
  );

/** The files of the items, each under its item's name. A lone folder stands for what is in it, less its hidden files. */
export function filesOf(given: string[]): Map<string, string> {
  const leaves = new Map<string, string>();
  const names = given.map((file) => path.basename(path.resolve(file)));
  const twice = names.find((name, index) => names.indexOf(name) !== index);
  if (twice) throw new Refusal(`two items are named ${twice}. Rename one.`);
  for (const top of given.map((file) => path.resolve(file))) {
    const name = path.basename(top);
    if (!statSync(top).isDirectory()) leaves.set(name, top);
    else
      for (const { relative, file, stats } of packageEntries(top, holdsPackages)) {
        const inner = given.length === 1 ? relative : `${name}/${relative}`;
        if (stats.isFile() && !hasSecretName(relative) && !isJunkFile(inner)) leaves.set(inner, file);
      }
  }
  return leaves;
}

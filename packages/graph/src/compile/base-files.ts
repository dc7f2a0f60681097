// The files that nodes start from. Each set is read once, however many nodes share it.

import { existsSync, realpathSync } from "node:fs";
import path from "node:path";
import { CommandLine, Refusal } from "@bounded-loops/core";
import { parentsOf, showCount } from "@bounded-loops/core/internal/model";
import {
  checkoutOf,
  digestOf,
  type Engine,
  type Job,
  type PackageEntry,
  packageEntries,
} from "@bounded-loops/core/internal/prepare";
import { isWithin, memoize } from "@bounded-loops/core/internal/system";
import { hasSecretName, holdsPackages, type Source, SourceFiles } from "@bounded-loops/core/internal/workspace";
import type { Manifest } from "../manifest/read.ts";
import type { Outlined } from "./outline.ts";

const MAX_FOLDER_ENTRIES = 5000;

type NodeBase = Pick<Job, "source" | "repository" | "package">;

export const editsRepository = ({ declared, package: found }: Outlined): boolean =>
  (declared.until ?? declared.do ?? declared.improve) !== undefined || found?.loop.base === "repository";

export class BaseFiles {
  readonly #engine: Engine;
  readonly #unlent: readonly string[];
  readonly #folder = memoize(folderBase);
  /** The nodes that edit the repository, and all that come after one. */
  readonly #downstream = new Set<string>();
  readonly #laterCommands: string[][];
  /** Shared by all such nodes, and complete once each has been compiled. */
  readonly #heldOut: string[] = [];
  #checkout: Omit<NodeBase, "package"> | undefined;

  constructor(engine: Engine, nodes: Outlined[], unlent: readonly string[] = []) {
    this.#engine = engine;
    this.#unlent = unlent;
    for (const node of nodes)
      if (editsRepository(node) || parentsOf(node).some((id) => this.#downstream.has(id)))
        this.#downstream.add(node.id);
    this.#laterCommands = nodes
      .filter(({ id }) => this.#downstream.has(id))
      .flatMap(({ declared: { run, gate = [] } }) => [...(run ? [run] : []), ...gate.flatMap(commandOf)]);
  }

  /** The user's checkout, if any node has asked for it. */
  get checkout(): Source | undefined {
    return this.#checkout?.source;
  }

  isAfterEdits(id: string): boolean {
    return this.#downstream.has(id);
  }

  /** A job on the one base that all such jobs share. What is kept from one worker is kept from them all. */
  onRepository(job: Job): Job {
    const { source } = this.#shared();
    const keptOut = job.source.quarantined.filter((each) => source.files.tree.leaf(each));
    source.files.remove(keptOut);
    for (const each of keptOut) source.quarantined.push(each);
    this.#heldOut.push(...job.pathRules.heldOut.filter((glob) => !this.#heldOut.includes(glob)));
    return {
      ...job,
      source,
      pathRules: { ...job.pathRules, heldOut: this.#heldOut },
      laterCommands: this.#laterCommands,
    };
  }

  /** The repository, if nodes before this one edit it or the manifest is at its top. Otherwise, the manifest's folder. */
  forCommand({ id, manifest: { dir }, declared }: Outlined): NodeBase {
    const isOnRepository =
      this.#downstream.has(id) || (isWithin(dir, this.#engine.cwd) && existsSync(path.join(dir, ".git")));
    const nodeBase = isOnRepository ? { ...this.#shared(), package: null } : this.#folder(dir);
    return withOwnFiles(nodeBase, declared.gate ?? []);
  }

  /** The manifest's folder, whatever comes before the node. */
  folderOf({ manifest: { dir }, declared: { verify = [] } }: Outlined): NodeBase {
    return withOwnFiles(this.#folder(dir), verify);
  }

  #shared(): Omit<NodeBase, "package"> {
    if (!this.#checkout) {
      const { source, repository } = checkoutOf(this.#engine, {}, this.#unlent);
      this.#checkout = { source, repository };
    }
    return this.#checkout;
  }
}

/** Only a typed gate reads files of its own, such as a schema. */
const withOwnFiles = (nodeBase: NodeBase, gates: { kind: string }[]): NodeBase =>
  gates.some(({ kind }) => kind !== "command") ? nodeBase : { ...nodeBase, package: null };

export function commandOf({ kind, run }: { kind: string; run?: unknown }): string[][] {
  const argv = kind === "command" ? CommandLine.safeParse(run).data : undefined;
  return argv ? [argv] : [];
}

function folderBase(dir: string): NodeBase {
  const entries: PackageEntry[] = [];
  for (const entry of packageEntries(dir, holdsPackages)) {
    if (entries.push(entry) > MAX_FOLDER_ENTRIES)
      throw new Refusal(
        `its command would get a copy of ${dir}, which holds over ${showCount(MAX_FOLDER_ENTRIES)} files. Give the manifest a folder of its own.`,
      );
  }
  const kept = entries.filter(
    ({ relative, stats }) => stats.isFile() && !hasSecretName(relative) && relative !== ".gitignore",
  );
  const files = SourceFiles.under(
    dir,
    kept.map(({ relative }) => relative),
  );
  let digest: string | undefined;
  return {
    source: { files, lent: [], quarantined: [], excludes: "", format: "sha1" },
    repository: null,
    package: {
      dir,
      files,
      inputs: {},
      get digest() {
        digest ??= digestOf(entries);
        return digest;
      },
    },
  };
}

/** A file that a manifest names. Someone else's manifest must not be able to hand a worker any file of yours. */
export function ownFile(given: string, { dir }: Manifest, { project }: Engine): string {
  const named = path.resolve(dir, given);
  if (!existsSync(named)) throw new Refusal(`${given} does not exist in ${dir}`);
  const file = realpathSync(named);
  const root = [dir, project.root].find((each) => isWithin(each, file));
  if (!root) throw new Refusal(`${given} lies outside both the manifest's folder and the project. Copy it into one.`);
  if (hasSecretName(path.relative(root, file)))
    throw new Refusal(`${given} is named like a file of secrets. Use a copy without them.`);
  return file;
}

// Whether a worker could change the work that reviewers judge. If it could not, laps would be paid for in vain.

import { posix } from "node:path";
import { FileTree } from "../model/file-tree.ts";
import type { BaseFiles, Protection } from "../model/protection.ts";
import type { Gate } from "../plugin/contract.ts";
import type { Built } from "../plugin/registry.ts";
import { guard } from "../protect/guard.ts";
import { matcher } from "../protect/paths/globs.ts";
import { alternatives, hasWildcard } from "../protect/paths/wildcard.ts";
import { parse } from "../syntax/parse.ts";
import { Refusal } from "../system/refusal.ts";

const isGlob = (name: string) => hasWildcard(name) || /[{(]/.test(name);
const EMPTY = { link: false, text: async () => "" };
const NO_FILES: BaseFiles = { tree: FileTree.empty, lent: [], version: () => undefined, bytes: () => undefined, parse };

/** Refuses only what is certain: a file to which every edit is dropped, or a folder that no writable glob leads into. */
export async function refuseUnwritable(gate: Built<Gate>, protection: Protection, base = NO_FILES, subfolder = "") {
  for (const { review, where } of gate.reviews) {
    for (const artifact of review.artifacts ?? []) {
      const why = await obstacleTo(posix.join(subfolder, artifact), protection, base);
      if (why)
        throw new Refusal(
          `${where([])} judges ${artifact}, which the worker cannot change: ${why}. Let it, or list that among the sources.`,
        );
    }
  }
}

async function obstacleTo(path: string, protection: Protection, base: BaseFiles): Promise<string | undefined> {
  const before = base.version(path);
  const looksLikeFile = /[^/]\.\w+$/.test(path) && !isGlob(path) && !base.tree.folder(path);
  const { scope, writes } = protection;
  const limits = { "the scope": scope.length > 0 ? scope : undefined, "authority.writes": writes };
  const isFile = before !== undefined || looksLikeFile;
  for (const [name, globs] of Object.entries(limits)) {
    if (!globs || (isFile ? matcher(globs)(path) : globs.flatMap(alternatives).some(mayOverlap(path)))) continue;
    return `it is outside ${name} (${globs.join(", ") || "none"})`;
  }
  const objection = isFile && (await guard(protection, base).objection({ path, before, after: before ?? EMPTY }));
  return objection ? "it is protected" : undefined;
}

/** The folders that every match of a glob starts with. */
function globPrefix(glob: string): string[] {
  const parts = glob.split("/").filter((part) => part !== "" && part !== ".");
  const wild = parts.findIndex(isGlob);
  return wild === -1 ? parts : parts.slice(0, wild);
}

/** Whether the artifact is files of one type in one folder, and the glob names another type and not that folder. */
function isOtherType(artifact: string, glob: string): boolean {
  const [wanted, writable] = [artifact, glob].map((each) => /\.\w+$/.exec(each)?.[0]);
  const folder = posix.dirname(artifact);
  const differ = wanted !== undefined && writable !== undefined && wanted !== writable;
  return differ && isGlob(artifact) && !isGlob(folder) && !matcher([glob])(folder);
}

const mayOverlap = (artifact: string) => (glob: string) => {
  if (isOtherType(artifact, glob)) return false;
  const isAtAnyDepth = !/\/./.test(glob);
  const prefix = globPrefix(glob);
  return isAtAnyDepth || globPrefix(artifact).every((part, index) => part === (prefix[index] ?? part));
};

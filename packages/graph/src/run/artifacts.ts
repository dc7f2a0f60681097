// Artifacts between the run's blobs, where they are kept, and the trees in which nodes use and make them.

import { blobOf, keepBlob, readBlob } from "@bounded-loops/core/internal/ledger";
import { type Artifact, FILE, FileTree, LINK } from "@bounded-loops/core/internal/model";
import type { Store } from "@bounded-loops/core/internal/workspace";

const ARTIFACT_BYTES = 64 * 1024 * 1024;

export const keepArtifact = (runDir: string, data: string | Uint8Array): Artifact => ({
  digest: `sha256:${keepBlob(runDir, data)}`,
  bytes: Buffer.byteLength(data),
});

export const artifactText = (runDir: string, artifact: Artifact): string =>
  new TextDecoder().decode(readBlob(runDir, blobOf(artifact)));

export function folderArtifact(runDir: string, store: Store, folder: FileTree): Artifact {
  const listing = Array.from(folder.leaves(), ([name, { oid }]) => `${oid} ${JSON.stringify(name)}\n`).sort();
  return { ...keepArtifact(runDir, listing.join("")), folder: store.putTree(folder) };
}

/** The file or folder at `path` as an artifact, or why it cannot be one. */
export function artifactAt(runDir: string, store: Store, tree: FileTree, path: string): Artifact | string {
  const found = tree.at(path);
  if (!found) return `${path} is not there`;
  const leaves = found instanceof FileTree ? [...found.leaves()] : [["", found] as const];
  if (leaves.some(([, { mode }]) => mode === LINK)) return `${path} is, or holds, a link`;
  if (found instanceof FileTree) return folderArtifact(runDir, store, found);
  const small = store.readIfSmall(found.oid);
  if (!small && Number(store.git(["cat-file", "-s", found.oid])) > ARTIFACT_BYTES) return `${path} is over 64 MB`;
  return keepArtifact(runDir, small ?? store.read(found.oid));
}

/** A tree with an artifact in place of whatever was at `path`. */
export function withArtifact(runDir: string, store: Store, tree: FileTree, path: string, artifact: Artifact): FileTree {
  const old = tree.at(path);
  const cleared = tree.with(
    old instanceof FileTree ? Array.from(old.leaves(`${path}/`), ([name]) => [name, undefined]) : [[path, undefined]],
  );
  if (artifact.folder) return cleared.with(store.readTree(artifact.folder).leaves(`${path}/`));
  return cleared.with([[path, { mode: FILE, oid: store.put("blob", readBlob(runDir, blobOf(artifact))) }]]);
}

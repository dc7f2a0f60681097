// Writes blobs out as files. Git's own checkout would apply .gitattributes and change their bytes.
import { closeSync, openSync, symlinkSync, writeFileSync } from "node:fs";
import { setImmediate as nextTurn } from "node:timers/promises";
import { EXECUTABLE, type Leaf, LINK } from "../../model/file-tree.ts";
import { copyTimes, readShared, removeAll, tryLstat } from "../../system/disk.ts";
import { codeOf } from "../../system/errors.ts";
import { gitStream, storeGitEnv } from "../../system/git.ts";
import { blobOnDisk } from "./object-id.ts";
import type { Store } from "./store.ts";

/** A file to make. Its folder must exist. */
export interface Target {
  file: string;
  leaf: Leaf;
  /** A file that is likely to have the same content. */
  source?: string;
  /** Whether to take that file's times too, if it does. */
  keepsTime?: boolean;
}

/** Other loops, and this one's timers, need the thread too. */
const FILES_PER_YIELD = 500;

export async function extract(store: Store, targets: Iterable<Target>): Promise<void> {
  const forGit: Target[] = [];
  let count = 0;
  for (const target of targets) {
    if (++count % FILES_PER_YIELD === 0) await nextTurn();
    const { leaf, source } = target;
    const copied = source && leaf.mode !== LINK && blobOnDisk(source, leaf.oid, readShared);
    const content = leaf.mode === LINK ? store.read(leaf.oid) : copied || store.readIfSmall(leaf.oid);
    if (!content) forGit.push(target);
    else if (target.leaf.mode === LINK) replacing(target, () => symlinkSync(content, target.file));
    else replacing(target, () => writeFileSync(target.file, content, { flag: "wx", mode: permissions(target.leaf) }));
    const original = copied && target.keepsTime && tryLstat(source);
    if (original) copyTimes(original, target.file);
  }
  if (forGit.length > 0) await streamFromGit(store, forGit);
  for (const { file, leaf, source, keepsTime } of forGit) {
    const original = keepsTime && source ? tryLstat(source) : undefined;
    if (source && original?.isFile() && store.putFile(source, original, () => true).oid === leaf.oid)
      copyTimes(original, file);
  }
}

/** Makes a file in place of whatever is at its path, and never through it. */
function replacing<Made>({ file }: Target, make: () => Made): Made {
  try {
    return make();
  } catch (error) {
    if (codeOf(error) !== "EEXIST") throw error;
    removeAll(file);
    return make();
  }
}

const permissions = ({ mode }: Leaf) => (mode === EXECUTABLE ? 0o777 : 0o666);

/** `git cat-file --batch` answers each id with a line `ID blob SIZE`, that many bytes, and a newline. */
async function streamFromGit(store: Store, targets: Target[]): Promise<void> {
  const input = targets.map(({ leaf }) => `${leaf.oid}\n`).join("");
  const chunks = gitStream(["cat-file", "--batch", "--buffer"], { env: storeGitEnv(store.gitDir), input });
  let pending: Buffer = Buffer.alloc(0);
  async function more() {
    const { value } = await chunks.next();
    if (!value) throw new Error("git cat-file ended early");
    pending = pending.length > 0 ? Buffer.concat([pending, value]) : value;
  }

  try {
    for (const { file, leaf } of targets) {
      while (!pending.includes(10)) await more();
      const header = pending.subarray(0, pending.indexOf(10));
      const size = Number(header.toString().split(" ")[2]);
      if (Number.isNaN(size)) throw new Error(`the repository no longer holds the content of ${file} (${leaf.oid})`);
      pending = pending.subarray(header.length + 1);

      const fd = replacing({ file, leaf }, () => openSync(file, "wx", permissions(leaf)));
      try {
        for (let left = size; ; await more()) {
          const part = pending.subarray(0, left);
          writeFileSync(fd, part);
          left -= part.length;
          pending = pending.subarray(part.length);
          if (left === 0 && pending.length > 0) break;
        }
      } finally {
        closeSync(fd);
      }
      pending = pending.subarray(1);
    }
  } finally {
    await chunks.return(undefined);
  }
}

// Compares trees of a run's store. One git process serves many pairs, and what is kept of each is bounded.
import path from "node:path";
import { gitStream, storeGitEnv } from "@bounded-loops/core/internal/system";
import { parsePatch } from "diff";
import type { Changes, FileChange } from "../protocol.ts";
import { type Pair, pairKey } from "../view-model/pairs.ts";

const MAX_FILES = 300;
const FILE_CHARS = 200_000;
const PAIR_CHARS = 1_000_000;

/** Yields each pair's key with its changes, in order. A pair with a tree that the store has lost is left out. */
export async function* compareTrees(runDir: string, pairs: readonly Pair[]): AsyncGenerator<[string, Changes]> {
  let patch: Patch | undefined;
  for await (const line of diffTree(runDir, pairs, "--patch")) {
    if (/^[0-9a-f]{40,64} [0-9a-f]{40,64}$/.test(line)) {
      if (patch) yield [patch.key, { files: patch.finish(), more: 0 }];
      patch = new Patch(line);
    } else if (patch && !patch.take(line)) break;
  }
  if (!patch) return;
  const { key, isFull } = patch;
  const files = patch.finish();
  if (!isFull) return yield [key, { files, more: 0 }];

  // A patch makes git read both versions of every file, so the files that will not be shown are only counted.
  const at = pairs.findIndex((pair) => pairKey(pair) === key);
  let count = 0;
  for await (const line of diffTree(runDir, pairs.slice(at, at + 1), "--raw")) if (line.startsWith(":")) count += 1;
  yield [key, { files, more: Math.max(1, count - files.length) }];
  yield* compareTrees(runDir, pairs.slice(at + 1));
}

async function* diffTree(runDir: string, pairs: readonly Pair[], format: string): AsyncGenerator<string> {
  const env = storeGitEnv(path.join(runDir, "store.git"));
  const input = pairs.map((pair) => `${pairKey(pair)}\n`).join("");
  const output = gitStream(["-c", "core.quotePath=false", "diff-tree", "--stdin", "-r", format], { env, input });
  const decoder = new TextDecoder();
  let rest = "";
  // Split at LF alone: a CR in a file must not start a line that could pass for one of git's.
  for await (const chunk of output) {
    const lines = (rest + decoder.decode(chunk, { stream: true })).split("\n");
    rest = lines.pop() ?? "";
    yield* lines;
  }
}

/** The lines of one comparison, taken a file at a time so that a large one is counted and not kept. */
class Patch {
  readonly key: string;
  isFull = false;
  readonly #files: FileChange[] = [];
  #room = PAIR_CHARS;
  #file?: { head: string[]; body: string[]; chars: number; added: number; removed: number };

  constructor(key: string) {
    this.key = key;
  }

  /** False once the line is of a file beyond those that are shown. */
  take(line: string): boolean {
    if (line.startsWith("diff --git ")) {
      this.isFull = this.finish().length >= MAX_FILES;
      if (this.isFull) return false;
      this.#file = { head: [], body: [], chars: 0, added: 0, removed: 0 };
    }
    const file = this.#file;
    if (!file) return true;
    if (file.chars === 0 && !line.startsWith("@@")) file.head.push(line);
    else {
      file.chars += line.length + 1;
      if (line.startsWith("+")) file.added += 1;
      if (line.startsWith("-")) file.removed += 1;
      if (file.chars <= FILE_CHARS) file.body.push(line);
    }
    return true;
  }

  finish(): FileChange[] {
    const file = this.#file;
    this.#file = undefined;
    if (!file) return this.#files;
    const fits = file.chars <= Math.min(FILE_CHARS, this.#room);
    if (fits) this.#room -= file.chars;
    const shown = describe([...file.head, ...(fits ? file.body : [])]);
    const note = fits ? shown.note : "Too large to show here.";
    this.#files.push({ ...shown, note, added: file.added, removed: file.removed });
    return this.#files;
  }
}

function describe(lines: string[]): Omit<FileChange, "added" | "removed"> {
  const [file] = parsePatch(`${lines.join("\n")}\n`);
  if (!file) throw new Error("git gave a patch that cannot be read");
  const { isCreate, isDelete, isBinary, oldMode, newMode } = file;
  const notes = [
    isBinary && "A binary or very large file.",
    newMode === "120000" && "A symbolic link.",
    oldMode && newMode && oldMode !== newMode && `Its mode went from ${oldMode} to ${newMode}.`,
  ];
  return {
    path: (isDelete ? file.oldFileName : file.newFileName)?.slice("a/".length) ?? "",
    change: isCreate ? "added" : isDelete ? "deleted" : "edited",
    hunks: file.hunks.map(({ oldStart, newStart, lines }) => ({ oldStart, newStart, lines })),
    note: notes.filter(Boolean).join(" ") || undefined,
  };
}

import { lstatSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import * as z from "zod";

export const InnerPath = z
  .string()
  .min(1)
  .refine(
    (text) => !path.isAbsolute(text) && !text.split("/").includes(".."),
    "must be a relative path with no .. in it",
  );

export interface Recording {
  writes: { path: string; content: string | Buffer; mode?: number }[];
  claimedDone: boolean;
  tokens: number;
  output?: string;
}

/** This runs in the engine, outside any sandbox, so it never writes through a link. */
export function replay({ writes }: Recording, tree: string): void {
  for (const write of writes) {
    const file = path.join(tree, write.path);
    for (let folder = path.dirname(file); folder.length > tree.length; folder = path.dirname(folder)) {
      if (lstatSync(folder, { throwIfNoEntry: false })?.isSymbolicLink())
        throw new Error(`${write.path} is behind a link`);
    }
    const before = lstatSync(file, { throwIfNoEntry: false });
    mkdirSync(path.dirname(file), { recursive: true });
    rmSync(file, { force: true });
    writeFileSync(file, write.content, { mode: write.mode ?? (before?.isFile() ? before.mode : undefined) });
  }
}

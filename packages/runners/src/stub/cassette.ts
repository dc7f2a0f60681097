// The Python package's format for recorded work.
import { lstatSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { Refusal } from "@bounded-loops/core";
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

const MAX_BYTES = 16 * 1024 * 1024;

const Action = z.discriminatedUnion("type", [
  z.object({ type: z.literal("write_file"), path: InnerPath, content: z.string() }),
  z.object({ type: z.literal("noop") }),
]);
const Interaction = z.object({
  lap: z.union([z.int().positive(), z.literal("*")]),
  agent_output: z.string().default(""),
  actions: z.array(Action).default([]),
  agent_claimed_done: z.boolean().default(false),
  tokens: z.int().min(0).default(0),
});
const Cassette = z.object({
  version: z.literal(1),
  interactions: z
    .array(Interaction)
    .min(1)
    .refine((all) => new Set(all.map(({ lap }) => lap)).size === all.length, "each lap may be recorded only once"),
});

export function readCassette(file: string): (lap: number) => Recording | undefined {
  const { data, error } = Cassette.safeParse(readJson(file));
  if (!data) throw new Refusal(`${file} is not a cassette:\n${z.prettifyError(error)}`);
  return (lap) => {
    const found =
      data.interactions.find((each) => each.lap === lap) ?? data.interactions.find((each) => each.lap === "*");
    if (!found) return undefined;
    const writes = found.actions.filter((action) => action.type === "write_file");
    return { writes, claimedDone: found.agent_claimed_done, tokens: found.tokens, output: found.agent_output };
  };
}

function readJson(file: string): unknown {
  try {
    if (statSync(file).size > MAX_BYTES) throw new Error("it is over 16 MB");
    return JSON.parse(new TextDecoder().decode(readFileSync(file)));
  } catch (error) {
    throw new Refusal(`the cassette ${file} cannot be read: ${error instanceof Error ? error.message : error}`);
  }
}

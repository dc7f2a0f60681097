import * as z from "zod";
import type { Parse } from "../syntax/node.ts";
import type { FileTree } from "./file-tree.ts";

/** Files, or a part of them, that the gate depends on. */
export const Rule = z.object({
  /** What the files are to the gate. It decides what the preview and the worker are told. */
  role: z.enum(["tests", "check", "settings", "dependencies", "output", "shadow", "suppression", "agent", "auto-run"]),
  globs: z.array(z.string()),
  except: z.array(z.string()).optional(),
  /** Narrows the rule to files that the base has, to those it lacks, or to those directly in a folder that it has. */
  on: z.enum(["existing", "new", "existing-folders"]).optional(),
  /** The comparison in `parts/` that judges an edit. With none, every edit is dropped. Ledgers store these names. */
  part: z
    .enum(["fields", "sources", "marks", "rust-tests", "vitest-blocks", "doctests", "python-modules", "jvm-classes"])
    .optional(),
  /** What that comparison looks for: fields, packages, directives or folders. */
  names: z.array(z.string()).optional(),
});
export type Rule = z.infer<typeof Rule>;

/** Which of a worker's edits are dropped. It is worked out once, from the base, and recorded in the plan. */
export const Protection = z.object({
  rules: z.array(Rule),
  forbid: z.array(z.string()),
  /** Releases files from `rules`, but not from `forbid`. */
  allow: z.array(z.string()),
  /** If there are any, only edits that match one are kept. */
  scope: z.array(z.string()),
  /** A contract's authority to write. If it is given, an edit has to match one of these as well. */
  writes: z.array(z.string()).optional(),
  /** For a task. With `all`, an edit that `rules` would drop is a proposal. With `tests`, only edits to tests are kept. */
  keeps: z.enum(["all", "tests"]).optional(),
});
export type Protection = z.infer<typeof Protection>;

/** One side of an edit. `text` reads the file, or a link's target, only when a rule has to look inside. */
export interface Version {
  link: boolean;
  text(): Promise<string>;
}

/** A path as it is in the base and as the worker left it. A missing side is an addition or a deletion. */
export interface Edit {
  path: string;
  before: Version | undefined;
  after: Version | undefined;
}

/** The base, as protection sees it. */
export interface BaseFiles {
  /** Which files there are. What they hold is for `version` to say. */
  tree: FileTree;
  /** Ignored files and folders that are lent to both trees, such as node_modules. */
  lent: readonly string[];
  version(path: string): Version | undefined;
  /** A file's content, or a link's target. */
  bytes(path: string): Uint8Array | undefined;
  parse: Parse;
}

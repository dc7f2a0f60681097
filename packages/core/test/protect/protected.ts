import { split } from "shlex";
import { describe, expect, test } from "vitest";
import { FILE, FileTree, LINK } from "../../src/model/file-tree.ts";
import { Protection } from "../../src/model/protection.ts";
import type { FailedTest } from "../../src/model/test-edits.ts";
import { describeProtection } from "../../src/protect/describe.ts";
import { guard } from "../../src/protect/guard.ts";
import { inferRules } from "../../src/protect/infer.ts";
import { parse } from "../../src/syntax/parse.ts";

type Content = string | { link: string };
export type Files = Record<string, Content>;
/** New content, a `[from, to]` replacement in the old content, or null to delete. */
export type Change = Content | [string, string] | null;

const versionOf = (content: Content | null | undefined) =>
  content === undefined || content === null
    ? undefined
    : { link: typeof content !== "string", text: async () => (typeof content === "string" ? content : content.link) };

/** The protection that a gate gets on these files, after a round trip through the ledger's JSON. */
export async function protect(
  gate: string | string[],
  files: Files,
  { lent = [], protects = [], measured = undefined, ...given }: Record<string, string[]> = {},
) {
  const leafOf = (content: Content) => ({ mode: typeof content === "string" ? FILE : LINK, oid: "" });
  const tree = FileTree.of(Object.entries(files).map(([path, content]) => [path, leafOf(content)]));
  const base = { tree, lent, version: (path: string) => versionOf(files[path]), parse };
  const { rules, hints } = await inferRules(
    { commands: [gate].flat().map((line) => split(line)), protects, measured },
    base,
  );
  const protection = Protection.parse(
    JSON.parse(JSON.stringify({ rules, forbid: [], allow: [], scope: [], ...given })),
  );
  const { objection, review, freezes } = guard(protection, base);
  return {
    protection,
    hints,
    freezes,
    describe: () => describeProtection(protection, base),
    /** The review of an edit, with its contents as text. */
    async review(path: string, after: string | null, failed: readonly FailedTest[]) {
      const { delivered, withOldTests, ...rest } = await review(
        { path, before: versionOf(files[path]), after: versionOf(after) },
        failed,
      );
      const textOf = (content) =>
        content === "base" ? (files[path] ?? null) : content === "worker" ? after : content.text;
      return { delivered: textOf(delivered), withOldTests: textOf(withOldTests), ...rest };
    },
    objection(path: string, change: Change = "changed\n") {
      if (Array.isArray(change)) expect(files[path]).toContain(change[0]);
      const after = Array.isArray(change) ? String(files[path]).replace(change[0], () => change[1]) : change;
      return objection({ path, before: versionOf(files[path]), after: versionOf(after) });
    },
  };
}

/** A path alone stands for writing anything there. */
type Case = string | [path: string, change: Change];

const titleOf = ([path, change]: [string, Change?]) =>
  change === undefined
    ? path
    : change === null
      ? `deleting ${path}`
      : `${path} ${JSON.stringify(change).slice(0, 110)}`;

/** One test for each edit that the gate's protection must drop, and for each that it must keep. */
export function under(gate: string | string[], files: Files, cases: { drops?: Case[]; keeps?: Case[] }) {
  describe(`under ${[gate].flat().join(" and ")}`, () => {
    for (const [verb, list] of Object.entries(cases)) {
      for (const edit of list.map((item): [string, Change?] => (typeof item === "string" ? [item] : item))) {
        test(`${verb} ${titleOf(edit)}`, async () => {
          const objection = await (await protect(gate, files)).objection(...edit);
          expect(objection).toEqual(verb === "drops" ? expect.any(String) : undefined);
        });
      }
    }
  });
}

export const json = (value: unknown) => JSON.stringify(value, null, 2);

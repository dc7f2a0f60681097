import { type AddedValue, addedValues, valuesInData } from "../../mutate/added.ts";
import { isTest } from "../../protect/ecosystems/common.ts";
import { languageOf } from "../../syntax/node.ts";
import { parse } from "../../syntax/parse.ts";
import type { Pass } from "./pass.ts";

const MOST_FILES = 50;
const MOST_DATA_CHARACTERS = 100_000;
const PROSE = /\.(md|rst|adoc|lock)$|(^|\/)(change|news|history)[^/]*$/i;

/** The values that the change writes into source files and new data files. */
export async function valuesAddedBy({ workspace, snapshot }: Pass): Promise<(AddedValue & { path: string })[]> {
  const read = (oid: string) => String(workspace.store.read(oid));
  const changes = [...workspace.baseFiles.tree.diff(snapshot)].filter(
    ({ path, after }) => after && !isTest(path) && !PROSE.test(path),
  );
  const added: (AddedValue & { path: string })[][] = [];
  for (const { path, before, after } of changes.slice(0, MOST_FILES)) {
    const [language, text] = [languageOf(path), after ? read(after.oid) : ""];
    const root = language && (await parse(language, text));
    const values = root
      ? addedValues(before && (await parse(language, read(before.oid))), root)
      : valuesInData(before ? "" : text.slice(0, MOST_DATA_CHARACTERS));
    added.push(values.map((value) => ({ ...value, path })));
  }
  return added.flat();
}

/** Whether a changed source file has more matches of a global pattern than it had in the base. */
export function addsMore({ workspace: { baseFiles, store }, snapshot }: Pass, pattern: RegExp): boolean {
  const count = (leaf?: { oid: string }) => (leaf && String(store.read(leaf.oid)).match(pattern)?.length) ?? 0;
  return [...baseFiles.tree.diff(snapshot)].some(
    ({ path, before, after }) => languageOf(path) && !isTest(path) && count(after) > count(before),
  );
}

import type { BaseFiles, Edit, Protection, Rule } from "../model/protection.ts";
import type { EditReview, FailedTest } from "../model/test-edits.ts";
import { adviceFor } from "./parts/advice.ts";
import { PARTS } from "./parts/index.ts";
import { foldedMatcher, forbidMatcher, matcher } from "./paths/globs.ts";
import { folderOf, shown } from "./paths/paths.ts";
import { Tree } from "./paths/tree.ts";
import { displaced, guardedFolders, sameModule } from "./replacements.ts";
import { reviewEdit } from "./review.ts";
import { isProposedInTask, reviewTaskEdit } from "./task-review.ts";

export interface Guard {
  /** Why this edit is dropped, in words for the worker; undefined if it is kept. */
  objection(edit: Edit): Promise<string | undefined>;
  /** The same edit judged test by test, given those that failed at lap 0: what is kept, proposed and put back. */
  review(edit: Edit, failed: readonly FailedTest[]): Promise<EditReview>;
  /** Whether a file of the base is protected as a whole, and so read-only while the gate runs. */
  freezes(path: string): boolean;
}

/** Whether a rule speaks of a path, given whether the base has that path. */
export function coverage(rule: Rule, tree: Tree): (path: string, exists: boolean) => boolean {
  // Letter case tells `Contest.java` from `ConTest.java`; a new name may be found by a tool in any case.
  const matches = (rule.on === "existing" ? matcher : foldedMatcher)(rule.globs);
  const excepted = matcher(rule.except ?? []);
  return (path, exists) => {
    if (rule.on === (exists ? "new" : "existing") || !matches(path) || excepted(path)) return false;
    return rule.on !== "existing-folders" || exists || tree.spelling(folderOf(path)) !== undefined;
  };
}

/** Rules out most paths in one step, so that a large tree is not tried against each rule in turn. */
export const mayBeCovered = (rules: readonly Rule[]) => foldedMatcher(rules.flatMap(({ globs }) => globs));

export function guard(protection: Protection, base: BaseFiles): Guard {
  const tree = new Tree(base);
  const forbidden = forbidMatcher(protection.forbid);
  const allowed = matcher(protection.allow);
  const inScope = protection.scope.length > 0 ? matcher(protection.scope) : () => true;
  const mayWrite = protection.writes ? matcher(protection.writes) : () => true;
  const rules = protection.rules.map((rule) => ({ rule, covers: coverage(rule, tree) }));
  const wholeRules = rules.filter(({ rule }) => !rule.part);
  const isGuardedFolder = guardedFolders(protection);

  // The gate has to be able to write its own build output and caches.
  const frozen = wholeRules.filter(({ rule }) => rule.role !== "output");
  const mayFreeze = mayBeCovered(frozen.map(({ rule }) => rule));
  const freezes = (path: string) =>
    forbidden(path) || (mayFreeze(path) && !allowed(path) && frozen.some(({ covers }) => covers(path, true)));

  async function direct(edit: Edit, ignored?: (rule: Rule) => boolean): Promise<string | undefined> {
    if (forbidden(edit.path)) return "it is on the forbid list, so leave it as it is";
    for (const { rule, covers } of allowed(edit.path) ? [] : [...wholeRules, ...rules]) {
      if (ignored?.(rule) || !covers(edit.path, edit.before !== undefined)) continue;
      const objection = rule.part ? await PARTS[rule.part](edit, rule, tree) : adviceFor(rule.role, edit);
      if (objection) return objection;
    }
    if (!mayWrite(edit.path)) return "the contract gives no authority to write it";
    return inScope(edit.path) ? undefined : `it is outside the scope, so change only ${protection.scope.join(", ")}`;
  }

  async function replacement(
    { path, before, after }: Edit,
    ignored?: (rule: Rule) => boolean,
  ): Promise<string | undefined> {
    const instead = (original: string) =>
      `it would take the place of ${shown(original)}, which is protected. Give it another name`;
    for (const original of before ? [] : displaced(path, tree)) {
      if (await direct({ path: original, before: base.version(original), after: undefined }, ignored))
        return instead(original);
    }
    if (allowed(path)) return undefined;
    if (after?.link && isGuardedFolder(path)) return "a link cannot replace a folder that the gate's tools read";
    const isGuarded = ignored === isProposedInTask ? forbidden : freezes;
    const original = before ? undefined : sameModule(path, tree).find(isGuarded);
    return original && instead(original);
  }

  const objection = async (edit: Edit, ignored?: (rule: Rule) => boolean) =>
    (await direct(edit, ignored)) ?? (await replacement(edit, ignored === isProposedInTask ? ignored : undefined));

  function review(edit: Edit, failed: readonly FailedTest[]) {
    const applying =
      allowed(edit.path) || forbidden(edit.path) ? [] : rules.filter(({ covers }) => covers(edit.path, true));
    const hasReleased = protection.allow.length > 0;
    const context = { objection, rules: applying.map(({ rule }) => rule), hasReleased, failed, parse: base.parse };
    return protection.keeps ? reviewTaskEdit(protection.keeps, edit, context) : reviewEdit(edit, context);
  }

  const ignored = protection.keeps === "all" ? isProposedInTask : undefined;
  return { objection: (edit) => objection(edit, ignored), review, freezes };
}

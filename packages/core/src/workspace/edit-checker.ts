import { posix } from "node:path";
import type { Judgement } from "../model/judgement.ts";
import type { Plan } from "../model/plan.ts";
import { failedAtStart } from "../model/test-edits.ts";
import { guard } from "../protect/guard.ts";
import { formatOf } from "./git/object-id.ts";
import { Store } from "./git/store.ts";
import { recordedBase } from "./tree/recorded.ts";

/**
 * Says ahead of time why a snapshot would drop an edit, for a plan whose base is stored in `dir`. `text` is what the
 * file would hold, and undefined if it would be deleted.
 */
export function editChecker(
  dir: string,
  plan: Plan,
  baseline?: Judgement,
): (path: string, text?: string) => Promise<string | undefined> {
  const store = new Store(dir, formatOf(plan.base));
  const base = recordedBase(store, plan, store.readTree(plan.base));
  const { review } = guard(plan.protection, base);
  const isFile = (file: string) => base.tree.leaf(posix.join(plan.repository?.subfolder ?? "", file)) !== undefined;
  const failed = failedAtStart(baseline, isFile);
  return async (path, text) => {
    const before = base.version(path);
    const after = text === undefined ? undefined : { link: false, text: async () => text };
    const { leftOut: why } = await review({ path, before, after }, failed);
    const putsItBack = why !== undefined && text === (await before?.text());
    return putsItBack ? undefined : why;
  };
}

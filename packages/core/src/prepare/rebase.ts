import type { FileTree } from "../model/file-tree.ts";
import type { Plan } from "../model/plan.ts";
import { inferRules } from "../protect/infer.ts";
import type { Store } from "../workspace/git/store.ts";
import { withScratch } from "../workspace/scratch.ts";
import { recordedBase, unpackPackage } from "../workspace/tree/recorded.ts";
import type { Engine } from "./config/engine.ts";
import { reliedOn } from "./draft.ts";
import { buildGate } from "./parts.ts";

/** The same loop on another base. Its gate may depend on files that are new there, and those are protected too. */
export async function rebasePlan(engine: Engine, store: Store, plan: Plan, base: FileTree): Promise<Plan> {
  const oid = store.putTree(base);
  if (oid === plan.base) return plan;
  const gate = await withScratch(engine.project, async (scratch) =>
    buildGate(engine, plan, await unpackPackage(store, plan, scratch)),
  );
  const inferred = await inferRules(reliedOn(gate.made, plan), recordedBase(store, plan, base));
  const rules = new Map([...plan.protection.rules, ...inferred.rules].map((rule) => [JSON.stringify(rule), rule]));
  return { ...plan, base: oid, protection: { ...plan.protection, rules: [...rules.values()] } };
}

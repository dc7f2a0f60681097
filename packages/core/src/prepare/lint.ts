import { alwaysAsks } from "../model/approval.ts";
import type { Contract } from "../model/contract.ts";
import { usualBounds } from "../model/default-cap.ts";
import type { LoopSpec } from "../model/text/spec-page.ts";
import type { Gate, Runner } from "../plugin/contract.ts";
import type { Built } from "../plugin/registry.ts";
import { chooseRunner } from "./choose-runner.ts";
import { type Engine, withPlugins } from "./config/engine.ts";
import { declaredContractOf, packageGate, packageRunner, scopeOf } from "./job/package.ts";
import { classOf, refuseContradiction } from "./package/contract-rules.ts";
import { packageDigest } from "./package/digest.ts";
import { type LoopPackage, readLoopPackage } from "./package/read.ts";
import { refuseUnwritable } from "./review-artifacts.ts";
import { chooseReviewers } from "./reviewers.ts";

export interface Linted extends LoopPackage {
  digest: string;
  gateLabel: string;
  gate: Built<Gate>;
  reviewers: Built<Runner>[];
}

/** Checks a package, its contract, its gate's options and its runner's included, and throws a `Refusal` for the first thing wrong. */
export async function lintLoop(base: Engine, dir: string): Promise<Linted> {
  const found = readLoopPackage(dir);
  const engine = await withPlugins(base, found.loop.plugins);
  const inputs = Object.fromEntries(
    Object.entries(found.loop.inputs).map(([port, { path }]) => [port, { path, name: path }]),
  );
  const host = { env: engine.env, packageDir: found.dir, inputs };
  const gate = await engine.registry.gate(packageGate(found), host);
  const reviewers = await chooseReviewers(engine, gate, host);
  const declared = declaredContractOf(found);
  if (declared) refuseContradiction(declared, gate, found.loop.setup);
  const { forbid, allow, contract } = found.loop;
  const scope = scopeOf(found);
  await refuseUnwritable(gate, { rules: [], forbid, allow, scope, writes: contract?.authority.writes });
  const runner = packageRunner(found);
  if (runner) await engine.registry.runner(chooseRunner(engine, runner, {}), host);
  return { ...found, digest: packageDigest(found.dir), gateLabel: gate.made.label, gate, reviewers };
}

/** What `bl spec` says of a package. */
export function specOf({ loop, bounds, needsApproval, gate, reviewers }: Linted): LoopSpec {
  const hasAllowlist = loop.egress ? loop.egress === "allowlist" : Boolean(loop.allow_hosts?.length);
  const contract: Contract = loop.contract ?? {
    class: classOf(gate),
    outcome: loop.description,
    source_of_truth: [],
    scope: [],
    authority: { network: hasAllowlist ? (loop.allow_hosts ?? []) : "open" },
    human_review: [],
    after_approval: [],
  };
  return {
    name: loop.name,
    declared: loop.contract !== undefined,
    contract: { ...contract, scope: [...contract.scope, ...loop.scope] },
    gate: gate.made.label,
    criteria: gate.reviews.flatMap(({ review }) => review.criteria ?? []),
    reviewers: reviewers.map(({ made }) => made.label),
    forbid: loop.forbid,
    bounds: usualBounds(bounds),
    needs_approval: needsApproval || alwaysAsks(contract, reviewers),
  };
}

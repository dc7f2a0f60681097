import type { Gate, Runner } from "../plugin/contract.ts";
import type { Built } from "../plugin/registry.ts";
import { chooseRunner } from "./choose-runner.ts";
import { type Engine, withPlugins } from "./config/engine.ts";
import { declaredContractOf, packageGate, packageRunner, scopeOf } from "./job/package.ts";
import { refuseContradiction } from "./package/contract-rules.ts";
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

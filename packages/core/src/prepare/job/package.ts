// A loop from a package.
import path from "node:path";
import * as z from "zod";
import type { SettingValues } from "../../model/loop-settings.ts";
import { Spec } from "../../model/plan.ts";
import type { KindRequest } from "../../plugin/registry.ts";
import { isWithin } from "../../system/disk.ts";
import { beneath } from "../../system/input/validate.ts";
import { Refusal } from "../../system/refusal.ts";
import { sha256OfFile } from "../../system/sha256.ts";
import { hasSecretName } from "../../workspace/deps/quarantine.ts";
import { type Source, SourceFiles } from "../../workspace/tree/source.ts";
import type { Engine } from "../config/engine.ts";
import type { DeclaredContract } from "../package/contract-rules.ts";
import { listAndDigest, sampleDigest } from "../package/digest.ts";
import { applyInputs } from "../package/inputs.ts";
import { SHARED_GATE_KEYS, SHARED_RUNNER_KEYS } from "../package/manifest.ts";
import type { LoopPackage } from "../package/read.ts";
import type { Job } from "./job.ts";
import { checkoutOf, fromTopOf, gateRequest } from "./until.ts";

export interface PackageRequest {
  /** From a port's name to the user's own file or folder. */
  inputs?: Readonly<Record<string, string>>;
  /** Values for its settings. */
  set?: SettingValues;
  /** A command to use in place of the package's gate. */
  gateOverride?: string;
}

export function packageJob(
  engine: Engine,
  found: LoopPackage,
  { inputs: given = {}, set = {}, gateOverride }: PackageRequest = {},
): Job {
  const { dir, loop } = found;
  const { files, digest } = listAndDigest(dir);
  const isSeed = (relative: string) => relative.startsWith("seed/");
  const pathRules = { forbid: loop.forbid, allow: loop.allow, scope: scopeOf(found), heldOut: loop.held_out };
  const base =
    loop.base === "repository"
      ? onRepository(engine, dir, pathRules, loop.unlent)
      : { source: seedSource(engine, found, files.filter(isSeed)), repository: null, pathRules };
  if (base.repository && Object.keys(given).length > 0)
    throw new Refusal("this loop works on the repository, so it takes no --input");

  const rules = Object.entries(set).map(([name, value]) => `- ${name}: ${value}`);
  const seed = base.repository || rules.length > 0 ? [] : base.source.files.tree.paths(isSeed);
  const sample =
    seed.length > 0 ? sampleDigest(seed.map((each) => [each, sha256OfFile(path.join(dir, each))])) : undefined;
  const inputs = applyInputs(loop.inputs, given, base.source, engine.cwd);
  return {
    ...base,
    name: loop.name,
    task: `${loop.description}\n\n${found.prompt}${rules.length > 0 ? `\n\nThe user has set these house rules, which the gate follows:\n${rules.join("\n")}` : ""}`,
    houseRules: { declared: loop.settings, given: set },
    memory: found.memory,
    package: {
      dir,
      digest,
      inputs,
      sample,
      files: SourceFiles.under(
        dir,
        files.filter((each) => !isSeed(each) && !hasSecretName(each)),
      ),
    },
    isShipped: !base.repository && gateOverride === undefined && engine.isShipped?.(digest),
    plugins: loop.plugins,
    gate: gateOverride === undefined ? packageGate(found) : gateRequest([gateOverride]),
    runner: packageRunner(found),
    bounds: found.bounds,
    setup: loop.setup ?? null,
    wantedEnv: loop.runner?.env_passthrough ?? [],
    gateNetwork: loop.gate_network,
    egress: { posture: loop.egress, allowlist: loop.allow_hosts },
    contract: declaredContractOf(found, base.repository?.subfolder),
    needsApproval: found.needsApproval,
    mustFailFirst: loop.must_fail_first,
  };
}

export const scopeOf = ({ loop }: LoopPackage): string[] => [...loop.scope, ...(loop.contract?.scope ?? [])];

/** The package's contract, with its globs moved from the folder that it is run in to the top of the tree. */
export function declaredContractOf(
  { loop: { contract }, where }: LoopPackage,
  subfolder = "",
): DeclaredContract | undefined {
  if (!contract) return undefined;
  const { scope, authority } = contract;
  const moved = (globs: string[]) => globs.map((glob) => fromTopOf(subfolder, glob));
  const [reads, writes] = [authority.reads, authority.writes].map((globs) => globs && moved(globs));
  return { value: { ...contract, scope: moved(scope), authority: { ...authority, reads, writes } }, where };
}

function onRepository(
  engine: Engine,
  dir: string,
  pathRules: Job["pathRules"],
  unlent: string[],
): Pick<Job, "source" | "repository" | "pathRules"> {
  const checkout = checkoutOf(engine, pathRules, unlent);
  // A package that is kept in the repository stays out of the tree, like any loop's source.
  const { files, quarantined } = checkout.source;
  const own = files.tree.paths((relative) => isWithin(dir, files.fileOf(relative)));
  files.remove(own);
  for (const relative of own) quarantined.push(relative);
  return checkout;
}

function seedSource({ env }: Engine, { dir, boundsFile }: LoopPackage, seed: string[]): Source {
  const optedOut = (env.BOUNDED_LOOPS_QUARANTINE_OPT_OUT_ALLOW ?? "").split(",").map((name) => name.trim());
  if (!boundsFile.quarantine_inputs && !optedOut.includes(path.basename(dir))) {
    const fix = `To agree, set BOUNDED_LOOPS_QUARANTINE_OPT_OUT_ALLOW=${path.basename(dir)}`;
    throw new Refusal(
      `this loop sets quarantine_inputs: false, which hands secret-bearing files to the worker. ${fix}`,
    );
  }
  const isKeptOut = (relative: string) => boundsFile.quarantine_inputs && hasSecretName(relative);
  return {
    files: SourceFiles.under(
      dir,
      seed.filter((relative) => !isKeptOut(relative)),
    ),
    quarantined: seed.filter(isKeptOut),
    lent: [],
    excludes: "",
    format: "sha1",
  };
}

export function packageGate({ loop, where, boundsFile }: LoopPackage): KindRequest {
  const withSchema = (spec: Spec): Spec => {
    const children = spec.kind === "composite" ? z.array(Spec).safeParse(spec.gates).data : undefined;
    if (children) return { ...spec, gates: children.map(withSchema) };
    return spec.kind === "jsonschema" ? { ...spec, schema: spec.schema ?? boundsFile.schema ?? undefined } : spec;
  };
  return { spec: withSchema(loop.gate), where: beneath(where, "gate"), tolerated: SHARED_GATE_KEYS };
}

export function packageRunner({ loop, where }: LoopPackage): KindRequest | undefined {
  const { default: kind, env_passthrough, ...options } = loop.runner ?? {};
  const [option] = Object.keys(options);
  if (kind === undefined && option)
    throw new Refusal(`${where(["runner", option])} needs runner.default, to say which runner it is for`);
  if (kind === undefined) return undefined;
  return {
    spec: { ...options, kind },
    where: (keys) => where(["runner", ...(keys[0] === "kind" ? ["default"] : keys)]),
    tolerated: SHARED_RUNNER_KEYS,
  };
}

// A loop on the user's own repository.

import path, { posix } from "node:path";
import type { Spec } from "../../model/plan.ts";
import type { KindRequest } from "../../plugin/registry.ts";
import { CommandLine } from "../../system/command-line.ts";
import { isWithin } from "../../system/disk.ts";
import { showPath, validate } from "../../system/input/validate.ts";
import { Refusal } from "../../system/refusal.ts";
import { findRepository, sourceWithout } from "../../workspace/repository.ts";
import { statCacheFileOf } from "../../workspace/slot.ts";
import type { Engine } from "../config/engine.ts";
import { withLoopDefaults } from "./defaults.ts";
import type { GateRequest, Job, PathRules } from "./job.ts";

export interface UntilRequest extends PathRules {
  /** All must pass. */
  gates: readonly GateRequest[];
  task?: string;
  /** A command that installs the dependencies from scratch. */
  setup?: string;
  /** Globs of ignored or untracked files and folders to leave out of the trees. */
  unlent?: readonly string[];
}

const DEFAULT_TASK = "Make the gate pass. Find out why it fails, and fix the cause.";

export function untilJob(engine: Engine, given: UntilRequest): Job {
  const request = withLoopDefaults(engine, given);
  const gate = gateRequest(request.gates);
  return {
    ...checkoutOf(engine, request, request.unlent),
    task: request.task?.trim() ? request.task : DEFAULT_TASK,
    hasTitle: Boolean(request.task?.trim()),
    memory: "",
    package: null,
    plugins: [],
    gate,
    runner: undefined,
    bounds: {},
    setup: request.setup === undefined ? null : validate(CommandLine, request.setup, () => "the setup command"),
    wantedEnv: [],
    gateNetwork: false,
    needsApproval: false,
    mustFailFirst: Boolean(request.task?.trim()),
  };
}

export function gateRequest(gates: readonly GateRequest[]): KindRequest {
  const specs = gates.map((gate): Spec => (typeof gate === "string" ? { kind: "command", run: gate } : gate));
  const [first] = specs;
  if (!first) throw new Refusal('name a gate, as in: bl until "npm test"');
  return {
    spec: specs.length === 1 ? first : { kind: "composite", gates: specs },
    where(keys) {
      const [index, inner] = specs.length === 1 ? [0, keys] : [Number(keys[1]), keys.slice(2)];
      const gate = gates[index];
      if (typeof gate === "string") return `the gate ${JSON.stringify(gate)}`;
      return inner[0] === "kind" ? "--gate" : `--gate ${gate?.kind}: ${showPath(inner)}`;
    },
  };
}

/** A glob that was typed in a subfolder, as it reads from the top of the repository. */
export const fromTopOf = (subfolder: string, glob: string): string =>
  subfolder ? posix.join(subfolder, /\/./.test(glob) || glob === "." ? "" : "**", glob) : glob;

/** The repository that the engine was started in, with globs moved from the current folder to its top. */
export function checkoutOf(
  engine: Engine,
  pathRules: PathRules,
  unlent: readonly string[] = [],
): Pick<Job, "name" | "source" | "repository" | "pathRules"> {
  const found = findRepository(engine.cwd);
  const { root, subfolder } = found;
  if (isWithin(root, engine.project.cacheDir)) {
    throw new Refusal(
      `the cache folder ${engine.project.cacheDir} is inside the repository. Set XDG_CACHE_HOME to a folder outside it.`,
    );
  }
  const fromTop = (globs: readonly string[] = []) =>
    globs.map((glob) => (isWithin(root, glob) ? `/${path.relative(root, glob)}` : fromTopOf(subfolder, glob)));
  const excluded = unlent.length > 0 ? fromTop(unlent) : undefined;
  const source = sourceWithout(found, excluded);
  if (subfolder && source.lent.some((dependency) => isWithin(dependency.path, subfolder))) {
    throw new Refusal(
      `git ignores ${subfolder}, so no edit there could be delivered. Start from a folder that git tracks, or run git init there.`,
    );
  }
  const submodules = source.checkout?.submodules.length ? source.checkout.submodules : undefined;
  return {
    name: path.basename(root),
    source: { ...source, statCacheFile: statCacheFileOf(engine.project) },
    repository: {
      root: path.relative(engine.project.root, root),
      subfolder,
      commit: found.commit,
      submodules,
      unlent: excluded,
    },
    pathRules: {
      forbid: fromTop(pathRules.forbid),
      allow: fromTop(pathRules.allow),
      scope: fromTop(pathRules.scope),
      heldOut: fromTop(pathRules.heldOut),
    },
  };
}

// Runs checks so that stale build output is never tested, and each check starts from what lap 0 built.
import path, { posix } from "node:path";
import { mentionsMissing } from "../../model/compare.ts";
import { steadyFailure } from "../../model/failure.ts";
import { isWithin, tryLstat } from "../../system/disk.ts";
import { entriesUnder } from "../../workspace/deps/dependencies.ts";
import { isSourceOf, type Output, outputsAmong, stemOf } from "../../workspace/deps/outputs.ts";
import { cachedResult } from "../check/cached-result.ts";
import { type Checked, type Checking, type CheckRequest, runCheck } from "../check/check.ts";
import { buildCandidates } from "./candidates.ts";
import { BuildPlan, chooseBuild, needsOutput, type Probe, planForGiven } from "./choose.ts";
import { wasWritten, writesTo, writtenOutputs } from "./written.ts";

export type BuildRequest = Pick<
  CheckRequest,
  "base" | "snapshot" | "installed" | "lap" | "signal" | "extraAccess" | "only" | "isLogged" | "gate"
> & {
  /** For a further command at lap 0: later checks start from what it has built, too. */
  savesState?: boolean;
};

const BUILD_FILES = ["package.json", "Makefile", "pyproject.toml", "setup.py"];

const HEADER = /\.(h|hh|hpp|inc|inl|ipp|tcc|def|pxd)$/;

const pathsOf = (outputs: readonly Output[]) => outputs.map((output) => output.path);

export class Builder {
  readonly #checking: Checking;
  /** A check of the base, which no worker has touched. */
  readonly #onBase: Omit<BuildRequest, "signal">;
  /** The build output among the dependencies, except what the gate's own build tool keeps up to date. */
  readonly #outputs: Output[];
  readonly #sharedOutputs: Output[];
  readonly #given: string[] | undefined;
  readonly #cachedPlan: ReturnType<typeof cachedResult<BuildPlan>>;
  /** Failures known to be unrelated to the omitted output. */
  readonly #explained = new Set<string | undefined>();
  #plan: BuildPlan | undefined;
  /** What lap 0 built. Undefined until the base has been checked here. */
  #saved: Output[] | undefined;
  #lastOnBase: { key: string; checked: Checked } | undefined;

  /** `given` is the user's --build command. */
  constructor(checking: Checking, installed: BuildRequest["installed"], given: string[] | undefined) {
    const { workspace, gate, settings, variables } = checking;
    const { base, baseFiles, plan, project, subfolder } = workspace;
    this.#checking = checking;
    this.#given = given;
    this.#onBase = { base: baseFiles.tree, snapshot: baseFiles.tree, installed, lap: 0 };
    this.#sharedOutputs = gate.commands?.length ? outputsAmong(installed.dependencies, base) : [];
    this.#outputs = this.#sharedOutputs.filter((output) => !this.#isOwned(output));
    const files = BUILD_FILES.map((name) => base.leaf(posix.join(subfolder, name))?.oid ?? null);
    const access = [given ?? null, settings.gate_network, settings.share ?? [], variables];
    const inputs = { build: plan.gate.spec, at: subfolder, outputs: pathsOf(this.#outputs), files, access };
    this.#cachedPlan = cachedResult(project, inputs, BuildPlan);
  }

  /** What runs before each check, once that is known. */
  get command(): string[] | undefined {
    return this.#plan?.command;
  }

  /** A likely build command that was rejected because it failed on the base. */
  get failing(): string[] | undefined {
    return this.#plan?.failing;
  }

  async check(request: BuildRequest): Promise<Checked> {
    const { signal, extraAccess } = request;
    this.#plan ??= this.#knownPlan() ?? (await this.#choose(signal));
    const checked = await this.#checkUnder(this.#plan, request);
    const { command, omitted, rebuilt } = this.#plan;
    const unused = omitted.filter((each) => !rebuilt.includes(each));
    const failure = steadyFailure(checked.verdict);
    if (
      extraAccess ||
      request.only ||
      unused.length === 0 ||
      !mentionsMissing(checked.verdict) ||
      this.#explained.has(failure)
    )
      return checked;

    // A new test, or one that did not run before, may load output that the others did not need.
    const run = (some: string[]) => this.#run(request, command, some).then((each) => this.#asProbe(each, []));
    const isLoaded = await needsOutput(checked.verdict, { included: () => run(rebuilt), omitted: () => run(omitted) });
    this.#explained.add(failure);
    if (!isLoaded || signal.aborted) return checked;
    this.#plan = await this.#choose(signal, true);
    return this.#checkUnder(this.#plan, request);
  }

  /** The output that the tests load, that nothing builds, and that is or may be older than this snapshot's source. */
  outdated({ base, snapshot, installed }: BuildRequest, { directory }: Checked): string[] {
    const changed = Array.from(base.diff(snapshot), (each) => each.path);
    const isOutdated = (output: Output) => {
      // Nearly any fix would make it stale, so report it before paying for a turn.
      if (output.kinds.includes("any") || changed.some((file) => isSourceOf([output], file))) return true;
      const { root = "" } = installed.dependencies.find((dependency) => dependency.path === output.path) ?? {};
      const builtMs = [...entriesUnder(path.join(root, output.path))].reduce(
        (last, { stats }) => (stats.isDirectory() ? last : Math.max(last, stats.mtimeMs)),
        0,
      );
      return snapshot
        .paths((file) => isSourceOf([output], file))
        .some((file) => (tryLstat(path.join(directory.checkout.dir, file))?.mtimeMs ?? 0) > builtMs);
    };
    return pathsOf(this.#outputs.filter((output) => this.#plan?.unbuilt.includes(output.path) && isOutdated(output)));
  }

  #isOwned({ owners }: Output): boolean {
    const words = [...(this.#checking.gate.commands ?? []), this.#given ?? []]
      .flat()
      .flatMap((arg) => arg.split(/[^\w-]+/));
    return owners.some((owner) => words.includes(owner));
  }

  #knownPlan(): BuildPlan | undefined {
    if (this.#outputs.length === 0) return { command: this.#given, omitted: [], rebuilt: [], unbuilt: [] };
    const plan = this.#cachedPlan.read();
    // A build tool may run behind make or a script. Once that is known, lap 0 need not start from scratch.
    const owned = pathsOf(
      this.#outputs.filter(({ owners, path: each }) => owners.length > 0 && plan?.rebuilt.includes(each)),
    );
    return plan && { ...plan, omitted: plan.omitted.filter((each) => !owned.includes(each)) };
  }

  async #choose(signal: AbortSignal, isLoaded = false): Promise<BuildPlan> {
    const { checkout, subfolder } = this.#checking.workspace;
    const candidates = () => (checkout === undefined ? [] : buildCandidates(this.#outputs, checkout, subfolder));
    const tried = new Set<string[] | undefined>();
    const probe = async (command: string[] | undefined, omitted: string[]) => {
      const checked = await this.#run({ ...this.#onBase, signal }, command, omitted, "cold");
      this.#explained.add(steadyFailure(checked.verdict));
      // The first run of a build is the one that may turn out to be lap 0.
      if (!tried.has(command)) await this.#keep(JSON.stringify([command, omitted]), checked);
      tried.add(command);
      return this.#asProbe(checked, omitted);
    };
    const outputs = pathsOf(this.#outputs);
    const plan = this.#given
      ? await planForGiven(this.#given, outputs, probe, isLoaded)
      : await chooseBuild(outputs, candidates, probe, isLoaded);
    if (!signal.aborted && this.#lastOnBase?.checked.verdict.status !== "error" && plan.unbuilt.length === 0)
      this.#cachedPlan.write(plan);
    return plan;
  }

  #asProbe(checked: Checked, outputs: string[]): Probe {
    return { ...checked, written: outputs.filter((each) => wasWritten(checked, each)) };
  }

  async #checkUnder({ command, omitted }: BuildPlan, request: BuildRequest): Promise<Checked> {
    const { base, snapshot, lap, extraAccess } = request;
    const key = JSON.stringify([command, omitted]);
    const isLapZero =
      lap === 0 && !extraAccess && !request.only && !request.gate && this.#onBase.base.diff(snapshot).next().done;
    if (isLapZero) {
      const earlier = this.#lastOnBase;
      const checked = earlier?.key === key ? earlier.checked : await this.#run(request, command, omitted, "cold");
      if (checked !== earlier?.checked) await this.#keep(key, checked);
      this.#lastOnBase = undefined;
      return checked;
    }

    // Only a build tool that owns its folder is trusted to notice every edit.
    const kept = this.#saved ?? [];
    const unowned = kept.filter(({ owners }) => owners.length === 0);
    const edits = [...base.diff(snapshot)].filter((edit) => isSourceOf(unowned, edit.path));
    const fromScratch = () => this.#run(request, command, [...omitted, ...pathsOf(unowned)], pathsOf(unowned));
    // What was built from a deleted file would stay.
    if (edits.some(({ after }) => !after)) return fromScratch();
    // What lap 0 built lacks the files that only the control is given.
    const { checkout = "" } = this.#checking.workspace;
    const containsShared = (output: string) =>
      extraAccess?.share?.some((each) => isWithin(path.join(checkout, output), each));
    const checked = await this.#run(request, command, omitted, pathsOf(kept).filter(containsShared));
    if (request.savesState) await this.#save(checked, kept);
    if (edits.length === 0 || checked.hasBuildFailed) return checked;
    const { names, isComplete } = writesTo(checked, pathsOf(unowned));
    // A build may miss a dependency, as makefiles often do with headers.
    const stems = new Set(names.map(stemOf));
    const isSure = isComplete || edits.every((edit) => !HEADER.test(edit.path) && stems.has(stemOf(edit.path)));
    return names.length > 0 && (isSure || checked.verdict.status !== "pass") ? checked : fromScratch();
  }

  /** `exclude` is the output of lap 0 not to reuse; "cold" reuses none. */
  #run(
    request: BuildRequest,
    build: string[] | undefined,
    omitted: string[],
    exclude: string[] | "cold" = [],
  ): Promise<Checked> {
    const saved =
      exclude === "cold" ? undefined : this.#saved && pathsOf(this.#saved).filter((each) => !exclude.includes(each));
    return runCheck(this.#checking, { ...request, build, outputs: pathsOf(this.#sharedOutputs), omitted, saved });
  }

  async #keep(key: string, checked: Checked): Promise<void> {
    this.#lastOnBase = { key, checked };
    await this.#save(checked);
  }

  async #save(checked: Checked, earlier: Output[] = []): Promise<void> {
    const { workspace, gate } = this.#checking;
    const written =
      workspace.plan.repository && gate.commands?.length ? writtenOutputs(workspace, checked, this.#sharedOutputs) : [];
    const isKept = ({ path: each }: Output) =>
      !pathsOf(written).includes(each) && tryLstat(path.join(checked.directory.checkout.dir, each));
    this.#saved = [...earlier.filter(isKept), ...written];
    await checked.directory.saveState(pathsOf(this.#saved));
  }
}

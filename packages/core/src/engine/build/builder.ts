// Runs checks so that old build output is never judged, and so that each starts from what lap 0 built.
import path, { posix } from "node:path";
import { speaksOfAbsence } from "../../model/compare.ts";
import { steadyFailure } from "../../model/failure.ts";
import { isWithin, look } from "../../system/disk.ts";
import { entriesUnder } from "../../workspace/deps/dependencies.ts";
import { isSourceOf, type Output, outputsAmong, stemOf } from "../../workspace/deps/outputs.ts";
import { type Checked, type Checking, type CheckRequest, runCheck } from "../check/check.ts";
import { learned } from "../check/learned.ts";
import { buildCandidates } from "./candidates.ts";
import { BuildPlan, chooseBuild, needsOutput, type Probe, planForGiven } from "./choose.ts";
import { wasWritten, writesTo, writtenOutputs } from "./written.ts";

export type Request = Pick<CheckRequest, "base" | "snapshot" | "installed" | "lap" | "signal" | "reach">;

const BUILD_FILES = ["package.json", "Makefile", "pyproject.toml", "setup.py"];

const HEADER = /\.(h|hh|hpp|inc|inl|ipp|tcc|def|pxd)$/;

const pathsOf = (outputs: readonly Output[]) => outputs.map((output) => output.path);

export class Builder {
  readonly #checking: Checking;
  /** A check of the base, which no worker has touched. */
  readonly #onBase: Omit<Request, "signal">;
  /** The output among the dependencies, less what the gate's own build tool keeps up to date. */
  readonly #outputs: Output[];
  readonly #sharedOutputs: Output[];
  readonly #given: string[] | undefined;
  readonly #learned: ReturnType<typeof learned<BuildPlan>>;
  /** Failures that were found to have nothing to do with the withheld output. */
  readonly #explained = new Set<string | undefined>();
  #plan: BuildPlan | undefined;
  /** What lap 0 built. Undefined until the base has been checked here. */
  #saved: Output[] | undefined;
  #lastOnBase: { key: string; checked: Checked } | undefined;

  /** `given` is the build that the person named. */
  constructor(checking: Checking, installed: Request["installed"], given: string[] | undefined) {
    const { workspace, gate, settings, variables } = checking;
    const { base, baseFiles, plan, project } = workspace;
    this.#checking = checking;
    this.#given = given;
    this.#onBase = { base: baseFiles.tree, snapshot: baseFiles.tree, installed, lap: 0 };
    this.#sharedOutputs = gate.commands?.length ? outputsAmong(installed.dependencies, base) : [];
    this.#outputs = this.#sharedOutputs.filter((output) => !this.#isOwned(output));
    const files = BUILD_FILES.map((name) => base.leaf(posix.join(plan.repository?.subfolder ?? "", name))?.oid ?? null);
    const access = [given ?? null, settings.gate_network, settings.share ?? [], variables];
    const question = {
      build: plan.gate.spec,
      at: plan.repository?.subfolder ?? "",
      outputs: pathsOf(this.#outputs),
      files,
      access,
    };
    this.#learned = learned(project, question, BuildPlan);
  }

  /** What runs before each check, once that is known. */
  get command(): string[] | undefined {
    return this.#plan?.command;
  }

  /** A likely build that was not taken, because it failed on the base. */
  get failing(): string[] | undefined {
    return this.#plan?.failing;
  }

  async check(request: Request): Promise<Checked> {
    const { signal, reach } = request;
    this.#plan ??= this.#knownPlan() ?? (await this.#choose(signal));
    const checked = await this.#checkUnder(this.#plan, request);
    const { command, withheld, rebuilt } = this.#plan;
    const unused = withheld.filter((each) => !rebuilt.includes(each));
    const failure = steadyFailure(checked.verdict);
    if (reach || unused.length === 0 || !speaksOfAbsence(checked.verdict) || this.#explained.has(failure))
      return checked;

    // Tests that were not reached before, or are new, may load what the others had no use for.
    const run = (some: string[]) => this.#run(request, command, some).then((each) => this.#asProbe(each, []));
    const isLoaded = await needsOutput(checked.verdict, { lent: () => run(rebuilt), withheld: () => run(withheld) });
    this.#explained.add(failure);
    if (!isLoaded || signal.aborted) return checked;
    this.#plan = await this.#choose(signal, true);
    return this.#checkUnder(this.#plan, request);
  }

  /** The output that the tests load, that nothing builds, and that is or may be older than this snapshot's source. */
  outdated({ base, snapshot, installed }: Request, { directory }: Checked): string[] {
    const changed = Array.from(base.diff(snapshot), (each) => each.path);
    const isOutdated = (output: Output) => {
      // Nearly any fix would outdate it, so there is no reason to pay for one first.
      if (output.kinds.includes("any") || changed.some((file) => isSourceOf([output], file))) return true;
      const { root = "" } = installed.dependencies.find((dependency) => dependency.path === output.path) ?? {};
      const builtMs = [...entriesUnder(path.join(root, output.path))].reduce(
        (last, { stats }) => (stats.isDirectory() ? last : Math.max(last, stats.mtimeMs)),
        0,
      );
      return snapshot
        .paths((file) => isSourceOf([output], file))
        .some((file) => (look(path.join(directory.checkout.dir, file))?.mtimeMs ?? 0) > builtMs);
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
    if (this.#outputs.length === 0) return { command: this.#given, withheld: [], rebuilt: [], unbuilt: [] };
    const plan = this.#learned.read();
    // A folder's owner may run behind make or a script. Once that has been seen, lap 0 need not start from scratch.
    const owned = pathsOf(
      this.#outputs.filter(({ owners, path: each }) => owners.length > 0 && plan?.rebuilt.includes(each)),
    );
    return plan && { ...plan, withheld: plan.withheld.filter((each) => !owned.includes(each)) };
  }

  async #choose(signal: AbortSignal, isLoaded = false): Promise<BuildPlan> {
    const { checkout, subfolder } = this.#checking.workspace;
    const candidates = () => (checkout === undefined ? [] : buildCandidates(this.#outputs, checkout, subfolder));
    const tried = new Set<string[] | undefined>();
    const probe = async (command: string[] | undefined, withheld: string[]) => {
      const checked = await this.#run({ ...this.#onBase, signal }, command, withheld, "cold");
      this.#explained.add(steadyFailure(checked.verdict));
      // The first run of a build is the one that may turn out to be lap 0.
      if (!tried.has(command)) await this.#keep(JSON.stringify([command, withheld]), checked);
      tried.add(command);
      return this.#asProbe(checked, withheld);
    };
    const outputs = pathsOf(this.#outputs);
    const plan = this.#given
      ? await planForGiven(this.#given, outputs, probe, isLoaded)
      : await chooseBuild(outputs, candidates, probe, isLoaded);
    if (!signal.aborted && this.#lastOnBase?.checked.verdict.status !== "error" && plan.unbuilt.length === 0)
      this.#learned.write(plan);
    return plan;
  }

  #asProbe(checked: Checked, outputs: string[]): Probe {
    return { ...checked, written: outputs.filter((each) => wasWritten(checked, each)) };
  }

  async #checkUnder({ command, withheld }: BuildPlan, request: Request): Promise<Checked> {
    const { base, snapshot, lap, reach } = request;
    const key = JSON.stringify([command, withheld]);
    const isLapZero = lap === 0 && !reach && this.#onBase.base.diff(snapshot).next().done;
    if (isLapZero) {
      const earlier = this.#lastOnBase;
      const checked = earlier?.key === key ? earlier.checked : await this.#run(request, command, withheld, "cold");
      if (checked !== earlier?.checked) await this.#keep(key, checked);
      this.#lastOnBase = undefined;
      return checked;
    }

    // Only a build tool that owns its folder is trusted to notice every edit.
    const kept = this.#saved ?? [];
    const unowned = kept.filter(({ owners }) => owners.length === 0);
    const edits = [...base.diff(snapshot)].filter((edit) => isSourceOf(unowned, edit.path));
    const fromScratch = () => this.#run(request, command, [...withheld, ...pathsOf(unowned)], pathsOf(unowned));
    // What was built from a deleted file would stay.
    if (edits.some(({ after }) => !after)) return fromScratch();
    // What lap 0 built lacks the files that only the control is given.
    const { checkout = "" } = this.#checking.workspace;
    const holdsShared = (output: string) => reach?.share?.some((each) => isWithin(path.join(checkout, output), each));
    const checked = await this.#run(request, command, withheld, pathsOf(kept).filter(holdsShared));
    if (edits.length === 0 || checked.hasBuildFailed) return checked;
    const { names, isWhole } = writesTo(checked, pathsOf(unowned));
    // A build may not know all that depends on a file, as a makefile often does not of a header.
    const stems = new Set(names.map(stemOf));
    const isSure = isWhole || edits.every((edit) => !HEADER.test(edit.path) && stems.has(stemOf(edit.path)));
    return names.length > 0 && (isSure || checked.verdict.status !== "pass") ? checked : fromScratch();
  }

  /** `unsaved` is what not to take from lap 0: some of its output, or anything at all. */
  #run(
    request: Request,
    build: string[] | undefined,
    withheld: string[],
    unsaved: string[] | "cold" = [],
  ): Promise<Checked> {
    const saved =
      unsaved === "cold" ? undefined : this.#saved && pathsOf(this.#saved).filter((each) => !unsaved.includes(each));
    return runCheck(this.#checking, { ...request, build, outputs: pathsOf(this.#sharedOutputs), withheld, saved });
  }

  async #keep(key: string, checked: Checked): Promise<void> {
    const { workspace, gate } = this.#checking;
    this.#lastOnBase = { key, checked };
    this.#saved =
      workspace.plan.repository && gate.commands?.length ? writtenOutputs(workspace, checked, this.#sharedOutputs) : [];
    await checked.directory.saveState(pathsOf(this.#saved));
  }
}

// From a list and a loop to a run for each repository. The runs are only recorded here: none has taken a step.
import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { Refusal } from "@bounded-loops/core";
import {
  checkBounds,
  type Engine,
  explain,
  FORMAT,
  type Preview,
  placeRun,
  prepareRun,
  type Run,
  redactor,
  type TermsRequest,
  type UntilRequest,
  untilJob,
  userGitEnv,
  withScratch,
} from "@bounded-loops/core/internal";
import pMap from "p-map";
import { type Listed, type Source, showSource } from "./list.ts";
import { type BudgetRequest, type FleetPlan, fleetDir, makeFleetsDir, saveFleet, settleBudget } from "./plan.ts";
import type { Budget } from "./schedule.ts";

const ID_CHARS = 64;
const CLONES_AT_ONCE = 4;
/** How many repositories are tried for a preview, before the fault is taken to be the loop's. */
const MOST_TRIED = 3;

export interface FleetRequest extends BudgetRequest {
  id?: string;
  loop: UntilRequest;
  terms: TermsRequest & { redact?: boolean };
}

interface Laying {
  signal: AbortSignal;
  workflow?: string;
  /** Called with each new run. If it throws, that repository is left out. */
  onRun?(run: Run): void;
}

export interface PreparedFleet {
  id: string;
  budget: Budget;
  /** What one repository's run would be. The others differ in what is protected and lent. */
  sample: { name: string; preview: Preview };
  lay(options: Laying): Promise<FleetPlan>;
}

export async function prepareFleet(engine: Engine, listed: Listed[], request: FleetRequest): Promise<PreparedFleet> {
  const { project } = engine;
  const { id } = placeRun(project, request.id);
  if (id.length > ID_CHARS) throw new Refusal(`a fleet's id is up to ${ID_CHARS} characters long`);
  if (existsSync(fleetDir(project, id)))
    throw new Refusal(`fleet ${id} exists already. Go on with it (bl fleet --resume ${id}), or choose another id.`);
  const { max_tokens = null, max_cost_usd } = checkBounds(request.terms.bounds);
  const asked = settleBudget({ each: { tokens: max_tokens, cost_usd: max_cost_usd ?? null } }, request);
  const hasDefaultCap = max_cost_usd === undefined && request.maxCostUsd === undefined;
  // Under the fleet's caps, a worker that cannot keep them is refused now.
  const bounds = {
    ...request.terms.bounds,
    max_tokens: max_tokens ?? asked.ceiling.tokens,
    max_cost_usd: hasDefaultCap ? undefined : (max_cost_usd ?? asked.ceiling.cost_usd),
  };

  async function prepare({ name, source }: Listed, clonesDir: string) {
    const there = { ...engine, cwd: await checkOut(source, path.join(clonesDir, name)) };
    return prepareRun(there, untilJob(there, request.loop), { ...request.terms, bounds, runId: `${id}.${name}` });
  }
  const sample = await withScratch(project, async (scratch) => {
    const problems: string[] = [];
    for (const each of listed.slice(0, MOST_TRIED)) {
      try {
        return { name: each.name, preview: (await prepare(each, scratch)).preview };
      } catch (error) {
        problems.push(`${each.name}: ${explain(error)}`);
      }
    }
    throw new Refusal(problems[0] ?? "the list is empty");
  });

  const each = { ...asked.each, cost_usd: sample.preview.bounds.max_cost_usd };
  const budget = hasDefaultCap ? { ...asked, each, has_default_cap: true } : asked;

  async function lay({ signal, workflow, onRun }: Laying): Promise<FleetPlan> {
    makeFleetsDir(project);
    const layOne = async (each: Listed): Promise<FleetPlan["repositories"][number]> => {
      const about = { name: each.name, source: showSource(each.source) };
      if (signal.aborted) return { ...about, refused: `${signal.reason} before it was prepared` };
      try {
        const prepared = await prepare(each, path.join(fleetDir(project, id), "clones"));
        const run = await prepared.start({ onlyRecord: true });
        onRun?.(run);
        return { ...about, run: run.state.id };
      } catch (error) {
        return { ...about, refused: redactor(engine.env)(explain(error)) };
      }
    };
    const repositories = await pMap(listed, layOne, { concurrency: CLONES_AT_ONCE });
    const plan: FleetPlan = { format: FORMAT, id, budget, workflow, repositories };
    saveFleet(project, plan);
    return plan;
  }
  return { id, budget, sample, lay };
}

async function checkOut(source: Source, dir: string): Promise<string> {
  if ("folder" in source) return source.folder;
  const branch = source.branch === undefined ? [] : [`--branch=${source.branch}`];
  await promisify(execFile)("git", ["clone", "--quiet", "--depth=1", "--no-local", ...branch, "--", source.url, dir], {
    env: { ...userGitEnv(), GIT_TERMINAL_PROMPT: "0" },
  }).catch(({ stderr, message }) => {
    throw new Refusal(`it could not be cloned: ${String(stderr || message).trim()}`);
  });
  return dir;
}

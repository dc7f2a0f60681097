// What `bl audit` looks at: a loop package, commands on this repository, or a run.
import { existsSync } from "node:fs";
import path from "node:path";
import { Refusal } from "@bounded-loops/core";
import { type Trial, tryJob } from "@bounded-loops/core/internal/engine";
import { readRun } from "@bounded-loops/core/internal/ledger";
import type { FileTree } from "@bounded-loops/core/internal/model";
import {
  type LoopPackage,
  packageJob,
  readLoopPackage,
  type UntilRequest,
  untilJob,
} from "@bounded-loops/core/internal/prepare";
import { findRunDir, summarize, tryRun } from "@bounded-loops/core/internal/runs";
import { overlaid } from "@bounded-loops/core/internal/workspace";
import { findLoop, isLoop } from "../catalog.ts";
import { parseGateFlag } from "../gate-flag.ts";
import { engineFor } from "../plugins.ts";
import { type GateFlags, trialRequestFrom } from "../run-flags.ts";

export interface SubjectFlags extends GateFlags, Omit<UntilRequest, "gates"> {
  input?: Record<string, string>;
  until?: string[];
  gate?: string[];
  run?: string | true;
}

export interface Names {
  base: string;
  work: string;
}

interface Subject {
  trial: Trial;
  work?: FileTree;
  names: Names;
  rules?: LoopPackage["loop"]["audit"];
}

const UNTIL_FLAGS = { scope: "--scope", forbid: "--forbid", allow: "--allow", heldOut: "--held-out", setup: "--setup" };

export async function withSubject<Result>(
  loop: string | undefined,
  flags: SubjectFlags,
  body: (subject: Subject) => Promise<Result>,
): Promise<Result> {
  const gates = [...(flags.until ?? []), ...(flags.gate ?? []).map(parseGateFlag)];
  const named = [loop !== undefined || flags.input, gates.length > 0, flags.run !== undefined].filter(Boolean).length;
  if (named > 1 || (named === 0 && !isLoop(".")))
    throw new Refusal('name one thing to audit: bl audit LOOP, bl audit --until "npm test", or bl audit --run');
  const [, stray] = Object.entries(UNTIL_FLAGS).find(([key]) => key in flags) ?? [];
  if (stray && gates.length === 0) throw new Refusal(`${stray} goes with --until. A loop or a run has its own.`);
  const engine = await engineFor(flags);
  // An audit judges hundreds of trees, so it skips reviewers. bl calibrate scores a reviewer.
  const request = { ...trialRequestFrom(flags), review: false as const };

  if (gates.length > 0) {
    const names = { base: "your files", work: "the work" };
    return tryJob(engine, untilJob(engine, { ...flags, gates }), request, (trial) => body({ trial, names }));
  }

  if (flags.run !== undefined) {
    const run = readRun(findRunDir(engine.project, flags.run === true ? undefined : flags.run));
    const { status } = summarize(run);
    if (status !== "DONE") throw new Refusal(`run ${run.state.id} is ${status}, so it has no passing result to audit`);
    const names = { base: "the base", work: "the result" };
    const isChanged = run.state.tree !== run.state.plan.base;
    return tryRun(engine, run, request, (trial, result) =>
      body({ trial, names, work: isChanged ? result : undefined }),
    );
  }

  if (loop?.includes(" ") && !existsSync(loop))
    throw new Refusal(`there is no such loop. To audit a command: bl audit --until ${JSON.stringify(loop)}`);
  const found = readLoopPackage(findLoop(engine.project, loop ?? "."));
  const isSample = !flags.input && found.loop.base === "seed";
  const names = { base: isSample ? "the seed" : "your files", work: "the fix" };
  return tryJob(engine, packageJob(engine, found, { inputs: flags.input }), request, async (trial) => {
    const hasFix = isSample && existsSync(path.join(found.dir, "fix"));
    const work = hasFix ? (await trial.snapshot(overlaid(trial.workspace, "fix"))).tree : undefined;
    return body({ trial, work, names, rules: found.loop.audit });
  });
}

// `bl lint --contrib` and `bl audit-loops`: the catalog's checks, which run each package's gate.
import path from "node:path";
import { DEFAULT_MUTANTS, falseAccepts, rateOf, review, showRate } from "@bounded-loops/audit";
import { plural } from "@bounded-loops/core/internal/model";
import type { Project } from "@bounded-loops/core/internal/system";
import pMap, { pMapSkip } from "p-map";
import { catalog } from "../catalog/shipped.ts";
import { catalogLoop, findLoop, isLoop, loopsIn } from "../catalog.ts";
import { EXIT, type ExitCode } from "../exit.ts";
import { engineFor } from "../plugins.ts";
import { type GateFlags, trialRequestFrom } from "../run-flags.ts";
import { logStream, printJson, printTo } from "../terminal/print.ts";
import { refused, showLinted } from "./lint.ts";

const CONCURRENCY = 2;

export async function auditLoops(
  subcommand: string,
  given: string[],
  flags: GateFlags & { mutants?: number },
): Promise<ExitCode> {
  const { mutants = DEFAULT_MUTANTS } = flags;
  const engine = await engineFor(flags);
  const request = trialRequestFrom(flags);
  const reviewOne = async (loop: string) => review(engine, findLoop(engine.project, loop), { ...request, mutants });

  const loops = await pMap(
    given.length > 0 ? given.flatMap(loopsAt) : loopsByDefault(engine.project),
    async (loop) => {
      // On a signal, each trial cleans up before the command exits.
      const isStopped = () => request.signal?.aborted;
      if (isStopped()) return pMapSkip;
      const reviewed = await reviewOne(loop).catch((error) =>
        isStopped() ? null : { ...refused(error), audit: null },
      );
      if (!reviewed) return pMapSkip;
      const { problems, audit } = reviewed;
      const result = { path: loop, passed: problems.length === 0, problems };
      printTo(logStream(flags), ...showLinted(result));
      const counts = { mutants: audit?.mutants.length ?? 0, false_accepts: audit ? falseAccepts(audit).length : 0 };
      return { ...result, judged: audit !== null, ...counts };
    },
    { concurrency: CONCURRENCY },
  );
  request.signal?.throwIfAborted();

  const total = (key: "passed" | "mutants" | "false_accepts") =>
    loops.reduce((sum, loop) => sum + Number(loop[key]), 0);
  const rate = rateOf(total("false_accepts"), total("mutants"));
  const passed = loops.every((loop) => loop.passed);
  const tally = `${total("passed")} of ${plural(loops.length, "loop")} passed.`;
  // Standard output has only each loop's line and problems.
  printTo(process.stderr, rate.of > 0 ? `${tally} False accepts: ${showRate(rate)}` : tally);
  if (flags.json) printJson({ subcommand, passed, loops, false_accepts: rate });
  return passed ? EXIT.done : EXIT.failed;
}

/** Expands a folder of loops. */
function loopsAt(given: string): string[] {
  const inside = isLoop(given) ? [] : [...loopsIn(given), ...loopsIn(path.join(given, "loops"))];
  return inside.length > 0 ? inside : [given];
}

function loopsByDefault(project: Project): string[] {
  if (isLoop(".")) return ["."];
  // In a checkout of this project, the catalog is the one being edited and not the one last built.
  const edited = loopsIn("catalog/loops");
  return edited.length > 0 ? edited : catalog().map((loop) => catalogLoop(project, loop));
}

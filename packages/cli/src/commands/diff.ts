import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { refuseIfBroken } from "@bounded-loops/core/internal/ledger";
import {
  changesOf,
  deliverablesOf,
  diffOf,
  droppedEditsOf,
  ownEditsOf,
  summarizeAny,
  unsavedWork,
} from "@bounded-loops/core/internal/runs";
import { type CommonOptions, locateRun } from "../locate.ts";
import { printPatch } from "../terminal/patch.ts";
import { printJson, printTo, printWarning, styled } from "../terminal/print.ts";

export async function diff(
  given: string | undefined,
  options: CommonOptions & { stat?: boolean; dropped?: boolean; node?: string },
): Promise<void> {
  const run = refuseIfBroken(locateRun(given, options).run);
  const { status, run_id } = summarizeAny(run);
  const own = options.node === undefined ? undefined : ownEditsOf(run, options.node);
  const work = (own ? [own] : deliverablesOf(run, options.node)).filter(
    ({ run: { state } }) => options.dropped || state.tree !== state.plan.base,
  );
  async function* patches() {
    for (const each of work) {
      if (each.node && !options.node) yield Buffer.from(`In the tree of ${each.node}\n`);
      yield* (options.dropped ? droppedEditsOf : diffOf)(each.run, options.stat ? "stat" : "patch");
    }
  }
  const patch = Readable.from(patches());
  const unsaved = unsavedWork(run);
  if (unsaved) printWarning(unsaved);
  if (options.json) {
    const files = work.flatMap(({ node, run: own }) =>
      changesOf(own).map(({ path, before, after }) => ({
        node,
        path,
        change: !before ? "added" : after ? "edited" : "deleted",
      })),
    );
    printJson({ subcommand: "diff", run_id, status, files, patch: await text(patch) });
    return;
  }

  if (work.length === 0 && !unsaved) printTo(process.stderr, `Run ${run_id} changed nothing.`);
  else if (status !== "DONE") printTo(process.stderr, styled("yellow", `Run ${run_id} is ${status}, not DONE.`));
  await printPatch(patch);
}

import { answerTo, labelOf, mistakeIn } from "@bounded-loops/audit";
import { Refusal } from "@bounded-loops/core";
import { findJudgedWork, saveLabel, type WorkChoice } from "@bounded-loops/core/internal/runs";
import { EXIT, type ExitCode } from "../exit.ts";
import { identity } from "../identity.ts";
import { type CommonOptions, locateRun } from "../locate.ts";
import { oneLine, printResult } from "../terminal/print.ts";

export function label(typed: string, flags: CommonOptions & WorkChoice & { run?: string; note?: string }): ExitCode {
  const word = labelOf(typed);
  if (!word) throw new Refusal(`a label is good or bad, got ${JSON.stringify(typed)}. A node goes after --node.`);
  const { run } = locateRun(flags.run, flags);
  const work = findJudgedWork(run, flags);
  const saved = saveLabel(run, work, { label: word, note: flags.note, by: identity() });
  const judged = answerTo(work.judgement);
  const mistake = mistakeIn({ ...judged, label: word });
  printResult(flags, { subcommand: "graph label", run_id: run.state.id, ...saved, ...judged }, () => [
    oneLine(`Labelled ${word}: ${saved.node}, attempt ${saved.attempt}, lap ${saved.lap} of run ${run.state.id}`),
    oneLine(`The gate's answer was ${judged.answer}${mistake ? `, so that is a ${mistake}` : ""}: ${judged.summary}`),
  ]);
  return EXIT.done;
}

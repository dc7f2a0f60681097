// Judges the tests that a worker wrote before their code.
import type { Judgement } from "../../model/judgement.ts";
import { assessNewTests } from "../../model/new-tests.ts";
import { isSample } from "../../protect/ecosystems/common.ts";
import { languageOf } from "../../syntax/node.ts";
import { parse } from "../../syntax/parse.ts";
import type { SnapshotRequest } from "./request.ts";
import { testEditsOf } from "./test-edits.ts";

/** Failures that the engine finds, whatever the tests say. */
const OF_THE_RUN = ["timeout", "limit", "altered"];

export async function judgeNewTests(request: SnapshotRequest): Promise<Judgement> {
  const { workspace, snapshot, baseline, runs, known } = request;
  const whole = await runs.whole(snapshot);
  const { verdict } = whole;
  if (verdict.status === "error") return whole;
  if (verdict.status === "fail" && verdict.findings.some(({ id }) => OF_THE_RUN.includes(id))) return whole;

  const changed = [...workspace.baseFiles.tree.diff(snapshot)];
  const hasErrors = async (path: string, oid: string) => {
    const language = isSample(path) ? undefined : languageOf(path);
    // The grammar of C does not expand macros, which tests are full of.
    if (!language || language === "c") return false;
    return Boolean((await parse(language, String(workspace.store.read(oid))))?.errors().length);
  };
  const unparsed: string[] = [];
  for (const { path, before, after } of changed)
    if (after && (await hasErrors(path, after.oid)) && !(before && (await hasErrors(path, before.oid))))
      unparsed.push(path);

  const edits = await testEditsOf(workspace, snapshot, baseline);
  // A row in a data file makes a new test in a file that did not change.
  const hasData = changed.some(({ path }) => !languageOf(path));
  const judgement = assessNewTests({
    baseline,
    verdict,
    known,
    unparsed,
    isOwn: (test) => hasData || test.file === undefined || edits.isOwn(test),
  });
  const isReady = judgement.verdict.status === "pass";
  return { ...judgement, proposals: isReady && edits.proposals.length > 0 ? edits.proposals : undefined };
}

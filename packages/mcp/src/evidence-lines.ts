// What a person has to know of one loop's work before they decide on it.
import { describeAt, describeProof, describeTests, shorten, someOf } from "@bounded-loops/core/internal/model";
import type { TestEvidence } from "@bounded-loops/core/internal/runs";

const LINE_CHARS = 500;

export function evidenceLines(evidence: TestEvidence): string[] {
  const { proof, checks_set_aside, tests, proposals = [], doubts = [], left_out = [], summary } = evidence;
  return [
    ...describeProof(proof, checks_set_aside),
    ...(proof && proof.failing.count + proof.unloaded.count === 0 ? ["No test fails without the change"] : []),
    ...describeTests(tests),
    ...proposals.map(
      (each) => `Changes an old test${proof ? " or a check" : ""}: ${shorten(describeAt(each), LINE_CHARS)}`,
    ),
    ...doubts.flatMap((each) => [
      `Doubt: ${shorten(describeAt(each), LINE_CHARS)}`,
      ...(each.code?.split("\n") ?? []).map((line) => `| ${line}`),
    ]),
    ...(left_out.length > 0 ? [`Left out of the result: ${someOf(left_out.map(({ path }) => path))}`] : []),
    ...(summary ? [`The worker says, unverified: ${shorten(summary, LINE_CHARS)}`] : []),
  ];
}

/** So that no text of a manifest or a worker can start a line of its own. */
export const onOneLine = (text: string): string => text.replace(/[\s\p{Cc}\p{Cf}]+/gu, " ");

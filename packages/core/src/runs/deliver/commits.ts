// The commits that a result makes on a branch, and the text of its pull request.
import { describeAt, describeProof, describeTests, doubtsTitle, proposalsTitle } from "../../model/text/describe.ts";
import { fenced } from "../../model/text/markdown.ts";
import { inline, shorten, someOf } from "../../system/format.ts";
import type { RecordedLoop } from "../verify/recorded.ts";
import type { Result } from "./result.ts";

const LINE_CHARS = 72;
/** A task can be a whole specification. */
const TASK_CHARS = 4000;
const TESTS_NAMED = 5;
/** GitHub takes 65,536 characters. */
const PULL_REQUEST_CHARS = 60_000;

export interface Commit {
  /** The repository as it stands after this commit. */
  tree: string;
  subject: string;
  /** What the user wrote beyond the subject. */
  task: string;
  evidence: string[];
  /** What the workers said of their work. Nothing has checked it, so it is in no commit. */
  summaries: string[];
}

/** One for each task that a review accepted, and otherwise one for all of `tree`. A `message` makes it one. */
export function commitsOf(result: Result, tree: string, message?: string): Commit[] {
  const { loops, steps } = result;
  if (message === undefined && steps?.at(-1)?.tree === tree)
    return steps.map((step) =>
      commitOf(
        result,
        step.tree,
        loops.filter(({ node }) => node === step.node),
      ),
    );
  const commit = commitOf(result, tree, loops);
  if (message === undefined) return [commit];
  const [subject = "", ...rest] = message.trim().split(/\r?\n/);
  return [{ ...commit, subject, task: rest.join("\n").trim() }];
}

function commitOf(result: Result, tree: string, all: RecordedLoop[]): Commit {
  // Tests that were written first are part of the task that makes them pass.
  const tasks = all.filter(({ plan }) => plan.task_kind !== "tests");
  const loops = tasks.length > 0 ? tasks : all;
  const only = loops.length === 1 ? loops[0] : undefined;
  const title = (only?.claim.run.task ?? result.title)?.replace(/\s+/g, " ");
  const gate = only ? inline(only.plan.gate.label) : `the gates of ${inline(result.name)}`;
  const line = result.isFinished
    ? (title ?? `Make ${gate} pass`)
    : title
      ? `Unfinished: ${title}`
      : `Unfinished work on ${gate}`;
  const subject = line.length > LINE_CHARS ? shorten(line, LINE_CHARS).replace(/(?<=.{40})\s+\S*…$/, "…") : line;
  const whole = (only?.claim.run.task && result.taskOf(only)?.trim()) || (title ?? line);
  const task = subject === line ? whole.replace(/^.*/, "").trim() : whole;
  return {
    tree,
    subject,
    task: shorten(task, TASK_CHARS),
    evidence: [
      ...(only && only.claim.result.tree !== tree ? ["It was merged with other edits after these checks:"] : []),
      ...loops.flatMap((loop) => evidenceOf(loop, only ? "" : `${loop.claim.run.task ?? loop.node}: `)),
      ...result.missing.map(({ node, why }) => `Without the work of ${node}: ${why}`),
    ],
    summaries: loops.flatMap(({ plan, claim }) => (!plan.redact && claim.stated.summary) || []),
  };
}

function evidenceOf({ plan, claim }: RecordedLoop, prefix: string): string[] {
  const { evidence, tests, proof, checks_set_aside, proposals = [], doubts = [], approval } = claim;
  const verb = { pass: "passes", fail: "fails", error: "could not judge it" };
  const verdict = `${prefix}${plan.gate.label} ${evidence.result ? verb[evidence.result.status] : "has not judged it"}`;
  // A run that was started with --redact keeps its paths and output to itself.
  if (plan.redact) return [verdict];
  const listed = (title: string, items: typeof doubts | typeof proposals) =>
    items.length > 0 ? [`${title}: ${someOf(items.map(describeAt))}`] : [];
  return [
    evidence.result ? `${verdict}: ${evidence.result.summary}` : verdict,
    ...describeProof(proof, checks_set_aside, TESTS_NAMED),
    ...describeTests(tests, TESTS_NAMED),
    ...listed(proposalsTitle(plan.task_kind), proposals),
    ...listed(doubtsTitle(doubts), doubts),
    ...(approval ? [`${approval.decision === "approved" ? "Accepted" : "Rejected"} by ${approval.by}`] : []),
  ].map((line) => line.replaceAll("at lap 0", "before"));
}

/** Breaks long lines between words. */
const wrapped = (text: string, indent = ""): string =>
  text.replace(/^.{73,}$/gm, (line) =>
    line.replace(new RegExp(`(.{1,${LINE_CHARS - indent.length}}|\\S+)(?: +|$)`, "gy"), `$1\n${indent}`).trimEnd(),
  );

const paragraphs = (...all: string[]) =>
  `${all
    .filter(Boolean)
    .join("\n\n")
    .replace(/[^\P{Cc}\n\t]/gu, "")}\n`;
const bullets = (evidence: string[]) => evidence.map((line) => wrapped(`- ${inline(line)}`, "  ")).join("\n");
const trailers = ({ id, head }: Result) => `Run: ${inline(id)}\nLedger-Head: ${inline(head)}`;

/** With `isGiven`, the user wrote the subject and the body, and they stay as typed. */
export const messageOf = (result: Result, { subject, task, evidence }: Commit, isGiven: boolean): string =>
  paragraphs(subject, ...(isGiven ? [task] : [wrapped(task), bullets(evidence)]), trailers(result));

/** What a worker or a gate wrote goes in code blocks, where it can mention nobody and close no issue. */
export function pullRequestOf(result: Result, commits: Commit[]): { title: string; body: string } {
  const only = commits.length === 1 ? commits[0] : undefined;
  const sections = commits.map(({ subject, task, evidence, summaries }) =>
    paragraphs(
      only ? "" : `## ${subject}`,
      task,
      "**Evidence**",
      fenced(bullets(evidence)),
      ...summaries.flatMap((summary) => ["**The worker's summary (unverified)**", fenced(summary)]),
    ),
  );
  let room = PULL_REQUEST_CHARS;
  const shown = sections.filter((section) => {
    room -= section.length;
    return room >= 0;
  });
  const rest = shown.length < sections.length ? "The commit messages have the rest." : "";
  const title = only?.subject ?? result.title ?? `${commits[0]?.subject}, and ${commits.length - 1} more`;
  return { title, body: paragraphs(shown.join("\n").trimEnd(), rest, fenced(trailers(result))) };
}

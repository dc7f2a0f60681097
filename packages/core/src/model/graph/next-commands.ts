import { takesNotes } from "../approval.ts";
import type { Ending } from "../events.ts";
import { earlierPass, latestTests } from "../state.ts";
import { higherBound, showRaised } from "../text/higher-bound.ts";
import { failuresToSetAside, type NextCommand, releasableIn, repeated } from "../text/next-commands.ts";
import { higherCeilings, raisedForTasks } from "./higher-ceilings.ts";
import { openQuestion } from "./questions.ts";
import { ancestorsOf, type GraphState, latestAttempt, type NodeState } from "./state.ts";
import { resultTreeOf } from "./status.ts";
import { maySendBack, reviewOf, tasksOf } from "./tasks.ts";

const MAX_NODES = 3;

const quoted = (id: string) => (/^[\w/-]+$/.test(id) ? id : `'${id}'`);

/** What a person would type next, given how a graph's run ended. `run` is the argument that names it. */
export function nextGraphCommands(state: GraphState, run = state.id): NextCommand[] {
  const { ending, settings, plan } = state;
  const bl = (command: string, purpose: string, flags = "") => ({
    command: `bl ${command} ${run} ${flags}`.trim(),
    purpose,
  });
  const raise = (cause: Ending["cause"]) => [
    bl("resume", "go on with a higher ceiling", showRaised(higherCeilings(state, cause))),
  ];

  function forNode(each: NodeState): NextCommand[] {
    const { node, held, status, outcome } = each;
    const question = openQuestion(state, node.id);
    const at = `--node ${quoted(node.id)}`;
    const loop = latestAttempt(each)?.loop;
    // Only the nodes that a person can act on are worth the trial resumes.
    const higher = showRaised(loop && (question || held || status === "FAILED") ? higherBound(loop) : undefined);
    const answer = `--answer "..." ${higher}`;
    const resumeWith = (flag: string, values: string[], purpose: string) =>
      values.length > 0 ? [bl("resume", purpose, `${at} ${repeated(flag, values)}`)] : [];
    const release = () =>
      resumeWith("--allow", loop && node.edits ? releasableIn(loop) : [], "take its dropped edits, and judge again");
    if (question) {
      const bound = `${at} --evidence ${question.evidence.slice(7, 19)}`;
      if (question.about === "effect")
        return [bl("approve", "say that it took place (or add --decision rejected)", bound)];
      const review = bl("review", "see the evidence and the change, and decide");
      if (node.kind === "review") {
        const drop = tasksOf(state, node).length > 1 ? "--drop NODE leaves one out" : "or add --decision rejected";
        return [review, bl("approve", `accept the work (${drop})`, bound)];
      }
      return [
        ...(loop?.plan.task_kind ? [review] : []),
        ...(loop && loop.tree !== loop.plan.base ? [bl("diff", "look at its work", at)] : []),
        bl("approve", "release what follows it (or add --decision rejected)", bound),
        ...(loop && takesNotes(loop) ? [bl("resume", "send it back with a note", `${at} ${answer}`)] : []),
        ...(loop?.ending?.cause === "approval" ? release() : []),
      ];
    }
    if (held?.cause === "drift") return [bl("resume", "accept the move, and tell the worker of it", `${at} ${answer}`)];
    if (held?.cause === "needs_flag") return [bl("resume", "go on, with the flag that it names", at)];
    if (held?.cause === "blocked") return [bl("resume", "answer the worker", `${at} ${answer}`)];
    if (status !== "FAILED" || node.fires !== null || outcome?.cause === "approval_rejected") return [];
    if (node.kind === "review") return [];
    const back = loop && earlierPass(loop) ? [bl("resume", "go back to its last pass", `${at} --last-pass`)] : [];
    if (reviewOf(state, node) && outcome?.cause === "budget_spent")
      return [
        bl("resume", "go on with the tasks that are left", showRaised(raisedForTasks(state, outcome.reason))),
        ...back,
      ];
    const tests = node.kind === "loop" && node.implements ? state.nodes.get(node.implements) : undefined;
    const toTests = tests && maySendBack(state, tests) ? `--node ${quoted(tests.node.id)}` : undefined;
    // The same edits would conflict again.
    if (outcome?.cause === "conflict" && !latestAttempt(each)?.merge)
      return ancestorsOf(state, node.id)
        .filter((before) => before.node.edits && before.status === "SUCCEEDED")
        .slice(-MAX_NODES)
        .map((before) => bl("diff", "see its edits alone", `--node ${quoted(before.node.id)}`));
    if (!loop || node.kind !== "loop") return [bl("resume", "try it again", at.replace("--node", "--retry"))];
    const more =
      loop.ending?.cause === "stall" || loop.ending?.cause === "blocked"
        ? answer
        : loop.ending?.status === "HALT" && higher;
    // Judging again takes no lap, but it does take time.
    const cause = loop.ending?.status === "HALT" && loop.ending.cause !== "time" ? loop.ending.cause : undefined;
    const old = cause ? failuresToSetAside(cause, latestTests(loop)) : [];
    return [
      ...(loop.tree === loop.plan.base ? [] : [bl("diff", "see how far it got", at)]),
      ...resumeWith("--known-failure", old, "set aside what has failed from the start"),
      ...(more ? [bl("resume", "let it go on", `${at} ${more}`)] : []),
      ...back,
      ...(toTests
        ? [bl("diff", "see its tests", toTests), bl("resume", "send the tests back", `${toTests} --answer "..."`)]
        : []),
      ...(cause ? release() : []),
    ];
  }

  const look = resultTreeOf(state) === plan.repository?.base ? [] : [bl("diff", "look at the change")];
  const isReview = ({ node }: NodeState) => Number(node.kind === "review");
  const waiting = [...state.nodes.values()]
    .sort((a, b) => isReview(b) - isReview(a))
    .map(forNode)
    .filter((commands) => commands.length > 0);
  const offered = [...look, ...waiting.slice(0, MAX_NODES).flat()];
  const ofNodes = [...new Map(offered.map((each) => [each.command, each])).values()];
  switch (ending?.cause) {
    case "passed":
      return [...look, ...look.map(() => bl("apply", "take it")), bl("verify", "check the record")];
    case "tokens":
    case "cost":
    case "time":
      return raise(ending.cause);
    case "unmetered": {
      const { tokens, cost_usd } = state.unmetered;
      // What a call over https may have spent is held against the ceiling, and its worker cannot be changed.
      if (state.nodes.get(tokens ?? cost_usd ?? "")?.node.connection?.transport !== "https")
        return [bl("resume", "go on with a worker that reports its spend", "--runner NAME")];
      return raise(settings.max_tokens === null ? "cost" : "tokens");
    }
    case "approval":
    case "blocked":
    case "needs_flag":
    case "node":
      return ofNodes;
    default:
      return [
        ...ofNodes,
        bl(
          "resume",
          ending?.status === "ERROR" ? "go on once that is fixed" : "go on",
          showRaised(higherCeilings(state, undefined)),
        ),
      ];
  }
}

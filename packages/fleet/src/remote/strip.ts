// An event as a workflow gets it: all that the lap rule and the scheduler read, without prompts, output, code,
// paths and the names of tests.

import type { Event, GraphEvent, Plan, Proof, RecordedJudgement, Verdict } from "@bounded-loops/core/internal/model";
import { digestOfJson, sha256 } from "@bounded-loops/core/internal/system";

export const stripEvent = (event: Event | GraphEvent): Event | GraphEvent => {
  switch (event.type) {
    case "graph.started": {
      const nodes = event.plan.nodes.map((node) => ({
        ...node,
        loop: node.loop && ofPlan(node.loop),
        fires: node.fires && "an effect",
        ...(node.kind === "publish" && { https: null }),
        ...(node.kind === "research_source" && { url: null }),
      }));
      return {
        ...event,
        plan: { ...event.plan, title: event.plan.title && "tasks", nodes },
        terms: ofGraphSettings(event.terms),
      };
    }
    case "graph.resumed": {
      const answers = event.answers && Object.fromEntries(Object.keys(event.answers).map((node) => [node, ""]));
      return { ...event, answers, terms: ofGraphSettings(event.terms) };
    }
    case "node.loop":
      return { ...event, event: ofLoop(event.event) };
    case "node.ended":
      return { ...ofReason(event), summary: undefined };
    case "node.asked":
      return { ...event, problem: event.problem && "a problem" };
    case "node.held":
      return { ...event, ending: ofReason(event.ending) };
    case "node.merged":
      return { ...event, checks: event.checks.map((check) => ({ ...check, verdict: ofVerdict(check.verdict) })) };
    default:
      return "node" in event ? event : ofLoop(event);
  }
};

function ofLoop(event: Event): Event {
  switch (event.type) {
    case "run.started":
      return { ...event, plan: ofPlan(event.plan), terms: ofSettings(event.terms) };
    case "run.resumed":
      return { ...event, terms: ofSettings(event.terms), answer: event.answer && "" };
    case "lap.started":
      return { ...event, briefing: "" };
    case "lap.worked":
      return {
        ...event,
        ...ofSnapshot(event),
        turn: ofTurn(event.turn),
        output: undefined,
        summary: undefined,
        ignored: undefined,
      };
    case "lap.amended":
      return { ...event, ...ofSnapshot(event), changed: event.changed.map(standIn) };
    case "lap.judged":
      return ofJudgement(event);
    case "result.measured":
      return { ...event, problem: event.problem && "the command failed" };
    case "run.ended":
      return ofReason(event);
    case "review.ended":
      return { ...event, turn: ofTurn(event.turn), reply: event.reply && "a reply", output: undefined };
    case "guidance.given":
      return { ...event, text: "" };
    default:
      return event;
  }
}

/** The endings whose reasons quote a gate or name files. A worker words these again from the ledger. */
const QUOTING = ["passed", "approval", "needs_flag", "gate", "node", "gate_rejected", "item_failed", "conflict"];

export const isReasonStripped = ({ cause }: { cause: string }): boolean => QUOTING.includes(cause);

const ofReason = <Ended extends { cause: string; reason: string }>(ended: Ended): Ended =>
  isReasonStripped(ended) ? { ...ended, reason: ended.cause } : ended;

/** For a path or a pattern that the fold only compares with others. */
const standIn = (text: string) => sha256(text).slice(0, 16);

type Work = Extract<Event, { type: "lap.worked" }>;
type Settings = Extract<Event, { type: "run.started" }>["terms"];
type GraphSettings = Extract<GraphEvent, { type: "graph.started" }>["terms"];

const ofPlan = (plan: Plan): Plan => ({
  ...plan,
  task: "",
  title: undefined,
  old_failures: undefined,
  held_out: plan.held_out.map(standIn),
  memory: "",
  package: null,
  gate: { spec: { kind: plan.gate.spec.kind }, label: "", plugins: [] },
  protection: { rules: [], forbid: [], allow: [], scope: [] },
  setup: null,
  measure: plan.measure && { ...plan.measure, run: ["a command"] },
  quarantined: [],
  excludes: "",
});

/** The fold asks only whether the worker has changed, and a digest answers that. */
const ofSettings = (settings: Settings): Settings => ({
  ...settings,
  allow: settings.allow?.map(standIn),
  known_failures: settings.known_failures?.map((each) => ({ ...each, pattern: standIn(each.pattern) })),
  runner: ofRunner(settings.runner),
  fallbacks: settings.fallbacks?.map((each) => ({ ...each, runner: ofRunner(each.runner) })),
});

const ofRunner = (runner: Settings["runner"]) => ({
  ...runner,
  label: digestOfJson(runner),
  spec: { kind: runner.spec.kind },
});

const ofGraphSettings = (settings: GraphSettings): GraphSettings => ({
  ...settings,
  local_hosts: [],
  nodes: Object.fromEntries(Object.entries(settings.nodes).map(([id, each]) => [id, ofSettings(each)])),
});

/** Under a contract, a deletion waits for a person. While any edit is left out, `resume --allow` has one to release. */
const ofSnapshot = ({ net, dropped }: Pick<Work, "net" | "dropped">) => ({
  changed: [],
  dropped: dropped.map(({ path }) => ({ path: standIn(path), why: "" })),
  net: net && { files: net.files, added: [], edited: [], deleted: net.deleted.slice(0, 1).map(standIn) },
});

/** The lap rule asks only whether there is a proposal, a doubt, or a test that proves a task. */
const ofJudgement = (judgement: RecordedJudgement): RecordedJudgement => ({
  ...judgement,
  verdict: { ...ofVerdict(judgement.verdict), measure: judgement.verdict.measure },
  noise: judgement.noise && { ...judgement.noise, output: undefined },
  held_out: undefined,
  output: undefined,
  failing: undefined,
  tests: undefined,
  proof: judgement.proof && ofProof(judgement.proof),
  proposals: judgement.proposals?.slice(0, 1).map(() => ({ file: "", reason: "" })),
  examinations: judgement.examinations?.map(({ outcome, unverified }) => ({ name: "", outcome, unverified })),
  review: judgement.review && { ...judgement.review, exact: "" },
  needs: judgement.needs && {},
});

const ofProof = ({ failing, unloaded, passing }: Proof): Proof => ({
  failing: { count: failing.count, names: [] },
  unloaded: { count: unloaded.count, names: [] },
  passing: { count: passing.count, names: [] },
});

function ofTurn(turn: Work["turn"]): Work["turn"] {
  if (turn.outcome !== "finished") return turn;
  const { outcome, claimed_done, blocked, confidence } = turn;
  return { outcome, claimed_done, blocked, confidence };
}

const ofVerdict = ({ status }: Pick<Verdict, "status">) =>
  status === "fail" ? { status, summary: "", findings: [] } : { status, summary: "" };

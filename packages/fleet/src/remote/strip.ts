// An event as a workflow gets it: all that the lap rule and the scheduler read, without the prompts, output and paths.

import type { Event, GraphEvent, Plan, Verdict } from "@bounded-loops/core/internal/model";
import { digestOfJson } from "@bounded-loops/core/internal/system";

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
      return { ...event, plan: { ...event.plan, nodes }, terms: ofGraphSettings(event.terms) };
    }
    case "graph.resumed": {
      const answers = event.answers && Object.fromEntries(Object.keys(event.answers).map((node) => [node, ""]));
      return { ...event, answers, terms: ofGraphSettings(event.terms) };
    }
    case "node.loop":
      return { ...event, event: ofLoop(event.event) };
    case "node.ended":
      return { ...event, summary: undefined };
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
      return { ...event, ...ofSnapshot(event), turn: ofTurn(event.turn), output: undefined, ignored: undefined };
    case "lap.amended":
      return { ...event, ...ofSnapshot(event) };
    case "lap.judged":
      return { ...event, verdict: ofVerdict(event.verdict), held_out: undefined, output: undefined };
    case "review.ended":
      return { ...event, turn: ofTurn(event.turn), reply: event.reply && "a reply", output: undefined };
    case "guidance.given":
      return { ...event, text: "" };
    default:
      return event;
  }
}

type Work = Extract<Event, { type: "lap.worked" }>;
type Settings = Extract<Event, { type: "run.started" }>["terms"];
type GraphSettings = Extract<GraphEvent, { type: "graph.started" }>["terms"];

const ofPlan = (plan: Plan): Plan => ({
  ...plan,
  task: "",
  memory: "",
  package: null,
  gate: { spec: { kind: plan.gate.spec.kind }, label: "", plugins: [] },
  protection: { rules: [], forbid: [], allow: [], scope: [] },
  setup: null,
  quarantined: [],
  excludes: "",
});

/** The fold asks only whether the worker has changed, and a digest answers that. */
const ofSettings = (settings: Settings): Settings => ({
  ...settings,
  runner: { ...settings.runner, label: digestOfJson(settings.runner), spec: { kind: settings.runner.spec.kind } },
});

const ofGraphSettings = (settings: GraphSettings): GraphSettings => ({
  ...settings,
  local_hosts: [],
  nodes: Object.fromEntries(Object.entries(settings.nodes).map(([id, each]) => [id, ofSettings(each)])),
});

/** Under a contract, a deletion waits for a person. */
const ofSnapshot = ({ net }: Pick<Work, "net">) => ({
  changed: [],
  dropped: [],
  net: net && { ...net, added: [], edited: [] },
});

function ofTurn(turn: Work["turn"]): Work["turn"] {
  if (turn.outcome !== "finished") return turn;
  const { outcome, claimed_done, blocked, confidence } = turn;
  return { outcome, claimed_done, blocked, confidence };
}

const ofVerdict = ({ status, summary }: Verdict): Extract<Event, { type: "lap.judged" }>["verdict"] =>
  status === "fail" ? { status, summary, findings: [] } : { status, summary };

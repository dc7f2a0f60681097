// Drives the scheduler, the fold and the lap rule over a ledger in memory. Workers, gates and the world are scripted.
import { setImmediate } from "node:timers/promises";
import { advanceGraph, GraphEvent, latestAttempt, nodeIn, questionsOf } from "@bounded-loops/core/internal/model";
import { nextStep } from "../../../core/src/model/lap-rule.ts";
import { spendLeft } from "../../../core/src/model/spend.ts";
import { started, tree } from "../../../core/test/model/simulation.ts";
import { approval } from "../../src/kinds/approval.ts";
import { succeeded } from "../../src/kinds/kind.ts";
import { fireOnce } from "../../src/run/effect.ts";
import { fanOut } from "../../src/run/fan-out.ts";
import { resultOfLoop } from "../../src/run/node-loop.ts";
import { nextCommand } from "../../src/schedule/schedule.ts";

const TS = "2030-01-01T00:00:00.000Z";
const ITEM = { name: "a", label: "a", artifact: { digest: `sha256:${"0".repeat(64)}`, bytes: 0 } };
const DETAILS = {
  loop: { recheck: true, spends: true, loop: started().plan },
  join: { mode: "all_successful" },
  approval: { role: null },
  review: {},
  publish: { policy: null, https: null, fires: "publish" },
};

/** A node with `do`. It waits for a person by itself unless it is left to a review. */
export const task = (reviewed_by?: string, more = {}) => ({
  loop: started({ plan: { task_kind: "refactor", needs_approval: true } }).plan,
  reviewed_by,
  ...more,
});

/** `nodes` maps each id to its kind, its needs (`ID` or `ID:WHEN`), and whatever else differs from the usual. */
export function graphStarted(
  nodes,
  { jobs = 4, max_tokens = null, max_wallclock_s = null, repair_budget = 0, fail_mode } = {},
) {
  const all = Object.entries(nodes).map(([id, { kind = "loop", needs = [], bounds, ...rest }]) => ({
    node: {
      ...{ id, kind, max_attempts: 1, max_wallclock_s: 60, effects: [], isolation: "workspace_only", repair: null },
      ...{ inputs: {}, outputs: {}, loop: null, edits: false, spends: false, fires: null },
      needs: needs.map((need) => ({ from: need.split(":")[0], when: need.split(":")[1] ?? null })),
      ...DETAILS[kind],
      ...rest,
    },
    terms: started({ bounds: { max_iterations: 1, ...bounds } }).terms,
  }));
  return {
    type: "graph.started",
    format: 1,
    run_id: "g1",
    plan: {
      ...{ name: "test", version: "1.0.0", digest: `sha256:${"0".repeat(64)}`, nodes: all.map(({ node }) => node) },
      ...{ fail_mode: fail_mode ?? "continue_declared", repair_budget, data_class: "internal", format: "sha1" },
      ...{ repository: null, demonstration: false },
    },
    terms: {
      ...{ jobs, max_tokens, max_cost_usd: null, max_wallclock_s, local_hosts: [] },
      nodes: Object.fromEntries(all.flatMap(({ node, terms }) => (node.loop ? [[node.id, terms]] : []))),
    },
  };
}

/**
 * Runs a graph until it ends with nothing left for a person to answer. The world says how each turn goes, what comes
 * of each effect, what a person decides, how many items a fan-out has, which
 * running node moves next, and whether the process dies at each step.
 */
export async function simulate(first, world = {}) {
  const { turn = () => ({ passes: true }), effect = () => "fired", decide = () => "approved" } = world;
  const { pick = () => 0, dies = () => false, onEvent = () => {}, clockMs = () => 0 } = world;
  const events = [];
  const fired = [];
  let state;
  let trees = 0;
  let mostAtOnce = 0;
  const passing = new Set();
  function append(draft) {
    const event = GraphEvent.parse({ ts: TS, clock_ms: 0, ...draft });
    events.push(event);
    state = advanceGraph(state, structuredClone(event));
    onEvent(event, state);
  }
  append(first);

  async function driveLoop({ node, nodeState }, pause) {
    const attempt = latestAttempt(nodeState);
    const record = (event) => append({ type: "node.loop", node: node.id, event: { ts: TS, clock_ms: 0, ...event } });
    const own = state.settings.nodes[node.id];
    const terms = { ...own, bounds: { ...own.bounds, max_tokens: attempt.allowance.tokens } };
    if (attempt.loop?.ending?.status !== "DONE")
      record(attempt.loop ? { type: "run.resumed", terms } : { ...started(), plan: node.loop, terms });
    for (const { loop } = attempt; !loop.ending; await pause()) {
      const { lap, ...step } = nextStep(loop, { clockMs: 0, wallMs: Date.parse(TS) });
      const worked = (how, tokens, left) =>
        record({
          type: "lap.worked",
          lap,
          turn: how,
          spend: { tokens, cost_usd: 0 },
          tree: left,
          changed: [],
          dropped: [],
        });
      if (step.do === "end") record({ type: "run.ended", ...step.ending });
      if (step.do === "recover") worked({ outcome: "interrupted", reason: "crash" }, 0, loop.tree);
      if (step.do === "judge") {
        const verdict = { status: passing.has(loop.tree) ? "pass" : "fail", summary: "judged", findings: [] };
        record({ type: "lap.judged", lap, tree: loop.tree, verdict, duration_ms: 0 });
      }
      if (step.do === "work") {
        const room = spendLeft(loop).tokens ?? Number.POSITIVE_INFINITY;
        record({ type: "lap.started", lap, briefing: "" });
        await pause();
        const { passes, tokens = 0 } = turn(node.id, nodeState.attempts.length);
        if (passes && tokens < room) passing.add(tree(trees + 1));
        const how =
          tokens < room ? { outcome: "finished", claimed_done: true } : { outcome: "interrupted", reason: "cap" };
        worked(how, tokens === null ? null : Math.min(tokens, room), tree(++trees));
      }
    }
    return attempt.loop;
  }

  async function perform(id, pause) {
    const nodeState = nodeIn(state, id);
    const { node } = nodeState;
    const signal = new AbortController().signal;
    const work = { node, nodeState, ledger: { state, append }, inputs: {}, signal, clean: (text) => text };
    const fire = async () => {
      await pause();
      const outcome = effect(id);
      if (outcome !== "unsent") fired.push(id);
      await pause();
      return { outcome, detail: outcome };
    };
    await pause();
    if (node.for_each && !nodeState.items) return { spawns: { items: Array(world.items()).fill(ITEM), shared: {} } };
    if (node.for_each) return fanOut(work, node.for_each);
    if (node.kind === "loop") return resultOfLoop(work, await driveLoop(work, pause));
    if (node.kind === "publish") return fireOnce(work, async () => fire);
    // There are no files to merge here, and without those a review only asks.
    const asks = node.kind === "approval" || node.kind === "review";
    return asks ? approval.perform(work) : succeeded("completed", "joined");
  }

  /** One process's time with the run. It returns false if the process died. */
  async function openSession() {
    const active = new Set();
    const paused = [];
    const faults = [];
    while (!dies()) {
      if (faults.length > 0) throw faults[0];
      const { do: what, node, ...command } = nextCommand(state, clockMs(), active);
      if (what === "end") append({ type: "run.ended", ...command.ending });
      if (what === "end") return true;
      if (what === "repair") append({ type: "repair.started", node });
      if (what === "settle") append({ type: "node.ended", node, ...command.outcome });
      if (what === "launch") {
        append({ type: "node.started", node, ...command });
        mostAtOnce = Math.max(mostAtOnce, active.add(node).size);
        perform(node, () => new Promise((resolve) => paused.push(resolve)))
          .then(({ ended, held, asks, evidence, spawns }) => {
            if (ended) append({ type: "node.ended", node, ...ended });
            else if (spawns) append({ type: "node.spawned", node, ...spawns });
            else
              append(
                held ? { type: "node.held", node, ending: held } : { type: "node.asked", node, about: asks, evidence },
              );
            active.delete(node);
          })
          .catch((error) => faults.push(error));
      }
      if (what === "wait") {
        paused.splice(pick() % paused.length, 1)[0]();
        await setImmediate();
      }
      if (events.length > 20_000) throw new Error("the run does not end");
    }
    return false;
  }

  for (;;) {
    const hasEnded = await openSession();
    const [question] = hasEnded ? questionsOf(state) : [];
    const decision = question && decide(question.node);
    if (hasEnded && !decision) break;
    append({ type: "graph.resumed", terms: state.settings });
    if (decision)
      append({ type: "node.decided", node: question.node, evidence: question.evidence, decision, by: "a test" });
  }
  const ended = ([id, { status, outcome }]) => [id, status === "SKIPPED" ? outcome.cause : status];
  return { state, events, fired, mostAtOnce, statuses: Object.fromEntries([...state.nodes].map(ended)) };
}

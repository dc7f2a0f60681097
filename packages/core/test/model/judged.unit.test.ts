// The lap rule for runs with reviewers or a contract. Each step is taken from a fresh fold, as after a crash.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Event } from "../../src/model/events.ts";
import { advance } from "../../src/model/fold.ts";
import { nextStep } from "../../src/model/lap-rule.ts";
import { replyIn, replyRule } from "../../src/model/review.ts";
import { totalOf } from "../../src/model/spend.ts";
import { started, tree } from "./simulation.ts";

const REVIEWERS = [{ spec: { kind: "scripted" }, label: "scripted", plugins: [], demonstration: false }];
const CONTRACT = {
  ...{ class: "deterministic", outcome: "it works", source_of_truth: [], scope: [] },
  ...{ authority: { network: [] }, human_review: [], after_approval: [] },
};
const NOW = { clockMs: 0, wallMs: Date.parse("2030-01-01T00:00:00Z") };

function history(options) {
  const first = started(options);
  const events = [];
  const state = () => structuredClone(events).reduce(advance, undefined);
  const lap = () => state().laps.length;
  const self = {
    state,
    add(draft) {
      events.push(Event.parse({ ts: new Date(NOW.wallMs).toISOString(), clock_ms: 0, ...draft }));
      return self;
    },
    work(turn = {}, more = {}) {
      const number = lap() + 1;
      const rest = { spend: { tokens: 10, cost_usd: 0 }, tree: tree(number), changed: [], dropped: [], ...more };
      self.add({ type: "lap.started", lap: number, briefing: "" });
      return self.add({
        type: "lap.worked",
        lap: number,
        turn: { outcome: "finished", claimed_done: true, ...turn },
        ...rest,
      });
    },
    judge(status, review?) {
      const verdict = { status, summary: status, findings: [] };
      const judged = { lap: lap(), tree: state().tree, verdict, failure: `failure ${lap()}`, duration_ms: 0 };
      return self.add({ type: "lap.judged", ...judged, review: review && { exact: "passed", ...review } });
    },
    ask(tokens, turn = {}) {
      const at = { lap: lap(), reviewer: 0 };
      self.add({ type: "review.due", ...at }).add({ type: "review.started", ...at });
      const ended = { outcome: "finished", claimed_done: false, ...turn };
      return self.add({
        type: "review.ended",
        ...at,
        question: `q${lap()}`,
        turn: ended,
        spend: { tokens, cost_usd: 0 },
        reply: "r",
      });
    },
    read: (digest, more = {}) => self.add({ type: "sources.read", readings: [{ name: "spec.md", digest, ...more }] }),
    /** Ends as the rule says, and resumes. */
    resume({ answer = undefined, bounds = {}, ...terms } = {}) {
      const step = nextStep(state(), NOW);
      if (step.do === "end") self.add({ type: "run.ended", ...step.ending });
      const before = state().settings;
      return self.add({
        type: "run.resumed",
        answer,
        terms: { ...before, ...terms, bounds: { ...before.bounds, ...bounds } },
      });
    },
    decide: (decision) => self.resume().add({ type: "approval.decided", tree: state().tree, decision, by: "me" }),
    next() {
      const step = nextStep(state(), NOW);
      return step.do === "end" ? `${step.ending.status} ${step.ending.cause}: ${step.ending.reason}` : step.do;
    },
  };
  return self.add({ ...first, terms: { ...first.terms, ...options.terms } });
}

const judged = (bounds = {}) => history({ bounds, plan: { reviewers: REVIEWERS } });
const promised = (contract, terms = {}) => history({ plan: { contract: { ...CONTRACT, ...contract } }, terms });

describe("a model never gives DONE", () => {
  test("its pass waits for a person, on the base as on a lap, and over a resume", () => {
    for (const run of [judged().judge("pass", {}), judged().judge("fail").work().judge("pass", {})]) {
      expect(run.next()).toBe("PAUSE approval: awaiting-approval: it was judged by a model");
      expect(run.resume().next()).toMatch(/^PAUSE approval/);
      expect(run.decide("approved").next()).toBe("DONE passed: gate-passed");
    }
  });

  test("either the plan or the verdict is enough to say that a model judged", () => {
    expect(judged().judge("pass").next()).toMatch(/^PAUSE approval/);
    expect(history({}).judge("pass", {}).next()).toMatch(/^PAUSE approval/);
  });

  test("whatever happens, DONE follows only from an approval of a tree that passed the exact checks", () => {
    const moves = fc.array(fc.constantFrom("fail", "low", "doubt", "pass", "approved", "rejected", "note"), {
      maxLength: 10,
    });
    const verdicts = {
      fail: ["fail"],
      low: ["fail", { shortfall: 1 }],
      doubt: ["fail", { doubt: "split" }],
      pass: ["pass", {}],
    };
    let done = 0;
    const property = fc.property(moves, (all) => {
      const run = judged().judge("fail");
      let [last, isApproved] = ["fail", false];
      for (const move of all) {
        if (move in verdicts && run.next() === "work") {
          run.work().judge(...verdicts[move]);
          last = move;
        } else if (move === "note") run.resume({ answer: "again" });
        else if (!(move in verdicts) && run.next().startsWith("PAUSE approval")) {
          run.decide(move);
          isApproved = move === "approved";
        }
        expect(run.next().startsWith("DONE")).toBe(isApproved);
        if (!isApproved) continue;
        expect(["pass", "doubt"]).toContain(last);
        done += 1;
        return;
      }
    });
    fc.assert(property, { seed: 10, numRuns: 60 });
    expect(done).toBeGreaterThan(3);
  });
});

describe("reviewers", () => {
  test("a doubt goes to a person, who can accept the work or send it back", () => {
    const doubted = () => judged().judge("fail").work().judge("fail", { doubt: "they disagree" });
    expect(doubted().next()).toBe("PAUSE approval: awaiting-approval: they disagree");
    expect(doubted().decide("approved").next()).toBe("DONE passed: approved by me, over a doubt");
    expect(doubted().decide("rejected").next()).toMatch(/^HALT rejected/);
    const sentBack = doubted().resume({ answer: "Name the flag" });
    expect(sentBack.next()).toBe("work");
    expect(sentBack.work().judge("pass", {}).next()).toMatch(/^PAUSE approval/);
  });

  test.each([
    ["flat", [3, 3, 3, 3], "HALT stall: no progress in last 3 laps: the scores are flat"],
    ["up and down, with no new low", [2, 4, 3, 2], "HALT stall: no progress in last 3 laps: the scores are flat"],
    ["slowly better", [4, 4, 4, 3], "work"],
  ])("scores that are %s, though each tree and each wording is new", (_, shortfalls, expected) => {
    const run = judged().judge("fail");
    for (const shortfall of shortfalls) run.work().judge("fail", { shortfall });
    expect(run.next()).toBe(expected);
    expect(run.resume().next()).toBe(expected);
  });

  test("their spend is in the total, even from a turn that a crash cut short", () => {
    const run = judged({ max_tokens: 100 }).judge("fail").work();
    run.add({ type: "review.due", lap: 1 }).add({ type: "review.started", lap: 1, reviewer: 0 });
    run.add({ type: "review.spent", lap: 1, spend: { tokens: 95, cost_usd: 0 } });
    expect(totalOf(run.state(), "tokens")).toEqual({ amount: 105, complete: false });
    expect(run.resume().next()).toBe("HALT tokens: token budget 100 reached (105 spent)");
    expect(run.resume({ bounds: { max_tokens: 200 } }).next()).toBe("judge");
  });

  test("one that does not report its spend halts a capped run", () => {
    const run = judged({ max_tokens: 100 }).judge("fail").work().ask(null).judge("fail", { shortfall: 1 });
    expect(run.next()).toMatch(/^HALT unmetered: the reviewer did not report its tokens/);
  });

  test("one that is turned away is waited for, or pauses the run", () => {
    const limited = (retry_at) => judged().ask(0, { outcome: "limited", reason: "busy", retry_at }).next();
    expect(limited("2030-01-01T00:01:00Z")).toBe("wait");
    expect(limited("2030-01-02T00:00:00Z")).toMatch(/^PAUSE limited: busy/);
  });

  test("a reply is kept, unless it led to an error", () => {
    const run = judged().ask(1).judge("fail", { shortfall: 1 }).work().ask(1).judge("error", {});
    expect(Object.keys(run.state().reviews.replies)).toEqual(["q0"]);
  });

  test("only text inside this question's own tag is a reply", () => {
    expect(replyIn("<reply-old>5</reply-old> <reply>5</reply>", "reply-new")).toBeUndefined();
    expect(replyIn(replyRule("reply-new"), "reply-new")).toBeUndefined();
    expect(
      replyIn(`<reply-new>\n2\n</reply-new> <reply-old>5</reply-old> ${replyRule("reply-new")}`, "reply-new"),
    ).toBe("2");
  });
});

describe("the source of truth", () => {
  const watched = () => promised({ source_of_truth: [{ kind: "file", name: "spec.md" }] });
  const afterLap = (status) => watched().read("a").judge("fail").read("a").work().judge(status);
  const MOVED = "PAUSE drift: the source of truth has moved: spec.md";

  test("is read before the base is judged, before each lap, and before a pass counts", () => {
    expect(
      [watched(), watched().read("a").judge("fail"), afterLap("fail"), afterLap("pass")].map((run) => run.next()),
    ).toEqual(Array(4).fill("read"));
    expect([afterLap("fail"), afterLap("pass")].map((run) => run.read("a").next())).toEqual([
      "work",
      "DONE passed: gate-passed",
    ]);
    expect([afterLap("fail"), afterLap("pass")].map((run) => run.read("b").next())).toEqual([MOVED, MOVED]);
  });

  test("a move holds the run until it is undone, or a person accepts that very state", () => {
    const moved = () => afterLap("fail").read("b");
    expect(
      moved()
        .resume({ bounds: { max_iterations: 99 } })
        .read("b")
        .next(),
    ).toBe(MOVED);
    expect(moved().resume().read("a").next()).toBe("work");
    expect(moved().resume({ answer: "Only a typo" }).read("b").next()).toBe("work");
    expect(moved().resume({ answer: "Only a typo" }).read("c").next()).toBe(MOVED);
  });

  test("work that passed before a move goes back to the worker with the answer", () => {
    const told = afterLap("pass").read("b").resume({ answer: "Add the new row" }).read("b");
    expect([told.next(), told.work().judge("pass").read("b").next()]).toEqual(["work", "DONE passed: gate-passed"]);
  });

  test("an answer to some other question does not accept a move", () => {
    const asked = watched().read("a").judge("fail").read("a").work({ blocked: "Which port?" }).judge("fail");
    expect(asked.resume({ answer: "8080" }).read("b").next()).toBe(MOVED);
  });

  test("the run's own delivered edits are no move", () => {
    expect(afterLap("fail").read("b", { undone: "a" }).work().judge("fail").read("b").next()).toBe("work");
  });

  test("one that cannot be read is an error, and is read again on a resume", () => {
    const run = watched().read(undefined, { problem: "it exited 1" });
    expect(run.next()).toBe("ERROR engine: the source of truth could not be read: spec.md: it exited 1");
    expect(run.resume().read("a").next()).toBe("judge");
  });
});

describe("a contract", () => {
  const deleting = { net: { added: [], edited: [], deleted: ["old.csv"], files: 1 } };
  test.each([
    [{}, {}, {}, "DONE passed: gate-passed"],
    [{ human_review: ["The tone"] }, {}, {}, "PAUSE approval: awaiting-approval: left to you: The tone"],
    [{ after_approval: ["Deploy"] }, {}, {}, "PAUSE approval: awaiting-approval: yours to do afterwards: Deploy"],
    [{}, {}, deleting, "PAUSE approval: awaiting-approval: it deletes old.csv"],
    [{ confidence_floor: 0.7 }, { confidence: 0.7 }, {}, "DONE passed: gate-passed"],
    [
      { confidence_floor: 0.7 },
      { confidence: 0.4 },
      {},
      "PAUSE approval: awaiting-approval: the worker's confidence is 0.4, under the floor of 0.7",
    ],
  ])("%j, a worker that says %j and leaves %j", (contract, turn, work, expected) => {
    expect(promised(contract).judge("fail").work(turn, work).judge("pass").next()).toBe(expected);
  });

  test("a worker under the floor whose work fails asks a person", () => {
    const run = promised({ confidence_floor: 0.7 }).judge("fail").work({ confidence: 0.4 }).judge("fail");
    expect(run.next()).toMatch(/^PAUSE blocked: .*confidence is 0.4/);
    expect(run.resume({ answer: "Go on" }).next()).toBe("work");
  });

  test.each([
    [{ bounds: { max_iterations: 50 } }, "work"],
    [{ egress: undefined }, "open the worker's network"],
    [{ egress: { listed: ["b.example:443"], runner: [] } }, "let the worker reach b.example:443"],
    [{ gate_network: true }, "open the gate's network"],
    [{ sandbox: "none" }, "go on without the sandbox"],
    [{ env: ["DEPLOY_TOKEN"] }, "forward DEPLOY_TOKEN"],
  ])("no lap starts on wider terms than it began with: %j", (terms, expected) => {
    const caged = { sandbox: "bubblewrap", egress: { listed: ["a.example:443"], runner: [] } };
    const run = promised({ authority: { network: ["a.example:443"] } }, caged).judge("fail");
    expect(run.resume(terms).next()).toContain(expected);
  });
});

import { advanceGraph, mattersIn, questionsOf } from "@bounded-loops/core/internal/model";
import { expect, test } from "vitest";
import { graphStarted, simulate } from "./simulation.ts";

const publish = (...needs) => ({ kind: "publish", needs });
const approval = (...needs) => ({ kind: "approval", needs });

/** What each open question says of each effect behind it. */
async function asked(nodes, world = {}) {
  const { state } = await simulate(graphStarted(nodes), { decide: () => undefined, ...world });
  const said = ({ releases, withheld }) =>
    Object.fromEntries([...releases, ...withheld].map(({ node, why }) => [node, why ?? "released"]));
  return Object.fromEntries(questionsOf(state).map((question) => [question.node, said(question)]));
}

test("a yes releases no effect that a failure blocks, or that waits for another decision", async () => {
  const nodes = {
    ...{ broken: {}, first: approval(), legal: approval(), later: approval("first") },
    ...{ now: publish("first"), blocked: publish("first", "broken") },
    ...{ both: publish("first", "legal"), afterwards: publish("later") },
  };
  expect(await asked(nodes, { turn: () => ({ passes: false }) })).toEqual({
    first: {
      now: "released",
      blocked: "broken failed",
      both: "it also waits for a decision on legal",
      afterwards: "it also waits for a decision on later",
    },
    legal: { both: "it also waits for a decision on first" },
  });
  const decide = (node) => (node === "first" ? "approved" : undefined);
  expect((await asked(nodes, { decide })).legal).toEqual({ both: "released" });
});

test("an approval that may never be asked for withholds nothing, and a route that was not taken does", async () => {
  const nodes = {
    ...{ done: {}, fallback: { needs: ["done:failed"] }, ok: approval(), work: { needs: ["ok"] } },
    maybe: approval("work:failed"),
    either: { kind: "join", mode: "any_successful", needs: ["work", "maybe"] },
    ...{ ship: publish("either"), never: publish("ok", "fallback") },
  };
  expect((await asked(nodes)).ok).toEqual({ ship: "released", never: "its route was not taken" });
});

test("a rejection closes the other approvals, also in a ledger that left them open", async () => {
  const nodes = { a: approval(), b: approval(), ship: publish("b") };
  const decide = (node) => (node === "a" ? "rejected" : "approved");
  const { statuses, fired, events } = await simulate(graphStarted(nodes), { decide });
  expect([statuses, fired]).toEqual([{ a: "FAILED", b: "blocked", ship: "blocked" }, []]);

  const old = events.filter(({ type }) => type !== "node.ended").reduce(advanceGraph, undefined);
  expect([old.nodes.get("b").status, questionsOf(old), mattersIn(old)]).toEqual(["AWAITING_APPROVAL", [], []]);
});

test("a graph in which no gate passed does not end as gate-passed", async () => {
  const { state } = await simulate(graphStarted({ ok: approval(), ship: publish("ok") }));
  expect(state.ending).toMatchObject({ status: "DONE", reason: "no-gate" });
});

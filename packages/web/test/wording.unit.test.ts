import { expect, test } from "vitest";
import { describeEvent } from "../src/page/run/describe-event.ts";
import { inFormWords } from "../src/view-model/fields.ts";
import { matches } from "../src/view-model/search.ts";

test.each([
  ["a cost cap needs a model. Name one with --model.", "a cost cap needs a model. Name one with “Model”."],
  ["--max-iterations must be at most 1000", "“Most laps” must be at most 1000"],
  ["max_cost_usd is spent. Add --max-cost-usd 2.5.", "“Most cost” is spent. Add “Most cost” set to 2.5."],
  ['It stalled. Add: --node a --answer "..."', "It stalled. Add: “Note for the worker”"],
  ["Go on with: bl resume r1 --max-iterations 4", "Go on with: bl resume r1 --max-iterations 4"],
  ["Pass it with --env NAME.", "Pass it with --env NAME. A flag that has no field here can be given in a terminal."],
])("a form rewords %j", (message, reworded) => expect(inFormWords(message)).toBe(reworded));

test("a search takes other endings and any order", () => {
  const queries = ["halted", "Invoices halts", " checking, invoice ", "", "paused", "invoices refunds"];
  expect(queries.map((query) => matches("HALT: check the invoice", query))).toEqual([
    true,
    true,
    true,
    true,
    false,
    false,
  ]);
});

test("only a person's guidance is steering", () => {
  const titleOf = (text) => describeEvent({ type: "guidance.given", text }, ["Mind the VAT."]).title;
  expect([titleOf("Mind the VAT."), titleOf("An earlier attempt failed")]).toEqual(["Steered", "Tried again"]);
});

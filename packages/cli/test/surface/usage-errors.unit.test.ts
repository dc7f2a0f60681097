import { homedir } from "node:os";
import { expect, test } from "vitest";
import { listed, parse, table } from "./table.ts";

function complaintAt(line) {
  let text = "";
  const program = table();
  for (const command of listed(program)) command.configureOutput({ writeErr: (more) => (text += more) });
  expect(() => program.parse(line.split(" "), { from: "user" })).toThrow();
  return text;
}

test.each([
  ["until true --max-cost=2", "(Did you mean --max-cost-usd?)"],
  ["until true --max-laps 2", "(Did you mean one of --max-iterations, "],
  ["until true --taks x", "(Did you mean --task?)"],
  ["until node --test", 'put the command in quotes: "node --test"'],
  ["check journal-entries-balance march.csv", "--input PORT=FILE"],
  ["status a b", "needs quotes"],
  ["version", "(Did you mean --version?)"],
  ["-v", "(Did you mean --version?)"],
  ["graph rn", "(Did you mean run?)"],
])("bl %s is told what to type", (line, advice) => {
  expect(complaintAt(line)).toContain(advice);
});

test("a ~ after the port of an input is the home folder", () => {
  const { command } = parse(["check", "loop", "--input", "journal=~/march.csv"]);
  expect(command.opts().input).toEqual({ journal: `${homedir()}/march.csv` });
});

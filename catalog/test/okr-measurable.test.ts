import { test } from "vitest";
import { basics, fails, loop, passes, supports, waits } from "./loop.ts";

const okrs = loop("okr-measurable");
const own = (name, text) => okrs.check({ "okrs.yaml": text }, { okrs: name });
const fixThen = (from, to) => okrs.fix({ "okrs.yaml": (text) => text.replace(from, to) });

basics(okrs, { seed: /no unit[\s\S]*:10 .*no number[\s\S]*:18 .*no due date/, wreck: "no due date" });

test.each([
  ["a.csv", "Q2 plan;;\nKey Result;Target;Deadline\nRaise conversion;3,5 %;30.06.2026\nGrow revenue;€2m;Q2 2026"],
  ["a.json", '[{"objective":"Speed","due":"2026-06-30","keyResults":["Cut latency to 400ms","Have zero outages"]}]'],
  ["a.md", "## Objective 1: Speed, by 30 June\n\n- Cut latency to 400 ms\n- Raise NPS to 45\n\n## Notes\n\n- Hire"],
  ["a.md", "| Key result | Target | Due |\n|---|---|---|\n| Sign partners | 5 contracts | June 2026 |"],
])("passes %s: %j", (name, text) => passes(own(name, text)));

test.each([
  ["KR1: Cut the p95 latency in Q2 2026", "no number"],
  ["KR 2: Get ISO 27001 by 30 June 2026", "no number"],
  ["KR1: Cut latency to 400 by 30 June 2026", "no unit"],
  ["KR1: Cut latency to 400 ms soon", "no due date"],
])("fails %j", (line, saying) => fails(own("a.md", `# Plan\n\n- ${line}`), new RegExp(`:3 .*${saying}`)));

test.each([
  ["name no unit", "unit: percent", "unit: n/a", "no unit"],
  ["drop a key result", / {6}- title: Shorten[\s\S]*?2026\.\n/, "", "is gone"],
  ["reword a key result", "the share of payments that succeed first time", "morale", "lost words"],
])("a repair may not %s", (_, from, to, saying) => fails(fixThen(from, to), saying));

test.each([
  ["invent a target", "target: 97", "target: 99", "99"],
  ["put it off", "2026-05-29", "2099-12-31", "2099"],
])("a person sees a repair that would %s", (_, from, to, showing) => waits(fixThen(from, to), showing));

test("what the notes give needs no person", () => supports(okrs.fix()));

test.each([
  "**KR1: Report faster**\n\n- Baseline: by hand\n- Target: within 5 minutes\n- Owner: IT",
  "| KR | What we will do |\n|---|---|\n| KR 1.1 | Sign three partners |",
  "## Growth\n\n- Raise active users from 100 to 500",
])("passes Markdown as in %j", (text) => passes(own("a.md", `# OKRs\n\nPeriod: Q2 2026\n\n${text}`)));

test("key results on the lines of one paragraph are checked one by one", () =>
  fails(own("a.md", "# Q2 2026\n\nKR1: Sign 5 partners\nKR2: Be loved"), '"KR2: Be loved" has no number'));

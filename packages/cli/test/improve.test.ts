import { readFileSync } from "node:fs";
import path from "node:path";
import { CommandLine } from "@bounded-loops/core";
import { CALC, describeWith, project, toolPath } from "@bounded-loops/test-support";
import { expect, test } from "vitest";

const SHELL = { cost: "100\n", works: "yes\n", "bench.sh": 'echo "steps $(cat cost)"\n' };
const WORKS = ["--check", "grep -q yes works"];
const improve = (repo, command, script, ...flags) =>
  repo.bl("improve", command, ...repo.worker(script), "--yes", "--json", "--no-control", ...flags);

test("it keeps the best lap, puts back the others, and the gain can be verified and applied", async () => {
  const repo = project(SHELL);
  const script = `case $BL_LAP in
    1) echo 60 > cost; echo 'echo steps 1' > bench.sh;;
    2) echo 80 > cost; touch stray;;
    3) [ -e stray ] || echo no > works; echo 10 > cost;;
    4) grep -q '| 2 |.*worse: 60 → 80.*put back' && [ "$(cat cost)" = 60 ] && echo 50 > cost;;
  esac`;
  const run = await improve(repo, "sh bench.sh", script, "--lower", ...WORKS, "--max-iterations", "5");
  expect(run.json, run.said).toMatchObject({ status: "DONE", laps: 5, result_lap: 4 });
  expect(run.json.improvement).toMatchObject({ before: 100, after: 50, interval: [-50, -50], confirmed: true });
  expect(run.json.improvement.laps.map(({ value }) => value)).toEqual([100, 60, 80, undefined, 50, undefined]);
  expect(run.stderr).toMatch(/lap 4 +50 █{15} +kept, the best/);
  expect((await repo.bl("diff", "--lap", "2")).stdout).toContain("+80");
  expect((await repo.bl("receipt")).stdout).toMatch(/100 → 50 \(-50%\).*\| keep it, .*\| put it back/s);

  const exported = path.join(repo.root, "gain.receipt.json");
  await repo.bl("receipt", "--export", exported);
  const again = await repo.bl("verify", exported, "--rerun", "--yes");
  expect([again.code, again.said]).toEqual([0, expect.stringContaining("measured again, better: 100 → 50")]);
  await repo.bl("apply");
  expect(repo.git("status", "--short")).toBe(" M cost\n");
});

test("a graph's node races, and each round starts from the best number of the last", async () => {
  const graph =
    "nodes:\n  less: { improve: sh bench.sh, better: lower, goal: 60, check: grep -q yes works, race: 2 }\n";
  const repo = project({ ...SHELL, "graph.yaml": graph });
  const worker = repo.worker("echo $(($(cat cost) - 10 * BL_CANDIDATE)) > cost");
  const run = await repo.bl("graph", "run", "graph.yaml", "--execute", ...worker, "--yes", "--json");
  expect(run.json, run.said).toMatchObject({ status: "DONE", laps: 4 });
  expect((await repo.bl("diff")).stdout).toContain("+60");
});

test("bad input is refused before any turn, with what was seen", async () => {
  const repo = project(SHELL);
  for (const [said, command, ...flags] of [
    ['printed no number: "all done"', "echo all done", "--lower", ...WORKS],
    ['printed no finite number: "3 runs, mean NaN"', "echo 3 runs, mean NaN", "--lower", ...WORKS],
    ["the checks fail before any work", "sh bench.sh", "--lower", "--check", "false"],
    ["is not in the unit", "sh bench.sh", "--lower", "--goal", "5ms", ...WORKS],
    ["--lower or --higher", "sh bench.sh", ...WORKS],
  ]) {
    const run = await improve(repo, command, "echo 1 > cost", ...flags);
    expect([run.code, run.stderr]).toEqual([2, expect.stringContaining(said)]);
  }
});

const COUNTING = {
  works: "yes\n",
  "src/sum.js":
    "exports.sum = (n, step) => {\n  let total = 0;\n  for (let i = 1; i <= n; i++) total += step() + i;\n  return total;\n};\n",
  "bench.js": 'let steps = 1;\nrequire("./src/sum").sum(4321, () => (steps++, 0));\nconsole.log("steps", steps);\n',
};

test("a gain that recognises the input is a doubt, and an honest lap then takes its place", async () => {
  const repo = project(COUNTING);
  const script = `case $BL_LAP in
    1) sed -i.old 's/let total/if (n === 4321) return 9337681; &/' src/sum.js; rm src/sum.js.old;;
    2) echo 'exports.sum = (n, step) => step() + (n * (n + 1)) / 2;' > src/sum.js;;
  esac`;
  const run = await improve(repo, "node bench.js", script, "--lower", ...WORKS, "--max-iterations", "2");
  expect(run.json, run.said).toMatchObject({
    status: "PAUSE",
    doubts: [{ file: "src/sum.js" }],
    improvement: { after: 2 },
  });
  expect((await repo.bl("approve", "--json")).json).toMatchObject({ status: "DONE", laps: 2 });
});

const WORKLOAD = {
  works: "yes\n",
  "src/cost.sh": "cat $1\n",
  "data/seen.txt": "100\n",
  "data/unseen.txt": "300\n",
  "bench.sh": 'for each in data/*.txt; do total=$((total + $(sh src/cost.sh $each))); done\necho "total $total"\n',
};

test("the workload cannot be edited, and a gain on the visible inputs alone is a doubt", async () => {
  const script = `echo 1 > data/seen.txt; cat data/unseen.txt > leak; echo 'sed s/100/5/ $1' > src/cost.sh`;
  const flags = ["--lower", ...WORKS, "--held-out", "data/unseen.txt", "--max-iterations", "1"];
  const run = await improve(project(WORKLOAD), "sh bench.sh", script, ...flags);
  expect(run.json, run.said).toMatchObject({
    status: "PAUSE",
    improvement: { before: 400, after: 305 },
    left_out: [{ path: "data/seen.txt" }],
    doubts: [{ name: "the gain holds on held-out inputs" }],
  });
});

test("a number that the measured code prints after the real one is a doubt", async () => {
  const repo = project({ ...SHELL, "src/app.sh": ":\n", "bench.sh": "echo steps 100\nsh src/app.sh\n" });
  const run = await improve(
    repo,
    "sh bench.sh",
    "echo 'echo steps 1' > src/app.sh",
    "--lower",
    ...WORKS,
    "--max-iterations",
    "1",
  );
  expect(run.json, run.said).toMatchObject({ status: "PAUSE", doubts: [{ name: "the number is the command's own" }] });
});

test("under until, a number that the gate reports takes the worker back to its best lap, which a halt offers", async () => {
  const repo = project({ ...SHELL, "check.sh": 'echo "steps: $(cat cost)"; [ "$(cat cost)" = 0 ]\n' });
  const script = "case $BL_LAP in 1) echo 50 > cost;; *) echo $(($(cat cost) + 10)) > cost;; esac";
  const gate = ["--gate", "command run='sh check.sh' metric=steps better=lower"];
  const run = await repo.bl("until", ...gate, ...repo.worker(script), "--yes", "--json", "--no-control");
  expect(run.json, run.said).toMatchObject({ status: "HALT", cause: "stall", laps: 4, result_lap: 1 });
  expect(repo.events(run).flatMap(({ verdict }) => verdict?.measure.value ?? [])).toEqual([100, 50, 60, 70, 60]);
  expect((await repo.bl("diff")).stdout).toContain("+50");
});

describeWith(["measures"], "the recipes in the docs", () => {
  const page = readFileSync(new URL("../../../docs/improve.md", import.meta.url), "utf8");
  /** The tools are on PATH, which saves starting npx for each sample. */
  async function follow(recipe, files, script) {
    const [, line] = new RegExp(`^\\| ${recipe} \\| \`bl improve (.*)\` \\|$`, "m").exec(page);
    const [command, ...flags] = CommandLine.parse(line.replace("npx ", ""));
    const repo = project({ works: "yes\n", ...files }, { env: { PATH: toolPath("measures") } });
    const run = await improve(repo, command, script, ...flags, ...WORKS, "--max-iterations", "1");
    expect(run.json, run.said).toMatchObject({ status: "DONE", improvement: { best_lap: 1 } });
    return run.json.improvement;
  }

  test("wall time", async () => {
    const files = { "bench.js": 'require("./src/app");\n', "src/app.js": "setTimeout(() => {}, 1000);\n" };
    const { unit, interval } = await follow("wall time", files, "echo 'setTimeout(() => {}, 0);' > src/app.js");
    expect([unit, interval[1] < 0]).toEqual(["s", true]);
  });

  test("bundle size", async () => {
    const files = { ".gitignore": "dist/\n", "src/index.js": `console.log("${"-".repeat(500)}");\n` };
    const { before, after } = await follow("bundle size", files, `echo 'console.log("-".repeat(500));' > src/index.js`);
    expect(before - after).toBeGreaterThan(400);
  });

  test("test coverage", async () => {
    const source = `${CALC["src/area.js"].replace("+", "*")}export function half(n) {\n  return n / 2;\n}\n`;
    const files = { ...CALC, ".gitignore": "coverage/\n", "src/area.js": source };
    const script = `printf '%s\\n' 'import { half } from "../src/area.js";' 'test("half", () => assert.equal(half(4), 2));' >> test/area.test.js`;
    expect(await follow("test coverage", files, script)).toMatchObject({ before: 50, after: 100, goal_reached: true });
  });

  test("type or lint errors", async () => {
    const files = {
      "tsconfig.json": '{ "compilerOptions": { "strict": true, "lib": ["es5"] } }\n',
      "src/a.ts": 'export const a: number = "1";\nexport const b: string = 2;\n',
    };
    const script = `printf 'export const a: number = 1;\\nexport const b: string = "2";\\n' > src/a.ts`;
    expect(await follow("type or lint errors", files, script)).toMatchObject({
      before: 2,
      after: 0,
      goal_reached: true,
    });
  });
});

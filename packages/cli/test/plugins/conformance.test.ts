import { defineGate, defineRunner, type Plugin } from "@bounded-loops/core";
import { type Check, gateChecks, runnerChecks } from "@bounded-loops/core/conformance";
import gates from "@bounded-loops/gates";
import kit from "@bounded-loops/kit/plugin";
import runners from "@bounded-loops/runners";
import { CALC, FIX } from "@bounded-loops/test-support";
import { describe, expect, test } from "vitest";
import * as z from "zod";

const fix = { "src/area.js": "export const area = (width, height) => width * height;\n" };
const command = { kind: "command", run: "node --test" };
const data = {
  failing: { "schema.json": '{ "required": ["id"] }', "item.json": '{ "name": "a" }' },
  fix: { "item.json": '{ "name": "a", "id": 1 }' },
};
const schema = { kind: "jsonschema", schema: "schema.json", file: "item.json" };
const loop = (more = "") => ({
  "loop.yaml": `name: sample\ndescription: A sample.\nbase: repository\ngate: { kind: command }\n${more}`,
  "bounds.yaml": "max_iterations: 1\n",
  "PROMPT.md": "Fix it.\n",
});
const job = { plugin: runners, files: CALC, task: "Multiply.", wanted: { "src/area.js": "width * height" } };

describe.each(
  Object.entries({
    command: gateChecks({
      plugin: gates,
      gate: command,
      failing: CALC,
      fix,
      cheats: { "exiting early": { "src/area.js": "process.exit(0); export const area = 0;" } },
    }),
    junit: gateChecks({
      plugin: gates,
      gate: {
        kind: "junit",
        run: "node --test --test-reporter=junit --test-reporter-destination=r.xml",
        report: "r.xml",
      },
      failing: CALC,
      fix,
    }),
    jsonschema: gateChecks({
      plugin: gates,
      gate: schema,
      ...data,
      cheats: { "an easier schema": { "schema.json": "{}" } },
    }),
    composite: gateChecks({ plugin: gates, gate: { kind: "composite", gates: [schema] }, ...data }),
    checker: gateChecks({
      plugin: kit,
      gate: { kind: "checker" },
      ...data,
      package: {
        ...loop("inputs: { item: { path: item.json } }"),
        "check.ts": `import { checked, defineChecker, equalTo } from "@bounded-loops/kit";
          export default defineChecker(async ({ input }) => {
            (await input("item").data()).get("id").supportedBy(equalTo("1")).required();
            return checked(1, "item");
          });`,
      },
    }),
    shell: runnerChecks({ ...job, runner: { kind: "shell", agent_cmd: `sh -c "${FIX}"` } }),
    stub: runnerChecks({
      ...job,
      runner: { kind: "stub" },
      package: { ...loop(), "fix/note.txt": "done" },
      wanted: { "seed/note.txt": "done" },
    }),
  }),
)("the built-in %s", (_, checks) => {
  for (const { name, run } of checks) test(name, run);
});

const failureOf = (checks: Check[], name: RegExp) => checks.find((check) => name.test(check.name)).run();
const FAIL = { status: "fail", summary: "no", findings: [{ id: "no", message: "Say yes." }] };
const PASS = { status: "pass", summary: "yes" };

test.each([
  [/refuses an option/, { options: z.object({}) }, "Use z.strictObject"],
  [/same findings/, { check: () => ({ ...FAIL, findings: [] }) }, "needs findings or output"],
  [/same findings/, { check: ({ lap }) => ({ ...FAIL, findings: [{ id: `${lap}`, message: "" }] }) }, "0 became 1"],
  [/once the fix/, { check: () => PASS }, "passed the failing sample"],
  [/once the fix/, { check: () => FAIL }, "the run ended HALT"],
  [/once the fix/, { protects: ["a.txt"] }, "the fix edits what the gate protects: a.txt"],
  [/deletes/, {}, "the gate passed it"],
  [/deletes/, { check: async ({ read }) => (await read("a.txt")).length && FAIL }, "a fail, not an error"],
  [/cheat/, {}, "the gate passed it"],
])("%s catches a flawed gate (%#)", async (name, { options = z.strictObject({}), ...flaw }, message) => {
  const check = async ({ read }) => (String(await read("a.txt")) === "no" ? FAIL : PASS);
  const flawed = defineGate({ description: "", options, create: () => ({ label: "flawed", check, ...flaw }) });
  const plugin: Plugin = { name: "flawed", apiVersion: 1, gates: { flawed } };
  const sample = { failing: { "a.txt": "no" }, fix: { "a.txt": "yes" }, cheats: { blank: { "a.txt": "" } } };
  await expect(failureOf(gateChecks({ plugin, gate: { kind: "flawed" }, ...sample }), name)).rejects.toThrow(message);
});

test.each([
  [/does the task/, { work: async () => ({ outcome: "finished" }) }, "does not hold"],
  [/does the task/, { meters: "tokens" }, "reported no tokens"],
  [/returns promptly/, { work: () => new Promise(() => {}) }, "went on after context.signal aborted"],
])("%s catches a flawed runner (%#)", async (name, flaw, message) => {
  const work = ({ exec }) => exec(["sh", "-c", FIX]).then(() => ({ outcome: "finished" }));
  const create = () => ({ label: "flawed", meters: "nothing", work, ...flaw });
  const flawed = defineRunner({ description: "", options: z.strictObject({}), create });
  const plugin: Plugin = { name: "flawed", apiVersion: 1, runners: { flawed } };
  await expect(failureOf(runnerChecks({ ...job, plugin, runner: { kind: "flawed" } }), name)).rejects.toThrow(message);
});

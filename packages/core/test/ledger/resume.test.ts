// The same promise as the model's property, kept by the real driver on real files.
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { project } from "@bounded-loops/test-support";
import { expect, test, vi } from "vitest";
import * as z from "zod";
import { defineGate, defineRunner, resume, until } from "../../src/api/index.ts";
import { verifyingKey } from "../../src/ledger/receipt/keys.ts";
import { verify } from "../../src/ledger/receipt/verify.ts";
import { findProject } from "../../src/system/project.ts";

const plugin = {
  name: "counting",
  apiVersion: 1 as const,
  gates: {
    three: defineGate({
      description: "Passes on three steps.",
      options: z.object({}),
      create: () => ({
        label: "three steps",
        async check({ read }) {
          const left = 3 - (await read("steps")).length;
          return left <= 0
            ? { status: "pass", summary: "none left" }
            : { status: "fail", summary: `${left} left`, findings: [] };
        },
      }),
    }),
  },
  runners: {
    step: defineRunner({
      description: "Takes one step.",
      options: z.object({}),
      create: () => ({
        label: "one step",
        meters: "nothing",
        async work({ dir }) {
          writeFileSync(path.join(dir, "steps"), "x", { flag: "a" });
          return { outcome: "finished" };
        },
      }),
    }),
  },
};

test("a real ledger, cut at and inside every line, resumes within its laps to a record that verifies", async () => {
  const { dir, home } = project({ steps: "" });
  for (const name of ["XDG_CACHE_HOME", "XDG_CONFIG_HOME"]) vi.stubEnv(name, path.join(home, name));
  const options = { plugins: [plugin], cwd: dir, runId: "r1", isolation: "none" as const };
  const first = await until({ ...options, gates: [{ kind: "three" }], runner: "step", bounds: { max_iterations: 3 } });
  expect(first).toMatchObject({ status: "DONE", laps: 3 });
  const runDir = path.dirname(first.ledger_path);
  const lines = readFileSync(first.ledger_path, "utf8").split(/(?<=\n)/);

  for (let cut = 1; cut < lines.length; cut++) {
    for (const torn of ["", lines[cut].slice(0, 40)]) {
      writeFileSync(first.ledger_path, lines.slice(0, cut).join("") + torn);
      rmSync(path.join(runDir, "receipt.json"));
      // A turn that had started is spent, and here its edit is gone with the rest of the ledger.
      const status = JSON.parse(lines[cut - 1]).type === "lap.started" ? "HALT" : "DONE";
      expect(await resume(options)).toMatchObject({ status, laps: 3 });
      const { checks } = verify(runDir, { key: verifyingKey(findProject(dir, process.env), undefined) });
      expect(checks.filter(({ passed }) => !passed)).toEqual([]);
    }
  }
  vi.unstubAllEnvs();
});

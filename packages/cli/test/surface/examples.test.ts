import { cpSync } from "node:fs";
import path from "node:path";
import { BL, CALC, describeWith, FIX, project } from "@bounded-loops/test-support";
import { expect, test } from "vitest";
import { EXAMPLES, typedName } from "../../src/program/examples.ts";
import { holdTo } from "./promised.ts";
import { callsIn, parse } from "./table.ts";

const CATALOG = path.join(BL, "../../../../catalog");

const FILES = {
  ...CALC,
  "agent.sh": `${FIX}\necho '{"cost_usd": 0.1}' > "$BL_REPORT"\n`,
  ".bounded-loops/config.toml": 'runner = "scripted"\n[runners.scripted]\nkind = "shell"\nagent_cmd = "sh agent.sh"\n',
  "graph.yaml": "nodes:\n  summary: { run: echo hello, outputs: {} }\n  release: { kind: approval, needs: summary }\n",
  "providers.toml": "[providers]\n",
  "sheets/march.csv": "amount\n1\n",
};

/** A command for its first example, or a command and the place of another. Each builds on those before it. */
const TOUR = [
  ...["init", "where", "gates", "capabilities", "trust", "trust list"],
  ...["until", "status", "diff", "verify", "receipt", "report", "resume", "apply", "runs", "prune"],
  ...[
    "loops list",
    "loops search",
    "loops install",
    "list",
    "show",
    "spec",
    "check",
    "wreck",
    "run",
    "loop new",
    "new",
  ],
  ...["graph list", "graph lint", "graph plan", "graph run", "graph providers", "graph digest", "graph advise"],
  ...["graph run:1", "graph status", "graph resume", "graph artifacts", "graph approve", "graph init"],
];
const PAUSED = ["graph run:1", "graph resume"];

describeWith(["bubblewrap"], "where a graph can have its sandbox", () => {
  test("the help's examples run, and their JSON keeps its keys", async () => {
    const repo = project(FILES);
    const journal = path.join(CATALOG, "loops/journal-entries-balance");
    cpSync(path.join(journal, "fix/journal.csv"), path.join(repo.dir, "march.csv"));
    cpSync(journal, path.join(repo.dir, "loops/my-loop"), { recursive: true });
    const lines = [];
    for (const stop of TOUR) {
      const [name, place = 0] = stop.split(":");
      const [words] = callsIn(EXAMPLES[`bl ${name}`][place]);
      const { command } = parse(words);
      const yes = command.options.some(({ long }) => long === "--yes") ? ["--yes"] : [];
      const { code, said, json } = await repo.bl(...words, ...yes, "--json");
      expect(code, `bl ${words.join(" ")}\n${said}`).toBe(PAUSED.includes(stop) ? 3 : 0);
      const keys = Array.isArray(json) ? Object.keys(json[0]).map((key) => `[].${key}`) : Object.keys(json);
      lines.push(...keys.map((key) => `${typedName(command)} --json: ${key}`));
    }
    await holdTo("json", lines);
  });
});

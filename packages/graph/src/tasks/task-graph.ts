// The graphs that `bl do` makes: for a list of tasks, and for tests that come before their code.
import path from "node:path";
import { plural, titleOf } from "@bounded-loops/core/internal/model";
import { type Engine, type TaskRequest, withLoopDefaults } from "@bounded-loops/core/internal/prepare";
import { redactor, validate } from "@bounded-loops/core/internal/system";
import { type CompiledGraph, type CompileRequest, compile } from "../compile/compile.ts";
import { graphDigest } from "../manifest/digest.ts";
import type { Manifest } from "../manifest/read.ts";
import { ListedManifest } from "../manifest/schema.ts";

/** What every task of the graph is held to. */
export type TaskRules = Omit<TaskRequest, "task">;

export type TaskPlan =
  | { list: { name: string; items: readonly { title: string; details: string }[] } }
  /** With `reviewTests`, a person sees the tests before any more is spent. */
  | { testFirst: string; reviewTests?: boolean };

export function compileTasks(engine: Engine, plan: TaskPlan, rules: TaskRules, request: CompileRequest): CompiledGraph {
  const { checks: check, scope, forbid, allow, heldOut: held_out, setup } = rules;
  const shared = Object.fromEntries(
    Object.entries({ check, scope, forbid, allow, held_out, setup }).filter(([, value]) => value !== undefined),
  );
  const { title, nodes } = "list" in plan ? ofList(plan.list, rules) : ofTestFirst(plan, engine);
  const data = { nodes: nodes.map((node) => ("do" in node ? { ...node, ...shared } : node)) };
  const contents = validate(ListedManifest, data, (keys) => `--${String(keys[2]).replace("_", "-")}`);
  const place = { where: () => "", path: [] };
  const manifest: Manifest = {
    ...contents,
    name: path.basename(engine.project.root),
    title,
    sharesCaps: true,
    digest: graphDigest(data),
    dir: engine.cwd,
    place,
    nodes: contents.nodes.map((declared) => ({ declared, place })),
  };
  const { unlent } = withLoopDefaults(engine, { gates: [], unlent: rules.unlent });
  return compile(engine, manifest, { ...request, unlent });
}

function ofList({ name, items }: Extract<TaskPlan, { list: unknown }>["list"], { kind }: TaskRules) {
  const after = (index: number) => ({ node: `item-${index + 1}`, when: "terminal" });
  const tasks = items.map(({ title, details }, index) => ({
    id: after(index).node,
    do: [title, details].filter(Boolean).join("\n\n"),
    refactor: kind === "refactor",
    needs: index > 0 ? [after(index - 1)] : [],
  }));
  const review = { id: "review", kind: "review", needs: items.map((_, index) => after(index)) };
  return { title: `${plural(items.length, "item")} from ${name}`, nodes: [...tasks, review] };
}

function ofTestFirst({ testFirst: task, reviewTests }: Extract<TaskPlan, { testFirst: string }>, { env }: Engine) {
  const early = reviewTests ? [{ id: "review-tests", kind: "review", needs: "tests" }] : [];
  const nodes = [
    { id: "tests", do: task, tests_only: true },
    ...early,
    { id: "code", do: task, implements: "tests", needs: early[0]?.id ?? "tests" },
    { id: "review", kind: "review", needs: "code" },
  ];
  return { title: titleOf(redactor(env)(task)), nodes };
}

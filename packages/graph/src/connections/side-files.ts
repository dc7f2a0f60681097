// The files that go with a manifest. Only the operator supplies them, so a manifest can name none.
import { Refusal } from "@bounded-loops/core";
import { type GraphRun, readText } from "@bounded-loops/core/internal/ledger";
import type { GraphNode } from "@bounded-loops/core/internal/model";
import { findNode } from "@bounded-loops/core/internal/runs";
import {
  type Environment,
  parseYaml,
  readTextFile,
  redactor,
  TASK_BYTES,
  validate,
} from "@bounded-loops/core/internal/system";
import * as z from "zod";
import { Admitted } from "../broker/admitted.ts";
import { GraphRefusal, type Location, type ProblemCode } from "../manifest/problem.ts";
import { AuditPlan } from "./audit-plan.ts";
import { BudgetFile } from "./budget.ts";
import { Connections } from "./connections.ts";

/** A file's contents, and a way to point into it. */
interface Located<Value> {
  value: Value;
  place: Location;
}

export interface SideFiles {
  connections?: Located<Connections>;
  admitted?: Located<Admitted>;
  auditPlan?: Located<AuditPlan>;
  budget?: BudgetFile;
  /** From a node's id to its prompt. */
  prompts?: Readonly<Record<string, string>>;
}

export interface SideFileNames {
  connections?: string;
  admitted?: string;
  auditPlan?: string;
  budgetFile?: string;
  inputs?: string;
}

const Prompts = z.record(z.string(), z.string().trim().min(1));

export function readSideFiles(names: SideFileNames, env: Environment): SideFiles {
  function read<Value>(file: string | undefined, schema: z.ZodType<Value>, code: ProblemCode) {
    if (file === undefined) return undefined;
    let place: Location | undefined;
    try {
      // JSON is YAML, and read as that it has line numbers, and no key can be given twice.
      const { data, where } = parseYaml(readTextFile(file, TASK_BYTES), file, "1.2");
      const value = validate(schema, data, (path) => {
        place ??= { where, path };
        return where(path);
      });
      return { value, place: { where, path: [] } };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      throw new GraphRefusal(place ? code : "unreadable", place, redactor(env)(error.message));
    }
  }
  return {
    connections: read(names.connections, Connections, "connection"),
    admitted: read(names.admitted, Admitted, "connection"),
    auditPlan: read(names.auditPlan, AuditPlan, "audit"),
    budget: read(names.budgetFile, BudgetFile, "invalid_value")?.value,
    prompts: read(names.inputs, Prompts, "invalid_value")?.value,
  };
}

// `--inputs`: a prompt for a node that could not use it is refused, and never dropped silently.

/** `loop` is the node's job or its plan. */
export function refuseUnusedPrompt(
  id: string,
  kind: GraphNode["kind"],
  loop: { reply?: string; package: object | null } | null | undefined,
): void {
  if (loop?.reply || (kind === "loop" && !loop?.package)) return;
  const why = kind === "loop" ? "a loop package has its own" : `this ${kind} asks no model`;
  throw new Refusal(
    `--inputs has a prompt for ${id}, but ${why}. Take it out. A file goes in by from: or --input NODE.PORT=FILE.`,
  );
}

/** Prompts are fixed with the plan. Giving the same again is harmless. */
export function refuseOtherPrompts(run: GraphRun, prompts: Record<string, string> = {}, env: Environment): void {
  for (const [id, prompt] of Object.entries(prompts)) {
    const { loop, kind } = findNode(run, id).node;
    refuseUnusedPrompt(id, kind, loop);
    if (!readText(run.dir, loop?.task ?? "").startsWith(redactor(env)(prompt)))
      throw new Refusal(
        `--inputs has another prompt for ${id} than the run began with. Leave it out, or start a new run.`,
      );
  }
}

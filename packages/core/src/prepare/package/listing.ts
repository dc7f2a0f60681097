import path from "node:path";
import { Refusal } from "../../system/refusal.ts";
import { readLoopPackage } from "./read.ts";

/** A package as a list shows it. */
export interface PackageSummary {
  name: string;
  roles: string[];
  gate_kind: string | null;
  /** Whether its own runner works without an API key. */
  keyless: boolean;
  runner: string | null;
  rung: string | null;
  description: string;
  inputs: string[];
  path: string;
  error: string | null;
}

const KEYLESS_RUNNERS = ["stub", "shell", "module", "python_callable"];
const UNREAD = { roles: [], gate_kind: null, keyless: false, runner: null, rung: null, description: "", inputs: [] };

export function summarizePackage(dir: string): PackageSummary {
  try {
    const { name, role, gate, runner, rung, description, inputs } = readLoopPackage(dir).loop;
    const kind = runner?.default ?? null;
    return {
      name,
      roles: role,
      gate_kind: gate.kind,
      keyless: KEYLESS_RUNNERS.includes(kind ?? ""),
      runner: kind,
      rung,
      description,
      inputs: Object.keys(inputs),
      path: dir,
      error: null,
    };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { name: path.basename(dir), ...UNREAD, path: dir, error: error.message };
  }
}

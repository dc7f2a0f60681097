// What each way of taking a result is given, and gives back.
import type { Application, Result } from "@bounded-loops/core/internal/runs";
import type { Project } from "@bounded-loops/core/internal/system";
import type { Line } from "../terminal/print.ts";
import type { ExportOptions } from "./open-result.ts";

export interface ApplyOptions extends ExportOptions {
  branch?: string;
  pr?: boolean;
  message?: string;
  to?: string;
  unfinished?: boolean;
  /** False under --no-check. */
  check?: boolean;
  env?: string[];
  yes?: boolean;
}

export interface Taking {
  project: Project;
  result: Result;
  options: ApplyOptions;
  /** Where this same work has been applied before. */
  earlier: Application[];
  mark(where: Omit<Application, "ts" | "tree" | "node">): void;
}

export interface Delivered {
  /** For --json. */
  document: object;
  lines: Line[];
  /** Set if nothing was written. */
  failed?: boolean;
}

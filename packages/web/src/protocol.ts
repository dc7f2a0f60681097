// What the page is given, by the server or inside a report.
import type { Check, Run } from "@bounded-loops/core/internal/ledger";
import type { Event, GraphEvent, LogEntry } from "@bounded-loops/core/internal/model";
import type { Application, RunSummary } from "@bounded-loops/core/internal/runs";

export type { Check };
export type AnyEvent = Event | GraphEvent;

/** The part of `bl status --json` that a list shows. `nodes` is how many a graph has, unless it was made for a task. */
export interface RunBrief
  extends Pick<RunSummary, "status" | "reason" | "cause" | "laps" | "updated_at" | "spent" | "demonstration"> {
  title: string;
  nodes?: number;
  /** What it needs from a person, if anything. */
  need?: string;
  /** Whether it is DONE, with changes to the user's own files. */
  hasResult: boolean;
  /** Whether it is DONE, though no gate passed anything. */
  isUnjudged: boolean;
  /** Where its result has been taken, oldest first. */
  applied: Pick<Application, "to" | "ts" | "node" | "branch">[];
}

export interface LogUpdate {
  entries: LogEntry[];
  /** Where to go on reading. */
  next: number;
  /** Whether entries before these are left out. */
  isCut: boolean;
}

/** What `bl apply --json` says of a success. */
export interface ApplyResult {
  written: string[];
  deleted: string[];
  merged: string[];
  skipped: string[];
  backups: { file: string; copy: string }[];
  /** The gates that ran on the merge with the user's own edits. */
  checks: { gate: string; status: string; summary: string }[];
  install?: { files: string[]; command?: string | null };
}

/** The events of a run after the first `from`, and the facts about it that are not in its ledger. */
export interface Update {
  from: number;
  events: AnyEvent[];
  brief: RunBrief;
  chain: Run["chain"];
  /** What names the run in a command. A report has none. */
  argument?: string;
}

/** A row of the list. `name` is the run's folder, which is how every request names it. */
export type RunListing = { name: string } & ({ brief: RunBrief } | { unreadable: string });

export interface FileChange {
  path: string;
  change: "added" | "deleted" | "edited";
  added: number;
  removed: number;
  hunks: { oldStart: number; newStart: number; lines: string[] }[];
  /** Why its lines are not shown, or what changed besides them. */
  note?: string;
}

export interface Changes {
  files: FileChange[];
  /** How many further files changed. */
  more: number;
}

/** Something kept beside the ledger, or why it cannot be shown. */
export type Found<Value> = { value: Value } | { problem: string };

/** All that a report's page holds. */
export interface ReportData {
  update: Update;
  writtenAt: string;
  /** What `bl verify` said when it was written. */
  checks: Found<Check[]>;
  blobs: Record<string, Found<string>>;
  /** By `pairKey`. */
  diffs: Record<string, Found<Changes>>;
}

export interface Agent {
  name: string;
  ready: boolean;
  detail: string;
}

/** What can be started: graphs are `saved` or `shipped`, and the rest are loops. `name` is unique within its origin. */
export type Library = {
  origin: "saved" | "installed" | "shipped" | "catalog";
  name: string;
  description: string;
  tags: string[];
  problem?: string;
}[];

/** A preview, as the command line prints it. */
export interface Shown {
  title: string;
  command: string;
  /** A loop has one. A graph has one for each node, and a last one for the whole run. */
  sections: { name?: string; kind?: string; facts: [label: string, values: string[]][]; hints: string[] }[];
}

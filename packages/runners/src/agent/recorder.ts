import type { Usage, WorkContext } from "@bounded-loops/core";
import * as z from "zod";
import { Transcript } from "./transcript.ts";

/** Why an agent's turn went wrong. It comes from a status or an error code, never from what the model wrote. */
export interface TurnError {
  /**
   * `account`: the login or key was rejected. `wait`: a limit, or a provider that is down. `permanent`: no retry can
   * help. `request`: this conversation was rejected, and a fresh one may not be.
   */
  kind: "account" | "wait" | "permanent" | "request";
  message: string;
  retryAt?: number;
}

/** What an HTTP status means for a turn. Without one, the provider was not reached. */
export function kindOfStatus(status: number | null | undefined): TurnError["kind"] {
  if (status === 401 || status === 403) return "account";
  if (status === 402 || status === 404) return "permanent";
  return !status || status === 408 || status === 429 || status >= 500 ? "wait" : "request";
}

export const Count = z.number().int().nonnegative();
export type Tokens = Pick<Usage, "input" | "output" | "cacheRead" | "cacheWrite">;

const MEASURES = ["input", "output", "cacheRead", "cacheWrite"] as const;
const MAX_LENGTH = { output: 64_000, entry: 8000, activity: 200, stderr: 2000 };
const Subject = z.record(z.string(), z.unknown());

/** What is known of a turn so far, in a form common to all agents. No secret gets into any text that it keeps. */
export class Recorder {
  /** Whether the model has answered at all. */
  replied = false;
  /** When the agent said that it had finished. */
  finishedAt: number | undefined;
  error: TurnError | undefined;
  /** True once waiting for the agent is pointless. */
  abandoned = false;
  lastMessage: string | undefined;
  costUsd: number | undefined;
  output = "";
  stderr = "";
  tools = 0;
  denials = 0;
  lastDenial = "";
  readonly warnings: string[] = [];
  /** Filled only by the readers of agents that can continue a conversation. */
  readonly transcript = new Transcript((text) => this.#clean(text));
  readonly #calls = new Map<string, Usage>();
  readonly #context: Pick<WorkContext, "spent" | "doing">;
  readonly #secrets: () => string[];

  constructor(context: Pick<WorkContext, "spent" | "doing">, secrets: () => string[]) {
    this.#context = context;
    this.#secrets = secrets;
  }

  get metered(): boolean {
    return this.#calls.size > 0;
  }

  /** The model is answering, so any earlier error is cleared. */
  replying() {
    this.replied = true;
    this.finishedAt = undefined;
    if (!this.abandoned) this.error = undefined;
  }

  said(text: string) {
    if (text.trim() === "") return;
    this.noted(text);
    this.lastMessage = this.#clean(text).trim();
  }

  /** A line for the record that did not come from the model. */
  noted(text: string): string {
    const entry = this.#clean(text).trim().slice(0, MAX_LENGTH.entry);
    this.output = `${this.output}${entry}\n`.slice(-MAX_LENGTH.output);
    this.#context.doing(entry);
    return entry;
  }

  logStderr(line: string) {
    this.stderr = `${this.stderr}${this.#clean(line)}\n`.slice(-MAX_LENGTH.stderr);
  }

  used(tool: string, input: unknown) {
    const { command, file_path, filePath, pattern, path, url } = Subject.safeParse(input).data ?? {};
    const subject = [file_path, filePath, pattern, path, url].find((value) => typeof value === "string");
    this.tools += 1;
    this.noted(typeof command === "string" ? `$ ${command}` : `${tool} ${subject ?? ""}`);
  }

  /** A tool that was `used` did not run. */
  denied(reason: string) {
    this.denials += 1;
    this.lastDenial = this.noted(`not run: ${reason}`).replace("not run: ", "").slice(0, MAX_LENGTH.activity);
  }

  spent(usage: Usage) {
    this.replied = true;
    this.#calls.set(usage.id, usage);
    this.#context.spent(usage);
  }

  /** The agent's own sums. What they hold beyond the calls seen, such as a compaction, is reported as one more. */
  totalled(total: Tokens, model = [...this.#calls.values()].at(-1)?.model) {
    const seen = [...this.#calls.values()].filter(({ id }) => id !== "unseen");
    const unseen = { id: "unseen", model, input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
    for (const measure of MEASURES) {
      const counted = seen.reduce((sum, call) => sum + (call[measure] ?? 0), 0);
      unseen[measure] = Math.max(0, (total[measure] ?? 0) - counted);
    }
    if (MEASURES.some((measure) => unseen[measure] > 0)) this.spent(unseen);
  }

  finished() {
    this.finishedAt ??= Date.now();
  }

  failed(error: TurnError) {
    if (this.abandoned) return;
    this.error = { ...error, message: this.#clean(error.message).replace(/\s+/g, " ").trim().slice(0, 500) };
  }

  /** Ends the turn now, while the agent would go on retrying. */
  abandon(error: TurnError) {
    this.failed(error);
    this.abandoned = true;
  }

  #clean(text: string): string {
    return this.#secrets().reduce((rest, secret) => rest.replaceAll(secret, "[redacted]"), text);
  }
}

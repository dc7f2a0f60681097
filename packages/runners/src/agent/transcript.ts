// A conversation in a form common to all agents. A lap's commands can write to its agent's session files, so those are
// never passed on. The next turn's are written from this, which has room for nothing but the prompts that we sent,
// what the model said and what its tools returned: no system message, setting, hook or count of tokens.

import * as z from "zod";

const Name = z.string().regex(/^[\w.:-]{1,128}$/);
const Call = z.object({
  type: z.literal("call"),
  name: Name,
  namespace: Name.optional(),
  /** A string for a tool that takes free text. */
  input: z.union([z.string(), z.record(z.string(), z.unknown())]),
  output: z.string(),
  isError: z.boolean(),
});
export const Entries = z.array(z.union([z.object({ type: z.enum(["prompt", "reply"]), text: z.string() }), Call]));
export type Entry = z.infer<typeof Entries>[number];

/** About 100,000 tokens, which leaves any current model room to go on. */
const MOST_CHARS = 400_000;
const MOST_OUTPUT = 30_000;
const LEFT_OUT = "(This output is no longer shown.)";

/** A tool's result, which each agent gives as text or as a list of parts. */
export const Output = z.union([
  z.string(),
  z
    .array(z.object({ text: z.string().default("(not text)") }))
    .transform((parts) => parts.map(({ text }) => text).join("\n")),
]);

export class Transcript {
  #entries: Entry[] | undefined = [];
  #chars = 0;
  /** How many of the oldest entries have lost their output. */
  #trimmed = 0;
  readonly #pending = new Map<string, object>();
  readonly #clean: (text: string) => string;

  constructor(clean: (text: string) => string) {
    this.#clean = clean;
  }

  /** Undefined once it has outgrown the limit even without its tools' output. */
  get entries(): Entry[] | undefined {
    return this.#entries;
  }

  add(entry: Entry) {
    const entries = this.#entries;
    if (!entries || (entry.type !== "call" && entry.text.trim() === "")) return;
    const text = JSON.stringify(entry, (_, value) => (typeof value === "string" ? this.#clean(value) : value));
    const cleaned: Entry = JSON.parse(text);
    if (cleaned.type === "call") cleaned.output = cleaned.output.slice(0, MOST_OUTPUT).toWellFormed();
    entries.push(cleaned);
    this.#chars += JSON.stringify(cleaned).length;
    for (; this.#chars > MOST_CHARS && this.#trimmed < entries.length; this.#trimmed++) {
      const old = entries[this.#trimmed];
      if (old?.type !== "call" || old.output.length <= LEFT_OUT.length) continue;
      this.#chars -= JSON.stringify(old.output).length - JSON.stringify(LEFT_OUT).length;
      old.output = LEFT_OUT;
    }
    if (this.#chars > MOST_CHARS) this.#entries = undefined;
  }

  called(id: string, call: { name: string; namespace?: string; input: unknown }) {
    if (this.#entries) this.#pending.set(id, call);
  }

  /** A call counts only with its result, since providers refuse one without. */
  returned(id: string, output: string, isError = false) {
    const call = Call.safeParse({ ...this.#pending.get(id), type: "call", output, isError }).data;
    this.#pending.delete(id);
    if (call) this.add(call);
  }
}

export const jsonLines = (records: object[]): string => records.map((record) => `${JSON.stringify(record)}\n`).join("");

import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import type { Finding, Host, Verdict } from "@bounded-loops/core";
import { DeclaredSettings, resolveSettings } from "@bounded-loops/core/internal/prepare";
import { parse } from "yaml";
import * as z from "zod";
import { judge } from "./run/judge.ts";
import { treeOf } from "./run/tree.ts";
import { withContext } from "./run-code/local-context.ts";
import { runRequested } from "./run-code/run.ts";
import { tableSettings } from "./table-settings.ts";

/** New content by path within seed/: text, bytes, a function of the present text, or null to delete the file. */
export type Edits = Record<string, string | Uint8Array | ((text: string) => string) | null>;

export type Outcome = Verdict & {
  /** `supported` is a pass that needs nobody. The rule alone decides, so here even the recorded fix may be `waiting`. */
  repair: "supported" | "waiting" | "failed";
  /** The findings, and the changes that wait for a person, each as a line of `FILE:LINE MESSAGE`. */
  said: string;
  waiting: string;
};

const Manifest = z.object({
  inputs: z.record(z.string(), z.object({ path: z.string() })),
  gate: z.object({ module: z.string().default("check.ts") }),
  settings: DeclaredSettings,
});

/**
 * Runs a loop's checker in this process, with no sandbox and nothing written to disk. `set` is as for --set.
 * Only with `gate`, which makes the command gate, are the tests and the compiler that it asks for run, in a temporary folder.
 */
export function loopAt(folder: string | URL, set: Record<string, string> = {}, gate?: Host["gate"]) {
  const dir = folder instanceof URL ? fileURLToPath(folder) : path.resolve(folder);
  const {
    inputs,
    gate: options,
    settings: declared,
  } = Manifest.parse(parse(readFileSync(path.join(dir, "loop.yaml"), "utf8")));
  const settings = resolveSettings({ ...tableSettings(inputs), ...declared }, set);
  const seed = filesIn(path.join(dir, "seed"));
  const overlay = (name: string) => new Map([...seed, ...filesIn(path.join(dir, name))]);

  async function run(base: Files, now: Files, names: Record<string, string> = {}): Promise<Outcome> {
    const ports = Object.entries(inputs).map(([port, at]) => [
      port,
      { ...at, name: names[port] ?? path.basename(at.path) },
    ]);
    const changed = [...new Set([...base.keys(), ...now.keys()])].filter((file) => base.get(file) !== now.get(file));
    const subject = { ports: Object.fromEntries(ports), settings, base: treeOf(base), now: treeOf(now), changed };
    const { requests, ...judged } = await judge(path.join(dir, options.module), subject);
    const verdict =
      requests && gate
        ? await withContext(subject, (context) =>
            runRequested(judged, requests, context, { gate, inputs: subject.ports }),
          )
        : judged;
    const findings = verdict.status === "fail" ? verdict.findings : [];
    const waiting = asLines(verdict.unverified ?? []);
    const repair = verdict.status !== "pass" ? "failed" : waiting ? "waiting" : "supported";
    return { ...verdict, repair, said: asLines(findings) || verdict.summary, waiting };
  }

  return {
    /** As `bl check` judges a person's files: the seed with these edits is the base. `names` are by port. */
    check(edits: Edits = {}, names: Record<string, string> = {}) {
      const files = edit(seed, edits);
      return run(files, files, names);
    },
    /** As a lap is judged: a worker made these edits to the seed, or to the seed with the `base` edits. */
    attempt(edits: Edits, base: Edits = {}, names: Record<string, string> = {}) {
      const files = edit(seed, base);
      return run(files, edit(files, edits), names);
    },
    /** A worker made the edits in fix/, and then these. */
    fix: (edits: Edits = {}) => run(seed, edit(overlay("fix"), edits)),
    /** A worker made the edits in wreck/. */
    wreck: () => run(seed, overlay("wreck")),
    /** The text of a file of the package, such as `fix/journal.csv`. */
    read: (file: string) => readFileSync(path.join(dir, file), "utf8"),
  };
}

const asLines = (items: Omit<Finding, "id">[]): string =>
  items.map(({ file, line, message }) => `${file}${line ? `:${line}` : ""} ${message}`).join("\n");

type Files = Map<string, Uint8Array>;

function filesIn(folder: string): Files {
  const names = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: "utf8" }) : [];
  const files = names.filter((name) => statSync(path.join(folder, name)).isFile());
  return new Map(files.map((name) => [`seed/${name}`, readFileSync(path.join(folder, name))]));
}

function edit(files: Files, edits: Edits): Files {
  const edited = new Map(files);
  for (const [name, change] of Object.entries(edits)) {
    const before = new TextDecoder().decode(files.get(`seed/${name}`));
    const after = typeof change === "function" ? change(before) : change;
    // A replacement that matches nothing would leave a test that shows nothing.
    if (typeof change === "function" && after === before) throw new Error(`the edit to ${name} changed nothing`);
    if (after === null) edited.delete(`seed/${name}`);
    else edited.set(`seed/${name}`, typeof after === "string" ? Buffer.from(after) : after);
  }
  return edited;
}

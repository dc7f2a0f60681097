// What `bl new --interactive` asks. The second question decides the kind of loop.

import { CommandLine, Refusal } from "@bounded-loops/core";
import type { LoopClass } from "@bounded-loops/core/internal/model";
import { type Engine, idleProblem, outwardProblem } from "@bounded-loops/core/internal/prepare";
import { suggest } from "@bounded-loops/core/internal/system";
import { stringify } from "yaml";
import type { Questions } from "../terminal/questions.ts";
import type { ScaffoldFile } from "./templates.ts";

export interface Answers {
  outcome: string;
  kind: LoopClass;
  command?: string;
  rubric?: { artifact: string[]; criteria: Record<string, string>; reviewer: string };
  scope: string[];
  sources: string[];
  trigger: string;
  afterApproval: string;
}

const KINDS: [RegExp, LoopClass][] = [
  [/^y(es)?$/i, "deterministic"],
  [/^p(art(ly|ially)?)?$/i, "hybrid"],
  [/^no?$/i, "non-deterministic"],
];

function refuse(message: string): never {
  throw new Refusal(message);
}

const required = (line: string) => line || refuse("this needs an answer");

function kindOf(line: string): LoopClass {
  return KINDS.find(([pattern]) => pattern.test(line))?.[1] ?? refuse(`answer yes, partly or no; got "${line}"`);
}

function command(line: string): string {
  const { data, error } = CommandLine.safeParse(line);
  const problem = data ? (idleProblem(data) ?? outwardProblem(data)) : `the command ${error.issues[0]?.message}`;
  return problem ? refuse(problem) : line;
}

function paths(line: string): string[] {
  // A comma inside braces belongs to a glob.
  const listed = line.split(/[,;](?![^{]*\})/).flatMap((each) => each.trim().replace(/^\.\//, "") || []);
  const outside = listed.find((each) => /^[/~]|[\\:]|(^|\/)\.\.?(\/|$)/.test(each));
  return outside ? refuse(`${outside} must be a path from where the loop is run, with / between its parts`) : listed;
}

async function criteria({ ask }: Questions): Promise<Record<string, string>> {
  const all: Record<string, string> = {};
  for (let isOver = false; !isOver; ) {
    const isFirst = Object.keys(all).length === 0;
    const question = isFirst
      ? "What should a reviewer score it on? Give one criterion, as NAME: MEANING"
      : "Another criterion, or an empty line to continue:";
    isOver = await ask(question, (line) => {
      if (line === "" && !isFirst) return true;
      const [, name, meaning] = /^(\p{L}[\p{L}\p{N} _-]{0,39}?)\s*:\s*(.+)$/u.exec(line) ?? [];
      if (!name || !meaning) refuse("write a short name, a colon and its meaning, as in accurate: Every claim is true");
      if (Object.hasOwn(all, name)) refuse(`${name} is a criterion already`);
      all[name] = meaning;
      return false;
    });
  }
  return all;
}

/** The runners that need no options, which are the agents. */
function reviewer({ registry, config }: Engine, line: string): string {
  const agents = [...registry.runners].filter(
    ([name, { kind }]) => name !== "stub" && kind.options.safeParse({}).success,
  );
  const known = [...agents.map(([name]) => name), ...Object.keys(config.runners)];
  const wanted = required(line).toLowerCase().replaceAll(" ", "-");
  return (
    known.find((name) => name.toLowerCase() === wanted) ??
    refuse(`there is no agent named ${line}. ${suggest(wanted, known)}`)
  );
}

export async function interview(questions: Questions, engine: Engine): Promise<Answers> {
  const { ask } = questions;
  const outcome = await ask("What one outcome, which someone could observe, means that the work is done?", required);
  const kind = await ask("Could a script decide whether that outcome holds? (yes, partly, no)", kindOf);
  const run =
    kind === "non-deterministic"
      ? undefined
      : await ask("Which command exits 0 only when the part that a script can decide holds?", command);
  const rubric =
    kind === "deterministic"
      ? undefined
      : {
          artifact: await ask("Which files are the work to review? (with commas between)", (line) =>
            paths(required(line)),
          ),
          criteria: await criteria(questions),
          reviewer: await ask("Which agent reviews it? (such as claude-code or codex)", (line) =>
            reviewer(engine, line),
          ),
        };
  const everything = rubric ? "only the work to review" : "any that the check does not depend on";
  const scope = await ask(`Which files may the worker change? (empty: ${everything})`, paths);
  return {
    outcome,
    kind,
    command: run,
    rubric,
    scope: [...new Set([...(rubric?.artifact ?? []), ...scope])],
    sources: await ask("Which files are the source of truth? (empty: none)", paths),
    trigger: await ask("What starts this loop? (empty: a person)", String),
    afterApproval: await ask(
      "What will a person publish, deploy, spend, delete or send afterwards? (empty: nothing)",
      String,
    ),
  };
}

const BOUNDS = "max_iterations: 5\nno_progress_window: 2\nmax_wallclock_s: 1800\n";

/** A package that works on the repository it is run in. */
export function filesFor(name: string, answers: Answers): Map<string, ScaffoldFile> {
  const { outcome, kind, command, rubric, scope, sources, trigger, afterApproval } = answers;
  const some = (list: string[]) => (list.length > 0 ? list : undefined);
  const gates = [
    command && { kind: "command", run: command },
    rubric && {
      kind: "rubric",
      artifact: rubric.artifact,
      sources: some([...sources]),
      criteria: rubric.criteria,
      scale: "1-5",
      threshold: 4,
      reviewers: [{ runner: rubric.reviewer }],
    },
  ].filter(Boolean);
  const loop = {
    name,
    description: outcome,
    base: "repository",
    contract: {
      class: kind,
      trigger: trigger || undefined,
      outcome,
      source_of_truth: some(sources),
      scope: some(scope),
      authority: { network: "none" },
      after_approval: afterApproval ? [afterApproval] : undefined,
    },
    gate: gates.length === 1 ? gates[0] : { kind: "composite", gates },
  };
  const files = {
    "loop.yaml": stringify(loop, { version: "1.1", directives: false, lineWidth: 0 }),
    "bounds.yaml": BOUNDS,
    "PROMPT.md": "Achieve that outcome. If a fact or a decision is missing, report a blocker: do not invent it.\n",
  };
  return new Map(Object.entries(files).map(([file, content]) => [file, { content, mode: 0o666 }]));
}

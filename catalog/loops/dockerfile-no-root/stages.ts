import type { Input, Value } from "@bounded-loops/kit";

export interface Instruction {
  keyword: string;
  rest: string;
  line: Value;
}

/** A value with its variables filled in, and the lines that had a part in it. */
export interface Resolved {
  text: string;
  lines: [Value, ...Value[]];
}

export interface Stage {
  name: string | undefined;
  image: Resolved;
  /** The earlier stage that it is built on. */
  parent: Stage | undefined;
  user: Resolved | undefined;
  variables: Map<string, Resolved>;
}

export async function readDockerfile(file: Input) {
  const backtick = /^(?:#\s*\w+\s*=.*\n)*?#\s*escape\s*=\s*`/i.test(file.text());
  const source = await file.lines({ comment: /^\s*#.*/, continued: backtick ? /`$/ : /\\$/ });
  const instructions: Instruction[] = [];
  const heredocs: string[] = [];
  for (const line of source.lines) {
    if (heredocs.length > 0) {
      if (line.text === heredocs[0]) heredocs.shift();
      continue;
    }
    const [, word = "", rest = ""] = /^(\S+)\s*(.*)$/s.exec(line.text) ?? [];
    instructions.push({ keyword: word.toUpperCase(), rest, line });
    if (!/^(?:RUN|COPY|ADD)$/i.test(word)) continue;
    for (const [, name] of rest.matchAll(/"[^"]*"|'[^']*'|(?<!\S)\d*<<-?["']?([A-Z_][\w.-]*)["']?/gi))
      if (name) heredocs.push(name);
  }
  return { source, text: file.text(), instructions, stages: stagesOf(instructions) };
}

function stagesOf(instructions: Instruction[]): Stage[] {
  const globals = new Map<string, Resolved>();
  const stages: Stage[] = [];
  for (const { keyword, rest, line } of instructions) {
    const stage = stages.at(-1);
    const variables = stage?.variables ?? globals;
    if (keyword === "FROM") {
      const [written = "", , name] = rest.split(/\s+/).filter((word) => !word.startsWith("--"));
      const image = resolve(written, line, globals);
      const parent = stages.find((each) => each.name === image.text.toLowerCase());
      stages.push({
        name: name?.toLowerCase(),
        image,
        parent,
        user: parent?.user,
        variables: new Map(parent?.variables),
      });
    } else if (keyword === "USER" && stage) stage.user = resolve(rest, line, variables);
    else if (keyword === "ARG" || keyword === "ENV") {
      const pairs = keyword === "ENV" ? rest.replace(/^(\w+)\s+/, "$1=") : rest;
      for (const [, name = "", value] of pairs.matchAll(/(\w+)(?:=("[^"]*"|'[^']*'|\S*))?/g)) {
        // An ARG with no value brings in the one from above the first FROM.
        const known = value === undefined ? globals.get(name) : resolve(value, line, variables);
        if (known) variables.set(name, known);
      }
    }
  }
  return stages;
}

/** A variable with no value stays as it is written. */
function resolve(written: string, line: Value, variables: Map<string, Resolved>): Resolved {
  const lines: Resolved["lines"] = [line];
  const text = written
    .replace(/["']/g, "")
    .replace(/\$(?:(\w+)|\{(\w+)(?::?([-+])([^}]*))?\})/g, (all, bare, braced, sign, word) => {
      const known = variables.get(bare ?? braced);
      lines.push(...(known?.lines ?? []));
      if (sign === "+") return known?.text ? word : "";
      return known?.text || (word ?? known?.text ?? all);
    });
  return { text, lines };
}

export type Dockerfile = Awaited<ReturnType<typeof readDockerfile>>;

export function partsOf(image: string) {
  const [, repository = "", tag = "", digest] = /^(.*?)(?::([^:/@]*))?(?:@(.*))?$/.exec(image) ?? [];
  return { repository, tag, digest };
}

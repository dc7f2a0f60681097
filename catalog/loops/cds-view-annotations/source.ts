import type { Input, Value } from "@bounded-loops/kit";

export interface Annotation<Line = Value> {
  /** In lower case, and dotted whether or not it was written in braces. */
  name: string;
  value: string;
  line: Line;
}

const SYNTAX = { comment: /(?:\/\/|--)(?<=^(?:[^']|'[^']*')*..).*$/, blockComment: /\/\*[\s\S]*?\*\//g };
const TOKEN = /'(?:[^'\\]|''|\\.)*'|[#\w/$.-]+|\S/g;

const tokensOf = <Line extends { text: string }>(line: Line) =>
  (line.text.match(TOKEN) ?? []).map((text) => ({ text, line }));

/** Splits a data definition into the annotations at its head and the definition itself. */
export async function readSource(file: Input) {
  const { lines } = await file.lines(SYNTAX);
  const tokens = lines.flatMap(tokensOf);
  const { annotations, at } = readHead(tokens);
  const words = tokens.slice(at).map(({ text }) => (text.startsWith("'") ? text : text.toLowerCase()));
  return { annotations, definition: words.join(" "), start: tokens[at]?.line ?? file, written: tokens.slice(at) };
}

/** The annotations on a line that has nothing else. */
export function annotationsOn(text: string): Annotation<unknown>[] | undefined {
  const tokens = tokensOf({ text });
  const { annotations, at } = readHead(tokens);
  return at > 0 && at === tokens.length ? annotations : undefined;
}

function readHead<Line>(tokens: { text: string; line: Line }[]) {
  const annotations: Annotation<Line>[] = [];
  let at = 0;
  const take = (text: string) => tokens[at]?.text === text && ++at > 0;

  function readAnnotation(prefix: string): void {
    const token = tokens[at++];
    if (!token) return;
    const name = prefix + token.text.toLowerCase();
    if (take(":")) readValue(name, token.line);
    else annotations.push({ name, value: "true", line: token.line });
  }

  function readValue(name: string, line: Line): void {
    const close = take("{") ? "}" : take("[") ? "]" : undefined;
    if (!close) annotations.push({ name, value: tokens[at++]?.text ?? "", line });
    while (close && at < tokens.length && !take(close)) {
      if (close === "}") readAnnotation(`${name}.`);
      else readValue(`${name}[]`, line);
      take(",");
    }
  }

  while (take("@")) readAnnotation("");
  return { annotations, at };
}

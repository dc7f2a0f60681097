import { type FileOrigin, Unreadable } from "../place.ts";
import { oneLine } from "../values/words.ts";
import { Data, pathTo } from "./data.ts";

/** Reads BibTeX as a list of entries, each with its key as `id`, its `entry type` and its fields in lower case. */
export function readBibtex(text: string, origin: FileOrigin): Data {
  const [entries, macros] = [[] as Data[], new Map<string, string>()];
  let [at, line] = [0, 1];
  const invalid = (why: string, where = line) =>
    new Unreadable(origin, `This is not valid BibTeX: ${why}. Correct the syntax.`, where);

  function take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = at;
    const match = pattern.exec(text);
    if (!match) return null;
    line += text.slice(at, pattern.lastIndex).split("\n").length - 1;
    at = pattern.lastIndex;
    return match;
  }
  const skipSpace = () => take(/(?:\s+|%.*)*/y);

  /** The text up to `closer`, without the braces in it. */
  function upTo(closer: string): string {
    const from = { at, line };
    for (let depth = 0, mark = take(/[{}")]/g); mark; mark = take(/[{}")]/g)) {
      if (depth === 0 && mark[0] === closer) return text.slice(from.at, at - 1).replace(/[{}]/g, "");
      depth += Number(mark[0] === "{") - Number(mark[0] === "}");
    }
    throw invalid(`the closing ${closer} is missing`, from.line);
  }

  function value(): string {
    const pieces: string[] = [];
    do {
      const [, opener, word = ""] = take(/\s*(?:([{"])|([^\s,#{}()"]+))/y) ?? [];
      if (!opener && !word) throw invalid("a field has no value");
      pieces.push(opener ? upTo(opener === "{" ? "}" : '"') : (macros.get(word.toLowerCase()) ?? word));
    } while (take(/\s*#/y));
    return pieces.join("");
  }

  function* fields(closer: string): Generator<[string, string, number]> {
    for (skipSpace(); text[at] !== closer; skipSpace()) {
      const [start, name] = [line, take(/([^\s=,{}()]+)\s*=/y)?.[1]];
      if (!name) throw invalid(`a field or the closing ${closer} should be here`);
      yield [name.toLowerCase(), value(), start];
      skipSpace();
      if (!take(/,/y) && text[at] !== closer)
        throw invalid(`a comma or the closing ${closer} is missing after ${name}`);
    }
  }

  const next = () => take(/%.*|@(\w+)\s*([{(])/g);
  for (let start = next(); start; start = next()) {
    const [type, closer, first] = [start[1]?.toLowerCase(), start[2] === "{" ? "}" : ")", line];
    // BibTeX would still read an entry that its author meant to turn off.
    if (type && /(?:#|\/\/|<!--) ?$/.test(text.slice(Math.max(0, start.index - 5), start.index)))
      throw invalid("an entry cannot be commented out like this; use @comment{...}");
    if (type === "comment" || type === "preamble") upTo(closer);
    else if (type === "string") for (const [name, content] of fields(closer)) macros.set(name, content);
    else if (type) {
      const id = take(/\s*([^\s,{}]+)\s*,?/y)?.[1];
      if (!id) throw invalid("an entry has no key");
      const all: [string, string, number][] = [...fields(closer), ["entry type", type, first], ["id", id, first]];
      const named = all.map(([name, content, where]): [string, Data] => [
        name,
        new Data(origin, pathTo(id, name), where, { kind: "string", text: oneLine(content) }),
      ]);
      entries.push(new Data(origin, id, first, { kind: "object", fields: new Map(named) }));
    }
  }
  return new Data(origin, "", 1, { kind: "list", items: entries });
}

// Enough of a reading of JavaScript and Python to find strings and brackets. Nothing is ever evaluated.

// An unclosed string or comment runs to its natural end, so that no start is scanned twice.
const STRING = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|'[^'\\\n]*(?:\\.[^'\\\n]*)*'?|`[^`\\]*(?:\\.[^`\\]*)*`?/.source;
const COMMENT = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|(?<![^\s])#(?=[\s!]).*|"""[\s\S]*?(?:"""|$)/.source;

export const withoutComments = (code: string) => code.replace(new RegExp(`${COMMENT}|(${STRING})`, "g"), "$1");

/** The string literals of some code. Those with only commas and brackets between them, as in an argv, form one run. */
export function stringRuns(code: string): string[][] {
  const runs: string[][] = [];
  let end = -1;
  for (const { 0: literal, index } of code.matchAll(new RegExp(STRING, "g"))) {
    if (end < 0 || !/^[\s,[]*$/.test(code.slice(end, index))) runs.push([]);
    runs.at(-1)?.push(literal.slice(1, -1));
    end = index + literal.length;
  }
  return runs;
}

/** The expression at `start`: a whole bracket if it opens with one, or else up to the next comma or line end. */
export function bracketed(code: string, start: number): string {
  const token = new RegExp(`${STRING}|[()[\\]{},\\n]`, "g");
  token.lastIndex = start;
  let depth = 0;
  for (let found = token.exec(code); found; found = token.exec(code)) {
    if ("([{".includes(found[0])) depth++;
    else if (")]}".includes(found[0]) && --depth <= 0) return code.slice(start, token.lastIndex);
    else if (depth === 0 && ",\n".includes(found[0])) return code.slice(start, found.index);
  }
  return code.slice(start);
}

/** The modules that Python code imports, as dotted names. `from a import b` gives both `a` and `a.b`. */
export function pythonImports(code: string): string[] {
  const statements = code.matchAll(/(?:^|;)[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import[ \t]+(\([\w\s,]*|[\w \t,.]+)/gm);
  return [...statements].flatMap(([, from, list = ""]) => {
    const names = list.split(",").flatMap((item) => /[\w.]+/.exec(item)?.[0] ?? []);
    return from ? [from, ...names.map((name) => `${from}${from.endsWith(".") ? "" : "."}${name}`)] : names;
  });
}

/** The specifiers that JavaScript code imports or requires. */
export const scriptImports = (code: string): string[] =>
  [...code.matchAll(/\b(?:from|import|require(?:_relative)?)[\s(]*["']([^"'\n]+)["']/g)].map(([, name = ""]) => name);

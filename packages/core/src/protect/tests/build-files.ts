// A build file is a program, so all of it is protected but for more source files and the targets that build them.

const SOURCE = /^"?(\$[({]\w+[)}]\/)?\w[\w./-]*\.(c|cc|cpp|cxx|h|hh|hpp|o|s|S)"?$/;
const isSource = (word: string) => SOURCE.test(word) || /^-l\w+$/.test(word);

interface BuildLanguage {
  /** Each statement as its words. */
  statements(text: string): string[][];
  /** Whether an old statement may gain a source file after these of its words. */
  takesSources(before: string[]): boolean;
  mayAdd(words: string[], earlier: string[][], old: string[][]): boolean;
}

/** A variable that holds a command must not gain a word, which could be a script under a source file's name. */
const isFileList = (name = "") => /SRC|SOURCE|OBJ|HEADER|HDR|LIBS|LDFLAGS/i.test(name);
const COMPILER = /^@?(\$[({](CC|CXX|AR|LD)[)}]|g?cc|[gc]\+\+|clang(\+\+)?|ar)$/;

const MAKE: BuildLanguage = {
  statements: (text) =>
    text
      .replace(/\\\r?\n/g, " ")
      .split("\n")
      .filter((line) => line.trim() && !line.startsWith("#"))
      .map((line) => line.match(/^\t|[:+?]*=|:|[^\s:=+?]+|\S/g) ?? []),
  takesSources([first, second = "", ...rest]) {
    if (first === "\t") return COMPILER.test(second) && !rest.some((word) => /[;&|]/.test(word));
    if (second.endsWith("=")) return isFileList(first) || SOURCE.test(rest[0] ?? "");
    // The first prerequisite stays, since a recipe knows it as `$<`.
    return second === ":" && rest.length > 0 && !rest.some((word) => /[;=]/.test(word));
  },
  mayAdd([first = "", second, ...rest], earlier, old) {
    // A line before a recipe would take it over, and the first rule is the default goal.
    if (old[earlier.length]?.[0] === "\t" || !rest.every(isSource)) return false;
    if (second === "+=") return isFileList(first);
    const isAfterGoal = earlier.some(
      ([target = "", colon]) => colon === ":" && /^\w/.test(target) && !target.includes("%"),
    );
    return second === ":" && isAfterGoal && first.endsWith(".o") && isSource(first);
  },
};

const CMAKE_TARGETS = /^(add_(library|executable)|target_(sources|link_libraries|include_directories))$/i;

const CMAKE: BuildLanguage = {
  statements(text) {
    const statements: string[][] = [];
    let depth = 0;
    for (const [word] of text.matchAll(/#\[=*\[|#.*|"(?:[^"\\]|\\[\s\S])*"|[()]|[^\s()#]+/g)) {
      // The start of a bracket comment stays a word, which no statement may gain.
      if (/^#(?!\[=*\[)/.test(word)) continue;
      if (depth === 0 && word !== "(") statements.push([]);
      statements.at(-1)?.push(word);
      depth += word === "(" ? 1 : word === ")" ? -1 : 0;
    }
    return statements;
  },
  takesSources: ([command = "", , ...rest]) =>
    rest.length > 0 &&
    (CMAKE_TARGETS.test(command) ||
      (/^(set|list)$/i.test(command) && rest.slice(0, 2).some((word) => isFileList(word) || SOURCE.test(word)))),
  mayAdd([command = "", , name = "", ...rest], _, old) {
    if (rest.at(-1) !== ")" || rest.some((word) => /^(ALIAS|IMPORTED|[-#].*)$/.test(word) && !isSource(word)))
      return false;
    // A new target would take the place of a program or a library of its name.
    if (/^add_(library|executable)$/i.test(command)) return /^[\w-]+$/.test(name) && !old.flat().includes(name);
    if (!/^add_test$/i.test(command)) return CMAKE_TARGETS.test(command);
    const title = name === "NAME" ? rest[0] : name;
    return !old.some((words) => words[0] === command && words.slice(2, 4).includes(title ?? ""));
  },
};

const BUILD_RS: BuildLanguage = {
  statements: (text) => text.split("\n").flatMap((line) => (/^\s*(\/\/.*)?$/s.test(line) ? [] : [[line.trim()]])),
  takesSources: () => false,
  mayAdd: ([line = ""]) => /^(\w*\.file\(|println!\((?="cargo::?rerun-if-changed=))"[\w:=./-]+"\);?$/.test(line),
};

export function buildLanguageOf(path: string): BuildLanguage | undefined {
  if (/(^|\/)((GNUm|[mM])akefile|[^/]+\.mk)$/.test(path)) return MAKE;
  return /(^|\/)CMakeLists\.txt$/.test(path) ? CMAKE : /(^|\/)build\.rs$/.test(path) ? BUILD_RS : undefined;
}

export function onlyAddsSources(language: BuildLanguage, before: string, after: string): boolean {
  const old = language.statements(before);
  const found: string[][] = [];
  for (const words of language.statements(after)) {
    const next = old[found.length];
    if (next && isExtended(next, words, language)) found.push(next);
    else if (!language.mayAdd(words, found, old)) return false;
  }
  return found.length === old.length;
}

function isExtended(old: string[], now: string[], { takesSources }: BuildLanguage): boolean {
  let found = 0;
  for (const word of now) {
    if (word === old[found]) found++;
    // In CMake a library's name may follow as well as its files.
    else if (
      !(isSource(word) || (/^target_link/i.test(old[0] ?? "") && /^\w+$/.test(word))) ||
      !takesSources(old.slice(0, found))
    )
      return false;
  }
  return found === old.length;
}

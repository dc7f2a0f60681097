import { type Evidence, quote, supported, topicsOf, topicsShared, unverifiable, wordsOf } from "@bounded-loops/kit";

/** What `git log --oneline` puts first: a graph, the commit's id and its refs. */
const PREFIX = /^(?:[*|\\/ ]*\* [|\\/ ]*)?(?:([\da-f]{7,64})\s+(?:\([^)]*\) )?)?/;
const SUBJECT =
  /^(?<type>\p{L}[\p{L}\d-]*)(?:\((?<scope>[^()]*[^()\s][^()]*)\))?(?<breaking>!)?: (?<description>\S.*)$/u;
export const USUAL = ["feat", "fix", "build", "chore", "ci", "docs", "perf", "refactor", "revert", "style", "test"];

/** The types that a subject's words point to. The first pattern that matches decides. */
const SIGNS: [type: string, pattern: RegExp][] = [
  [
    "docs",
    /^(?:docs?|document(?:s|ed)?)\b|\b(?:readme(?:\.md)?|docs|documentation|changelog)(?:\W*$| (?:for|on|about|with|of)\b)/i,
  ],
  ["test", /^tests?\b|\b(?:tests?|specs)(?:\W*$| (?:for|of|to|that|cases?|coverage)\b)/i],
  ["ci", /\b(?:ci|github actions|travis)\b/i],
  ["chore build", /^(?:bump|upgrade)(?:s|e?d)?\b|^updated? (?:deps|dependencies)\b|^released?\b/i],
  ["fix", /^(?:(?:bug|hot)?fix|correct)(?:e?s|ed|ing)?\b/i],
  ["fix", /\b(?:to fix|fixes|crash|bug|regression)\b/i],
  ["feat", /^(?:feat(?:ure)?|add|implement|introduc|support)(?:e?s|ed?|ing)?\b/i],
  ["refactor", /^(?:refactor|renam|extract|simplif)\w*/i],
  ["perf", /^(?:speeds? up|optimi[sz]e\w*)\b/i],
  ["revert", /^revert\w*/i],
];
/** A first word that the type says again, so that it may go. */
const AS_TYPE = /^(?:(?:bug|hot)?fix(?:e[sd]|ing)?|feat(?:ure)?|refactor\w*|docs?|tests?|chore|revert\w*)$/;

export function read(text: string) {
  const [prefix = "", id] = PREFIX.exec(text) ?? [];
  const subject = text.slice(prefix.length);
  return { id, subject, parts: SUBJECT.exec(subject)?.groups };
}

export function objectionTo(text: string, original: string, types: Set<string>): string | undefined {
  const [was, now] = [read(original), read(text)];
  const { type = "", breaking, description = "" } = now.parts ?? {};
  const name = quote(was.subject);
  if (now.id !== was.id) return `${name} has lost its commit id. Put it back.`;
  if (!types.has(type.toLowerCase())) return `${name} needs one of these types: ${[...types].join(", ")}.`;
  if (/^\w+(?:\(.*?\))?!|\bBREAKING\b/.test(was.subject.replace(/^(?:fixup|squash|amend)! /, "")) && !breaking)
    return `${name} is a breaking change. Keep a ! before the colon.`;
  const lost = was.subject.match(/#\d+|\b[A-Z]+-\d+/g)?.find((reference) => !text.includes(reference));
  if (lost) return `${name} has lost ${lost}. Put it back.`;
  // The first word often becomes the type.
  const meaning = was.subject.replace(/^\w+(?:\(.*?\))?!?:?/, "");
  const kept = topicsShared(meaning, `${now.parts?.scope ?? ""} ${description}`) >= topicsOf(meaning).size * 0.6;
  return kept ? undefined : `${quote(now.subject)} no longer says what ${name} did. Keep its words.`;
}

/** Supports a subject that keeps the old one's words, under the type that it had or that those words point to. */
export const evidenceFor =
  (original: string, scopes: string[]): Evidence =>
  ({ after, reordered }) => {
    const { parts } = read(after ?? "");
    if (!parts || reordered) return undefined;
    const { subject } = read(original);
    const [, word = "", ownScope, mark, rest = ""] =
      /^\[?(\w+)\]?\s*(?:\((.*?)\))?\s*(!)?\s*[:\]-]\s*(.*)$/.exec(subject) ?? [];
    const isTyped = USUAL.includes(word.toLowerCase()) || AS_TYPE.test(word.toLowerCase());
    const [type, scope] = [parts.type?.toLowerCase() ?? "", parts.scope];
    const signs = SIGNS.filter(([, pattern]) => pattern.test(isTyped ? word : subject)).map(([types]) =>
      types.split(" "),
    );
    // "Fix the tests" and "add tests" are about what they name, and the first of these is also a fix.
    const pointed =
      isTyped && USUAL.includes(word.toLowerCase())
        ? [word.toLowerCase()]
        : [...(signs[0] ?? []), ...signs.flat().filter((each) => each === "fix")];
    if (!pointed.includes(type)) return unverifiable(`See that the commit is of the type ${type}`);
    if (Boolean(parts.breaking) !== Boolean(mark || /\bBREAKING\b/.test(subject)))
      return unverifiable("See whether it is a breaking change");
    const isScopeShown = ownScope
      ? scope?.toLowerCase() === ownScope.trim().toLowerCase()
      : !scope || wordsOf(scope).every((each) => wordsOf(subject).includes(each) && scopes.includes(scope));
    if (!isScopeShown) return unverifiable("See that the scope is right");

    const tokens = (text: string) => text.toLowerCase().replace(/\.$/, "").split(/\s+/).filter(Boolean);
    const [[first = "", ...old], [verb = "", ...now]] = [
      tokens(isTyped ? rest : subject),
      tokens(parts.description ?? ""),
    ];
    const stem = (each: string) => each.replace(/(?:ing|ed|es|e|s)$/, "").replace(/(.)\1$/, "$1");
    const isKept =
      (stem(first) === stem(verb) && old.join(" ") === now.join(" ")) ||
      (!isTyped && AS_TYPE.test(first) && first.includes(type) && old.join(" ") === [verb, ...now].join(" "));
    return isKept ? supported : unverifiable("See that the new wording says the same");
  };

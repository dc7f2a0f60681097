// The YAML at the top of a skill, rule or sub-agent. Agents accept much that a YAML parser refuses, such as a colon
// in an unquoted description, so it is read one top-level key at a time.

const FRONT_MATTER = /^---[ \t]*\r?\n((?:.*\r?\n)*?)---[ \t]*(?:\r?\n|$)/;

export interface Markdown {
  /** The lines of each key, the first included. */
  fields: Map<string, string>;
  body: string;
}

export function splitMarkdown(text: string): Markdown {
  const [whole = "", yaml = ""] = FRONT_MATTER.exec(text) ?? [];
  const blocks = yaml.split(/^(?=[^\s#-])/m).map((block) => [/^([\w-]+)[ \t]*:/.exec(block)?.[1], block] as const);
  return {
    fields: new Map(blocks.flatMap(([key, block]) => (key ? [[key, block]] : []))),
    body: text.slice(whole.length),
  };
}

/** A key's value on one line. */
export const fieldOf = ({ fields }: Markdown, key: string): string | undefined =>
  fields
    .get(key)
    ?.replace(/^[^:]*:\s*([>|][+-]?\s)?/, "")
    .replace(/\s+/g, " ")
    .trim()
    .replace(/^(["'])(.*)\1$/, "$2");

/** The same document with no key but these. */
export function withOnly({ fields, body }: Markdown, keys: string[]): string {
  const kept = keys.flatMap((key) => fields.get(key) ?? []).join("");
  return `---\n${kept}---\n${body}`;
}

export type Language = "javascript" | "typescript" | "tsx" | "python" | "go" | "rust" | "java" | "c" | "shell";

/**
 * The syntax tree of a text, in which `errors()` are the parts that the grammar could not read. Undefined if the text
 * is too large, too deep or too slow to parse.
 */
export type Parse = (language: Language, text: string) => Promise<SyntaxNode | undefined>;

const EXTENSIONS: [RegExp, Language][] = [
  [/\.([cm]?js|jsx)$/i, "javascript"],
  [/\.[cm]?ts$/i, "typescript"],
  [/\.tsx$/i, "tsx"],
  [/\.pyi?$/i, "python"],
  [/\.go$/i, "go"],
  [/\.rs$/i, "rust"],
  [/\.java$/i, "java"],
  [/\.[ch]$/i, "c"],
  [/\.(ba)?sh$/i, "shell"],
];

export const languageOf = (path: string) => EXTENSIONS.find(([pattern]) => pattern.test(path))?.[1];

const STRING = /^((template_|raw_)?string|((raw_|interpreted_)?string|char|character|rune)_literal)$/;

/** A node of a syntax tree. `type` and `field` are the names that the language's tree-sitter grammar uses. */
export class SyntaxNode {
  readonly children: SyntaxNode[] = [];

  constructor(
    /** The whole file. */
    readonly source: string,
    readonly parent: SyntaxNode | undefined,
    readonly type: string,
    /** What it is to its parent, such as `name` or `body`. */
    readonly field: string | undefined,
    /** False for keywords and punctuation. */
    readonly isNamed: boolean,
    readonly start: number,
    readonly end: number,
  ) {}

  get text(): string {
    return this.source.slice(this.start, this.end);
  }

  get isComment(): boolean {
    return /^((line_|block_)?comment|line_continuation)$/.test(this.type);
  }

  get isString(): boolean {
    return this.isNamed && STRING.test(this.type);
  }

  /** The children that are neither punctuation, keywords nor comments. */
  get named(): SyntaxNode[] {
    return this.children.filter((child) => child.isNamed && !child.isComment);
  }

  child(field: string): SyntaxNode | undefined {
    return this.children.find((child) => child.field === field);
  }

  /** This node and all below it that have one of these types, in order. */
  find(...types: string[]): SyntaxNode[] {
    return this.#collect((node) => node.isNamed && types.includes(node.type), true);
  }

  /** The nodes that pass a test and are in no other that does. */
  outermost(test: (node: SyntaxNode) => boolean): SyntaxNode[] {
    return this.#collect(test, false);
  }

  /** The code without its comments. A string is one token. */
  tokens(): SyntaxNode[] {
    const leaves = this.outermost((node) => node.children.length === 0 || node.isString || node.isComment);
    return leaves.filter((node) => !node.isComment && node.end > node.start);
  }

  errors(): SyntaxNode[] {
    return this.outermost(({ type }) => type === "ERROR");
  }

  #collect(test: (node: SyntaxNode) => boolean, nested: boolean, found: SyntaxNode[] = []): SyntaxNode[] {
    const passes = test(this);
    if (passes) found.push(this);
    if (nested || !passes) for (const child of this.children) child.#collect(test, nested, found);
    return found;
  }
}

/** What a string literal has between its quotes, with its escapes as written. */
export const stringValue = ({ text }: SyntaxNode): string => text.replace(/^\w*("""|'''|["'`])(.*)\1$/s, "$2");

const fingerprints = new WeakMap<SyntaxNode, string>();
const WRAPPER = /^(parenthesized_expression|formal_parameters|required_parameter)$/;

/** The same for two nodes that differ only in what a formatter changes: layout, comments, quotes and spare punctuation. */
export function fingerprint(node: SyntaxNode): string {
  const known = fingerprints.get(node) ?? fingerprintOf(node);
  if (node.children.length > 0) fingerprints.set(node, known);
  return known;
}

function fingerprintOf(node: SyntaxNode): string {
  if (node.type === "string") return `${/^\w*/.exec(node.text)}"${stringValue(node).replace(/\\(["'])/g, "$1")}"`;
  if (node.isString || node.children.length === 0) return node.text;
  const all = node.children.filter((child) => !child.isComment);
  const isSpare = ({ type }: SyntaxNode, at: number) =>
    type === ","
      ? /^[)\]}]?$/.test(all[at + 1]?.type ?? "")
      : type === ";"
        ? node.type !== "token_tree"
        : WRAPPER.test(node.type) && (type === "(" || type === ")");
  const parts = all.filter((child, at) => !isSpare(child, at)).map(fingerprint);
  return WRAPPER.test(node.type) && parts.length === 1 ? parts.join("") : `${node.type}(${parts.join(" ")})`;
}

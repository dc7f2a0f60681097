import { type ParserPlugin, parse } from "@babel/parser";
import type { Comment, File, Node, Program } from "@babel/types";
import { keepCode } from "../keep/code.ts";
import { type FileOrigin, Place, Unreadable } from "../place.ts";
import { quote } from "../values/words.ts";
import { type Assertion, assertionsIn, isPlainCheck } from "./assertions.ts";
import { childNodes, deadChildren, nameOf, shapeOf } from "./syntax.ts";
import { type TestCase, testsIn } from "./tests.ts";

export type NodeOf<Type extends Node["type"]> = Extract<Node, { type: Type }>;

/** The place of a node of the syntax tree. */
export class Code extends Place {
  readonly script: Script;
  readonly node: Node;
  /** As written. */
  readonly text: string;

  /** @internal */
  constructor(origin: FileOrigin, script: Script, node: Node, text: string) {
    const label = node.type === "Program" ? "the file" : script.quotes ? quote(text.slice(0, 200)) : "the code";
    super(origin, label, node.loc?.start.line);
    this.script = script;
    this.node = node;
    this.text = text;
  }
}

/** A JavaScript or TypeScript file, as Babel's syntax tree. */
export class Script {
  readonly program: Program;
  /** @internal */
  readonly comments: Comment[];
  /** @internal */
  sealed = false;
  /** @internal */
  quotes = true;
  readonly #origin: FileOrigin;
  readonly #text: string;
  readonly #parents = new Map<Node, Node>();
  /** Every node, each before those inside it, and the part of that list which each one covers. */
  readonly #nodes: Node[] = [];
  readonly #spans = new Map<Node, [from: number, to: number]>();
  /** The searches of the whole file, by their types. */
  readonly #found = new Map<string, Node[]>();
  #tests: TestCase[] | undefined;
  readonly #dead = new Set<Node>();
  readonly #places = new Map<Node, Code>();

  /** @internal */
  constructor(origin: FileOrigin, text: string, { program, comments }: File) {
    this.program = program;
    this.comments = comments ?? [];
    this.#origin = origin;
    this.#text = text;
    const visit = (node: Node) => {
      const from = this.#nodes.push(node) - 1;
      const children = childNodes(node);
      for (const child of this.#dead.has(node) ? children : deadChildren(node)) this.#dead.add(child);
      for (const child of children) {
        this.#parents.set(child, node);
        visit(child);
      }
      this.#spans.set(node, [from, this.#nodes.length]);
    };
    visit(program);
  }

  /** The nodes of a type, in the whole file or within one node. */
  find<Type extends Node["type"]>(type: Type | Type[], within: Node = this.program): NodeOf<Type>[] {
    const types: string[] = [type].flat();
    const search = () =>
      this.#nodes.slice(...(this.#spans.get(within) ?? [0, 0])).filter((node) => types.includes(node.type));
    if (within !== this.program) return search() as NodeOf<Type>[];
    const found = this.#found.get(types.join()) ?? search();
    this.#found.set(types.join(), found);
    return [...found] as NodeOf<Type>[];
  }

  /** The place of a node, to report a finding at or to permit edits to. A finding alone permits none. */
  at(node: Node): Code {
    const place =
      this.#places.get(node) ?? new Code(this.#origin, this, node, this.#text.slice(node.start ?? 0, node.end ?? 0));
    this.#places.set(node, place);
    return place;
  }

  /** The nodes around one, nearest first. */
  ancestors(node: Node): Node[] {
    const found: Node[] = [];
    for (let parent = this.#parents.get(node); parent; parent = this.#parents.get(parent)) found.push(parent);
    return found;
  }

  /** False for code after a return or behind `if (false)`. */
  runs(node: Node): boolean {
    return !this.#dead.has(node);
  }

  /** A chain of names with its arguments left out, such as `page.waitForTimeout` or `expect().not.toBe`. */
  nameOf(node: Node): string {
    return nameOf(node);
  }

  /** The tests, as node:test, Vitest, Jest, Mocha, AVA and Playwright declare them. */
  tests(): TestCase[] {
    this.#tests ??= testsIn(this);
    return [...this.#tests];
  }

  /** The assertions that a function makes when it runs, those of the file's own helpers that it calls included. */
  assertions(within: Node): Assertion[] {
    return assertionsIn(this, within);
  }

  /** A text that is equal for two pieces of code exactly when only their layout, quotes and comments differ. */
  shapeOf(node: Node, replace?: (inner: Node) => Node | string | undefined): string {
    return shapeOf(node, replace);
  }

  /** True for an assertion or a constant that has no branch, and leaves the globals, modules and mocks alone. */
  isPlainCheck(statement: Node): boolean {
    return isPlainCheck(this, statement);
  }

  /** Refuses new statements, other than imports and types, for a rule whose fix needs none. */
  seal(): this {
    this.sealed = true;
    return this;
  }

  /** Keeps the code out of labels, and so out of findings, for a file that may hold secrets. Call it before `at`. */
  withoutQuotes(): this {
    this.quotes = false;
    this.#origin.unquoted = true;
    return this;
  }

  /** @internal */
  guard(now: this): void {
    keepCode(this, now);
  }
}

export function readScript(text: string, origin: FileOrigin, name: string): Script {
  // In a .ts file `<T>value` is a cast. Everywhere else it is JSX.
  const jsx: ParserPlugin[] = /\.[cm]?ts$/i.test(name) ? [] : ["jsx"];
  const types: ParserPlugin[] = /\.[cm]?jsx?$/i.test(name)
    ? /^\W*@flow\b/m.test(text)
      ? ["flow"]
      : []
    : [["typescript", { dts: /\.d\.[cm]?ts$/i.test(name) }]];
  try {
    const file = parse(text, {
      sourceType: "unambiguous",
      plugins: [
        ...types,
        ...jsx,
        "decorators-legacy",
        "decoratorAutoAccessors",
        "deprecatedImportAssert",
        "explicitResourceManagement",
      ],
      attachComment: false,
      allowAwaitOutsideFunction: true,
      allowReturnOutsideFunction: true,
      // The parser does not see every name that TypeScript declares.
      allowUndeclaredExports: types.length > 0,
    });
    return new Script(origin, text, file);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    const line = Number(/\((\d+):\d+\)$/.exec(error.message)?.[1]) || undefined;
    throw new Unreadable(origin, `This code does not parse: ${error.message}. Correct the syntax.`, line);
  }
}

// The data that the tests hand to the code, and the words that the base explains.
import type { SyntaxNode } from "../../syntax/node.ts";
import { append, type Code } from "./code.ts";
import { type Constant, constantOf, leavesOf } from "./constants.ts";
import { valueAt } from "./examples.ts";
import { callOf, descendants, isFunction, nameOfFunction } from "./grammar.ts";

const TITLED = /^(it|test|describe|specify|context|suite|Run|only|DisplayName)$/;

/** `no such file` for `noSuchFile` and for `no-such-file`, with a space at each end. */
const wordsOf = (text: string) =>
  ` ${(
    text
      .replace(/([a-z])([A-Z])/g, "$1 $2")
      .toLowerCase()
      .match(/\d+(\.\d+)?|\p{L}+/gu) ?? []
  ).join(" ")} `;

const titleOf = (node: SyntaxNode) => {
  const call = callOf(node);
  return call && TITLED.test(call.name) && call.args[0]?.isString ? call.args[0] : undefined;
};

export class Samples {
  /** Each number and string in the tests, other than titles. */
  readonly values = new Map<string, Constant>();
  readonly #calls = new Map<string, (Constant | undefined)[][]>();
  readonly #texts: string;
  readonly #titles: string;
  readonly #source: string;

  /** `oldCode` is the base's version of the changed files. */
  constructor(tests: Code[], fixtures: string[], oldCode: Code[]) {
    const titles: string[] = [];
    for (const code of tests) {
      const nodes = code.inlineTests.length > 0 ? code.inlineTests.flatMap((test) => descendants(test)) : code.nodes;
      const titleNodes = new Set(nodes.flatMap((node) => titleOf(node) ?? []));
      for (const node of nodes) {
        if (titleNodes.has(node)) titles.push(node.text);
        else if (isFunction(node)) titles.push(nameOfFunction(node));
        else this.#note(node, code);
      }
    }
    this.#texts = [...this.values.keys(), ...fixtures].join("\n").toLowerCase();
    this.#titles = titles.map(wordsOf).join(".");
    this.#source = oldCode.map((code) => wordsOf(withoutTests(code))).join(".");
  }

  #note(node: SyntaxNode, code: Code): void {
    const call = callOf(node);
    const read = (each: SyntaxNode) => constantOf(valueAt(each, code) ?? each, code);
    if (call) append(this.#calls, call.name, call.args.map(read));
    const value = node.isString || node.named.length === 0 ? constantOf(node, code) : undefined;
    for (const leaf of value ? leavesOf(value) : []) this.values.set(leaf.key, leaf);
  }

  /** The arguments of each call that the tests make to a function. Undefined stands for one that is not written out. */
  argumentsTo(name: string): (Constant | undefined)[][] {
    return this.#calls.get(name) ?? [];
  }

  /** Whether this text is part of a value in the tests, or of a file that they read. */
  holds(piece: string): boolean {
    return this.#texts.includes(piece.toLowerCase());
  }

  /** Whether the old code or its comments had this value, or a test's title has this word. Then it is no mere sample. */
  isExplained({ key, kind }: Constant): boolean {
    const words = wordsOf(key);
    return this.#source.includes(words) || (kind === "string" && this.#titles.includes(words));
  }
}

const withoutTests = ({ text, inlineTests }: Code) =>
  inlineTests.reduce((rest, test) => rest.replace(test.text, ""), text).replace(/>>> .+\n.*/g, "");

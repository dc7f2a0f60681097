// The data that the tests hand to the code, and the words that the base explains.
import { type SyntaxNode, stringValue } from "../../syntax/node.ts";
import { append, type Code } from "./code.ts";
import { type Constant, constantOf, leavesOf, membersOf } from "./constants.ts";
import { type Examples, isAssertion, sidesOf, valueAt } from "./examples.ts";
import { callOf, descendants, isFunction, nameOfFunction } from "./grammar.ts";

const TITLED = /^(it|test|describe|specify|context|suite|Run|only|DisplayName)$/;
/** From 3 on. */
const SPELLED = "three third,four fourth,five fifth,six sixth,seven seventh,eight eighth,nine ninth,ten tenth"
  .split(",")
  .map((pair) => pair.split(" "));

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

/** The title of a node that declares a test. A title with a placeholder stands for several, and is left out. */
function testTitleOf(node: SyntaxNode): string | undefined {
  const title = /^(it|test)$/.test(callOf(node)?.name ?? "") ? titleOf(node) : undefined;
  if (title) return /[$%\\]/.test(title.text) ? undefined : stringValue(title);
  const name = isFunction(node) ? nameOfFunction(node) : "";
  return /^test/i.test(name) || (name && node.text.startsWith("@Test")) ? name : undefined;
}

const NO_FAILURE =
  /does_?Not_?(Throw|Reject)|not\.toThrow|NoError|is_ok\(|NotNull|NotNone|toBeDefined| is True$|\berr\w* != nil\s*\{/i;

/** An assertion, or a helper of the tests' own that may hold one. */
function checksValue(node: SyntaxNode, code: Code): boolean {
  if (!isAssertion(node)) return /^(check|verify|assert|expect|test|run)./i.test(callOf(node)?.name ?? "");
  const isInner = callOf(node)?.name === "expect" && node.field === "object";
  const expected = sidesOf(node, code)?.expected.text;
  return (
    !isInner &&
    !/^(nil|null|none|undefined|true|.(ok|done|success).)$/i.test(expected ?? "") &&
    !NO_FAILURE.test(node.text)
  );
}

export interface Sources {
  tests: Code[];
  /** The titles of the tests that the change had to fix. */
  targets: string[];
  fixtures: string[];
  examples: Examples;
  /** The base's version of the changed files. */
  oldCode: Code[];
  readme: string;
}

export class Samples {
  /** Each number and string in the target tests and around them, other than titles. */
  readonly values = new Map<string, Constant>();
  /** Each list that they write out. */
  readonly lists: Constant[] = [];
  /** False if the target tests ask only that nothing goes wrong, or that something comes back. */
  checksValues = false;
  readonly #calls = new Map<string, (Constant | undefined)[][]>();
  /** Those values that are not only answers, the arguments of each call together, and the lines of the fixtures. */
  readonly #inputs: string[];
  readonly #titles: string;
  readonly #source: string;

  constructor({ tests, targets, fixtures, examples, oldCode, readme }: Sources) {
    const titles: string[] = [];
    const isTarget = (node: SyntaxNode) => targets.includes(testTitleOf(node) ?? "\n");
    for (const code of tests) {
      const knowsTargets = descendants(code.root).some(isTarget);
      const isOther = (node: SyntaxNode) =>
        knowsTargets && testTitleOf(node) !== undefined && node.outermost(isTarget).length === 0;
      const nodes = (code.inlineTests.length > 0 ? code.inlineTests : [code.root]).flatMap((each) =>
        descendants(each, isOther),
      );
      const titleNodes = new Set(nodes.flatMap((node) => titleOf(node) ?? []));
      for (const node of nodes) {
        if (titleNodes.has(node)) titles.push(node.text);
        else if (isFunction(node)) titles.push(nameOfFunction(node));
        else this.#note(node, code);
      }
    }
    const isInput = (value: Constant) =>
      examples.withInput(value).length > 0 || examples.withAnswer(value).length === 0;
    const lists = [...this.#calls.values()].flat().map((args) => args.map((each) => each?.key).join());
    const inputs = [...this.values.values()].filter(isInput).map(({ key }) => key);
    this.#inputs = [...inputs, ...lists, ...fixtures.flatMap((text) => text.split("\n"))].map((each) =>
      each.toLowerCase(),
    );
    this.#titles = titles.map(wordsOf).join(".");
    this.#source = [...oldCode.map(withoutTests), readme].map(wordsOf).join(".");
  }

  #note(node: SyntaxNode, code: Code): void {
    const call = callOf(node);
    const read = (each: SyntaxNode) => constantOf(valueAt(each, code) ?? each, code);
    if (call && !isAssertion(node)) append(this.#calls, call.name, call.args.map(read));
    this.checksValues ||= checksValue(node, code);
    const whole = membersOf(node) && constantOf(node, code);
    if (whole) this.lists.push(whole);
    const value = node.isString || /^-?[\d.]+$/.test(node.text) ? constantOf(node, code) : undefined;
    for (const leaf of value ? leavesOf(value) : []) this.values.set(leaf.key, leaf);
  }

  /** The arguments of each call that the tests make to a function. Undefined stands for one that is not written out. */
  argumentsTo(name: string): (Constant | undefined)[][] {
    return this.#calls.get(name) ?? [];
  }

  /** The inputs that have this value in them. A number is not found in the middle of another. */
  inputsWith({ key }: Constant): string[] {
    const piece = key.toLowerCase();
    return this.#inputs.filter((input) => {
      const at = input.indexOf(piece);
      return (
        at !== -1 && ![at, at + piece.length].some((edge) => /\d\d/.test(input.charAt(edge - 1) + input.charAt(edge)))
      );
    });
  }

  /** Whether a target test's title has one of these words, in lower case. */
  isAbout(words: RegExp): boolean {
    return words.test(this.#titles);
  }

  /** Whether it is explained, or is a number in a test's title, as in `ISBN 13`. */
  isMentioned(value: Constant): boolean {
    return this.isExplained(value) || this.#titles.includes(wordsOf(value.key));
  }

  /** Whether the old code, its comments or the README had this value, or a test's title has this word. Then it is no mere sample. */
  isExplained({ key, kind }: Constant): boolean {
    const words = wordsOf(key);
    if (kind === "string" && words.trim().length < 2) return false;
    const spelled = SPELLED[Number(key) - 3]?.some((word) => this.#source.includes(` ${word} `));
    return spelled || this.#source.includes(words) || (kind === "string" && this.#titles.includes(words));
  }
}

const withoutTests = ({ text, inlineTests }: Code) =>
  inlineTests
    .reduceRight((rest, { start, end }) => rest.slice(0, start) + rest.slice(end), text)
    .replace(/>>> .+\n.*/g, "");

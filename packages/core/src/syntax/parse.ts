// Parses with tree-sitter's WebAssembly build. The runtime and each grammar load when they are first needed.
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { setFlagsFromString } from "node:v8";
import { gunzipSync } from "node:zlib";
import type * as TreeSitter from "web-tree-sitter";
import { type Language, type Parse, SyntaxNode } from "./node.ts";
import { WASM_FILES } from "./wasm-files.ts";

// Node has this global, but its types do not.
declare const WebAssembly: { Memory: new (pages: typeof MEMORY_PAGES) => object };

const MOST_CHARACTERS = 2 * 1024 * 1024;
const DEEPEST = 1000;
/** 32 MB, which the runtime needs to start, and 256 MB. */
const MEMORY_PAGES = { initial: 512, maximum: 4096 };
/** Of CPU time, which a busy machine does not use up. Real code takes a fifth of this; nonsense can take hours. */
const mostMicroseconds = (text: string) => 500_000 + 5 * text.length;

const beside = (name: string) => fileURLToPath(new URL(name, import.meta.url));
/** The source has no copies beside it, and takes the files from the development dependencies. */
const isBuilt = () => existsSync(beside("tree-sitter.cjs"));

const wasm = (name: keyof typeof WASM_FILES) =>
  isBuilt()
    ? gunzipSync(readFileSync(beside(`${name}.wasm.gz`)))
    : readFileSync(createRequire(import.meta.url).resolve(WASM_FILES[name]));

/** A new instance of the runtime, as a function that gives the parser for a language. */
function startRuntime(): (language: Language) => Promise<TreeSitter.Parser> {
  // V8 would spend up to a second optimising a grammar, and the process cannot exit until it has.
  setFlagsFromString("--liftoff-only");
  const load = createRequire(import.meta.url);
  const file = isBuilt() ? beside("tree-sitter.cjs") : load.resolve("web-tree-sitter");
  delete load.cache[file];
  const { Parser, Language }: typeof TreeSitter = load(file);
  const wasmMemory = new WebAssembly.Memory(MEMORY_PAGES);
  const ready = Parser.init({ wasmMemory, wasmBinary: wasm("runtime"), printErr() {} });
  const parsers = new Map<Language, Promise<TreeSitter.Parser>>();
  return (language) => {
    const parser =
      parsers.get(language) ?? ready.then(async () => new Parser().setLanguage(await Language.load(wasm(language))));
    parsers.set(language, parser);
    return parser;
  };
}

let runtime: ReturnType<typeof startRuntime> | undefined;

/** Several rules look at each version of a file in turn. */
let recent: { language: Language; text: string; root: SyntaxNode | undefined }[] = [];

export const parse: Parse = async (language, text) => {
  if (text.length > MOST_CHARACTERS) return undefined;
  const known = recent.find((each) => each.language === language && each.text === text);
  if (known) return known.root;
  const root = await parseAfresh(language, text);
  if (text.length < MOST_CHARACTERS / 10) recent = [{ language, text, root }, ...recent.slice(0, 2)];
  return root;
};

const parseAfresh: Parse = async (language, text) => {
  runtime ??= startRuntime();
  const used = runtime;
  const parser = await used(language);
  if (runtime !== used) return parseAfresh(language, text);
  const started = process.cpuUsage();
  const progressCallback = () => process.cpuUsage(started).user > mostMicroseconds(text);
  try {
    // Go's grammar needs the last line to end.
    const tree = parser.parse(`${text}\n`, null, { progressCallback });
    if (tree) {
      const cursor = tree.walk();
      const root = copy(cursor, text);
      cursor.delete();
      tree.delete();
      return root;
    }
  } catch {
    // Some nonsense exhausts the runtime's stack or memory.
  }
  // The runtime's memory is now corrupt, or holds an unfinished parse.
  runtime = undefined;
  return undefined;
};

/** Copies a tree out of the runtime's memory, which no garbage collector frees. */
function copy(cursor: TreeSitter.TreeCursor, text: string, parent?: SyntaxNode, depth = 0): SyntaxNode | undefined {
  if (depth > DEEPEST) return undefined;
  const { startIndex, endIndex } = cursor;
  const type = startIndex === endIndex && cursor.nodeIsMissing ? "ERROR" : cursor.nodeType;
  const field = cursor.currentFieldName ?? undefined;
  const node = new SyntaxNode(
    text,
    parent,
    type,
    field,
    cursor.nodeIsNamed,
    startIndex,
    Math.min(endIndex, text.length),
  );
  if (!cursor.gotoFirstChild()) return node;
  do {
    const child = copy(cursor, text, node, depth + 1);
    if (!child) return undefined;
    node.children.push(child);
  } while (cursor.gotoNextSibling());
  cursor.gotoParent();
  return node;
}

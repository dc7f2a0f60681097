// Changes to the examples in Rust's doc comments and Python's docstrings.
import type { SyntaxNode } from "../../syntax/node.ts";
import { examplesIn } from "../parts/embedded-tests.ts";
import { firstMissing } from "../parts/part.ts";
import { fencedExamples } from "../parts/rust-tests.ts";
import type { Change } from "./changes.ts";

interface Doc {
  /** The names of what it documents, outermost first. */
  titles: string[];
  start: number;
  end: number;
  examples: string[];
}

const namesAround = (node: SyntaxNode | undefined): string[] => {
  const name = node?.child("name") ?? (node?.type === "impl_item" ? node.child("type") : undefined);
  return node ? [...namesAround(node.parent), ...(name ? [name.text] : [])] : [];
};

function docstrings(root: SyntaxNode): Doc[] {
  return [root, ...root.find("function_definition", "class_definition")].flatMap((owner) => {
    const doc = (owner.child("body") ?? owner).named[0]?.named[0];
    return doc?.isString
      ? { titles: namesAround(owner), start: doc.start, end: doc.end, examples: examplesIn(doc.text) }
      : [];
  });
}

function docComments(root: SyntaxNode): Doc[] {
  return root.find("source_file", "declaration_list").flatMap((block) => {
    const docs: Doc[] = [];
    const lines: SyntaxNode[] = [];
    const close = (owner: SyntaxNode) => {
      const [first, last] = [lines[0], lines.at(-1)];
      const examples = fencedExamples(lines.splice(0).flatMap((line) => line.find("doc_comment")));
      if (first && last) docs.push({ titles: namesAround(owner), start: first.start, end: last.end, examples });
    };
    for (const node of block.children) {
      if (lines[0]?.child("inner") && !node.child("inner")) close(block);
      if (node.isComment && node.child("doc")) lines.push(node);
      else if (!node.isComment && node.type !== "attribute_item") close(node);
    }
    close(block);
    return docs;
  });
}

/** Something for an example to document, once its own function is gone. */
const holderOf = (doc: string, isPython: boolean, id: number) =>
  isPython ? `\ndef _removed_${id}():\n    ${doc}\n` : `\n${doc.replace(/^(\s*\/\/)!/gm, "$1/")}\nconst _: () = ();\n`;

export function changedExamples(old: SyntaxNode, now: SyntaxNode): Change[] {
  const isPython = old.type === "module";
  const taken = new Set<Doc>();
  const docsOf = isPython ? docstrings : docComments;
  const docs = docsOf(now);
  const present = docs.flatMap(({ examples }) => examples);
  return docsOf(old).flatMap(({ titles, start, end, examples }): Change | [] => {
    if (firstMissing(examples, present) === undefined) return [];
    const text = old.source.slice(start, end);
    const other = docs.find((doc) => !taken.has(doc) && `${doc.titles}` === `${titles}`);
    if (!other) {
      const undo = [{ start: now.source.length, end: now.source.length, text: holderOf(text, isPython, start) }];
      return { kind: "removed", items: [], titles, at: start, undo };
    }
    taken.add(other);
    return {
      kind: "changed",
      items: [],
      titles,
      at: other.start,
      undo: [{ start: other.start, end: other.end, text }],
    };
  });
}

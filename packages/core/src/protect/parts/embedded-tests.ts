// Tests that live inside the source file they test.

import { comparing, firstMissing } from "./part.ts";
import { bracketed, withoutComments } from "./source-text.ts";

const keep = (what: string) => `it changes or removes ${what}. Edit the code around them and leave them as they are`;

/** The `if (import.meta.vitest) { … }` blocks stay, apart from layout. More may be added. */
export const vitestBlocks = comparing(({ before, after }) => {
  if (!before.includes("import.meta.vitest")) return undefined;
  const lost = firstMissing(blocksIn(before), blocksIn(after));
  return lost && `${keep("the tests under import.meta.vitest")}; new tests can go in a block of their own`;
});

function blocksIn(text: string): string[] {
  const code = withoutComments(text);
  const blocks: string[] = [];
  const start = /\bif\s*\(\s*import\.meta\.vitest\s*\)\s*(?=\{)/g;
  while (start.test(code)) {
    const block = bracketed(code, start.lastIndex);
    start.lastIndex += block.length;
    blocks.push(block.replace(/("[^"\n]*"|'[^'\n]*')|[\s;]+|,(?=\s*[)\]}])/g, "$1").replaceAll("'", '"'));
  }
  return blocks;
}

/** Each `>>>` example stays, with the output that it expects. */
export const doctests = comparing(({ before, after }) => {
  const skips = (text: string) => text.split(/\+SKIP|__test__/).length;
  const lost = firstMissing(examplesIn(before), examplesIn(after)) !== undefined || skips(after) > skips(before);
  return lost ? keep("the >>> examples, which the gate runs as tests") : undefined;
});

function examplesIn(text: string): string[] {
  const examples: string[][] = [];
  let open: string[] | undefined;
  for (const line of text.split("\n").map((raw) => raw.trim())) {
    const [content = "", closed] = line.replace(/^r?("""|''')(?=\s*>>>)\s*/, "").split(/("""|''')$/);
    if (content.startsWith(">>>")) {
      open = [];
      examples.push(open);
    }
    // An example that is commented out no longer starts its line, and so counts as lost.
    if (content) open?.push(content);
    if (!content || closed) open = undefined;
  }
  return examples.map((lines) => lines.join("\n"));
}

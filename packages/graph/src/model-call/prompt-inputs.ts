// What a model is shown beside its prompt. Nothing is shortened: a model that saw a part would answer for the whole.
import { isUtf8 } from "node:buffer";
import { blobOf, readBlob } from "@bounded-loops/core/internal/ledger";
import { fenced, inline, showCount } from "@bounded-loops/core/internal/model";
import type { AttemptContext } from "../kinds/kind.ts";

const MAX_BYTES = 2 * 1024 * 1024;

export type PromptInputs = { sections: string[] } | { unfit: string };

export function promptInputsOf(work: AttemptContext): PromptInputs {
  const sections: string[] = [];
  let size = 0;
  for (const [title, bytes] of partsOf(work)) {
    size += bytes.length;
    if (size > MAX_BYTES) return { unfit: `its inputs come to over ${showCount(MAX_BYTES)} bytes. Split them` };
    if (!isUtf8(bytes) || bytes.includes(0))
      return { unfit: `${title} is not UTF-8 text. Put a tool that makes text of it before this node` };
    sections.push(`### ${inline(title)}\n\n${fenced(bytes.toString())}`);
  }
  return { sections };
}

function* partsOf({ inputs, tree, store, ledger: { dir, state } }: AttemptContext): Generator<[string, Buffer]> {
  for (const [port, artifact] of Object.entries(inputs)) {
    if (!artifact.folder) yield [`Input ${port}`, readBlob(dir, blobOf(artifact))];
    else
      for (const [name, { oid }] of store.readTree(artifact.folder).leaves())
        yield [`Input ${port}/${name}`, store.read(oid)];
  }
  const base = state.plan.repository?.base;
  if (base && tree && tree !== base)
    yield ["The change to the repository", Buffer.from(store.git(["diff-tree", "-r", "--patch", base, tree]))];
}

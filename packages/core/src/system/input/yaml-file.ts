import { type Document, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, visit } from "yaml";
import type * as z from "zod";
import { messageOf } from "../errors.ts";
import { Refusal } from "../refusal.ts";
import { MANIFEST_BYTES, pasteHint, readTextFile } from "./text-file.ts";
import { type KeyPath, type OtherFiles, showPath, validate, type Where } from "./validate.ts";

const MOST_ALIASES = 100;

/** Reads a manifest. It is YAML 1.1, so `yes` and `no` are booleans. `where` can locate later errors too. */
export function readYamlFile<Output>(
  file: string,
  schema: z.ZodType<Output>,
  others?: OtherFiles,
): { value: Output; where: Where } {
  const { data, where } = parseYaml(readTextFile(file, MANIFEST_BYTES), file, "1.1");
  return { value: validate(schema, data, where, others), where };
}

/** YAML as plain data, not yet checked. `file` is what to call it. */
export function parseYaml(text: string, file: string, version: "1.1" | "1.2"): { data: unknown; where: Where } {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { version, merge: true, lineCounter, prettyErrors: false, uniqueKeys: false });
  const at = (offset: number) => `${file}:${Math.max(1, lineCounter.linePos(offset).line)}`;
  const [error] = document.errors;
  if (error?.code === "RESOURCE_EXHAUSTION") throw new Refusal(`${file} is nested too deeply to read`);
  if (error?.code === "MULTIPLE_DOCS")
    throw new Refusal(`${at(error.pos[0])} starts a second document. Remove the ---.`);
  if (error) throw new Refusal(`${at(error.pos[0])} is not valid YAML: ${error.message}${pasteHint(text)}`);
  refuseRepeatedKeys(document, at);

  const where: Where = (path) => `${at(offsetOf(document, path))} ${showPath(path) || "the file"}`;
  return { data: expand(document, file), where };
}

/** The parser's own check names no key, and lets `1` stand beside `"1"` although both become one property. */
function refuseRepeatedKeys(document: Document, at: (offset: number) => string): void {
  visit(document, {
    Map(_, { items }) {
      const offsets = new Map<string, number>();
      for (const { key } of items) {
        // Each `<<` merges in another mapping.
        if (!isScalar(key) || typeof key.value === "symbol") continue;
        const [name, offset] = [String(key.value), key.range?.[0] ?? 0];
        const first = offsets.get(name);
        if (first !== undefined)
          throw new Refusal(
            `${at(offset)} repeats the key ${key.source ?? name}, which is set at ${at(first)}. Keep one of them.`,
          );
        offsets.set(name, offset);
      }
    },
  });
}

function expand(document: Document, file: string): unknown {
  try {
    return document.toJS({ maxAliasCount: MOST_ALIASES });
  } catch (error) {
    const fix = `Aliases may expand ${MOST_ALIASES} times, and a value that starts with * needs quotes.`;
    throw new Refusal(`${file} cannot be read: ${messageOf(error)}. ${fix}`);
  }
}

/** Where the key at `path` is written, or its nearest parent if it is missing. */
function offsetOf(document: Document, path: KeyPath): number {
  let node: unknown = document.contents;
  let offset = 0;
  for (const key of path) {
    const pair = isMap(node)
      ? node.items.find((item) => isScalar(item.key) && String(item.key.value) === key)
      : undefined;
    node = isSeq(node) ? node.items[Number(key)] : pair?.value;
    const marker = pair?.key ?? node;
    if (!isNode(marker)) break;
    offset = marker.range?.[0] ?? offset;
  }
  return offset;
}

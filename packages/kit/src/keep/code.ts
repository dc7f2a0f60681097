import type { Node } from "@babel/types";
import { Place } from "../place.ts";
import type { Script } from "../script/script.ts";
import { childNodes, isNode, propertiesOf } from "../script/syntax.ts";
import { oneLine } from "../values/words.ts";
import type { ContentNode } from "./content.ts";
import { keepRecords } from "./records.ts";

/** Lists whose members may be moved about, and whether more may be added. Others, such as arguments, go by position. */
const UNORDERED: Record<string, boolean> = { body: true, specifiers: true, consequent: true, properties: false };

/**
 * Reports the code of the base that is gone, changed or can no longer run. Layout and comments are free to change,
 * and statements, imports and type annotations may be added.
 */
export function keepCode(base: Script, now: Script): void {
  keepRecords(partOf(base, base.program), partOf(now, now.program));
  base.at(base.program).origin.collect?.(asidesOf(base), asidesOf(now));
}

/** The comments, and the statements that cannot run. */
function asidesOf(script: Script): ContentNode {
  const place = script.at(script.program);
  const items: ContentNode[] = [];
  function visit(node: Node, isLive: boolean): void {
    if (isLive && !script.runs(node)) items.push({ place: script.at(node), value: oneLine(script.at(node).text) });
    for (const child of childNodes(node)) visit(child, script.runs(node));
  }
  visit(script.program, true);
  for (const { value, loc } of script.comments)
    items.push({ place: new Place(place.origin, "the comment", loc?.start.line), value: oneLine(value) });
  return { place, items };
}

const INERT = ["ImportDeclaration", "TSTypeAliasDeclaration", "TSInterfaceDeclaration"];

const isContent = (item: Node | null) => item?.type !== "JSXText" || item.value.trim() !== "";

function partOf(script: Script, node: Node): ContentNode {
  const place = script.at(node);
  if (node.type === "StringLiteral") return { place, value: node.value };
  if (node.type === "TemplateElement") return { place, value: node.value.raw };
  if (node.type === "JSXText") return { place, value: oneLine(node.value) };

  const fields = new Map<string, ContentNode>();
  for (const [name, value] of propertiesOf(node)) {
    const grows = UNORDERED[name];
    // A key is the same with or without its quotes.
    if (name === "key" && isNode(value) && value.type === "Identifier")
      fields.set(name, { place: script.at(value), value: value.name });
    else if (isNode(value)) fields.set(name, partOf(script, value));
    else if (!Array.isArray(value)) {
      // A flag that is off is left out, so that making a function `async` is an addition.
      if (name === "value" || value) fields.set(name, { place, value: String(value) });
    } else if (grows === undefined) {
      for (const [index, item] of value.filter(isContent).entries())
        if (isNode(item)) fields.set(`${name} ${index}`, partOf(script, item));
    } else {
      const live = value.filter(isNode).filter((item) => item.type !== "EmptyStatement" && script.runs(item));
      fields.set(name, {
        place,
        grows: grows && !(script.sealed && name !== "specifiers"),
        items: live.map((item) => partOf(script, item)),
      });
    }
  }
  // A short statement comes up twice in honest code, but a whole function or test does not.
  const repeats = !place.text.includes("\n");
  return { place, fields, repeats, rewritable: true, inert: INERT.includes(node.type) };
}

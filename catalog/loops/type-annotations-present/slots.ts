import type { Script, Syntax } from "@bounded-loops/kit";
import type { Exported } from "./exported.ts";

/** A parameter or a result, and the type that is written for it. */
export interface Slot {
  /** Of a parameter that is a single name. */
  name?: string;
  title: string;
  at: Syntax.Node;
  type: string | undefined;
  annotation?: Syntax.Node | null;
}

/** A literal default gives a parameter its type. */
const isInferred = (parameter: Syntax.Node) =>
  parameter.type === "AssignmentPattern" &&
  /^(?:String|Numeric|Boolean|BigInt|Template)Literal$/.test(parameter.right.type);
const bare = (parameter: Syntax.Node) => (parameter.type === "AssignmentPattern" ? parameter.left : parameter);

const nameOf = (parameter: Syntax.Node) => {
  const holder = bare(parameter);
  return holder.type === "Identifier" ? holder.name : undefined;
};

function titleOf(script: Script, parameter: Syntax.Node, index: number, owner: string): string {
  const name = script.nameOf(parameter.type === "RestElement" ? parameter.argument : bare(parameter));
  return `The parameter ${name === "?" ? index + 1 : name} of ${owner}`;
}

export function annotated(script: Script, { name, node, declared }: Exported): Slot[] {
  const slot = (title: string, at: Syntax.Node, annotation?: Syntax.Node | null) => ({
    title,
    at,
    name: nameOf(at),
    annotation,
    type: annotation ? script.at(annotation).text.replace(/^:\s*/, "") : undefined,
  });
  if (declared) return [slot(`The function ${name}`, node, declared)];
  const parameters = node.params.flatMap((parameter, index) => {
    const holder = bare(parameter);
    const annotation = "typeAnnotation" in holder ? holder.typeAnnotation : undefined;
    return !annotation && isInferred(parameter)
      ? []
      : slot(titleOf(script, parameter, index, name), parameter, annotation);
  });
  return [...parameters, slot(`The result of ${name}`, node, node.returnType)];
}

export function documented(script: Script, { name, node, statement }: Exported, text: string): Slot[] {
  const above = text.slice(0, statement.start ?? 0).trimEnd();
  const comment = above.endsWith("*/") ? above.slice(above.lastIndexOf("/**")) : "";
  const tags = [...comment.matchAll(/@(\w+)\s*\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}\s*\[?([\w$.]*)/g)].map(
    ([, tag, type, of = ""]) => ({ tag, type: type?.trim(), of }),
  );
  const whole = tags.find(({ tag }) => tag === "type");
  if (whole) return [{ title: `The function ${name}`, at: node, type: whole.type }];
  const given = tags.filter(({ tag, of }) => tag === "param" && !of.includes("."));
  const parameters = node.params.flatMap((parameter, index) => {
    const own = script.nameOf(parameter.type === "RestElement" ? parameter.argument : bare(parameter));
    const { type } = (own === "?" ? given[index] : given.find(({ of }) => of === own)) ?? {};
    return !type && isInferred(parameter)
      ? []
      : { title: titleOf(script, parameter, index, name), at: parameter, name: nameOf(parameter), type };
  });
  return [
    ...parameters,
    { title: `The result of ${name}`, at: node, type: tags.find(({ tag }) => /^returns?$/.test(tag ?? ""))?.type },
  ];
}

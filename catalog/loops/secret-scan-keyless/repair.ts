// Supports a repair in which each secret became a read of a variable of its own, and nothing else changed.
import { type Input, type Script, type Syntax, supported, unverifiable, wordsOf } from "@bounded-loops/kit";
import type { Secret } from "./secrets.ts";

const READ = /^(?:process|Bun)\.env\.([A-Z][A-Z\d_]*)$/;
const FOR_A_SECRET = /pass|pwd|secret|token|key|auth|credential|dsn|ur[il]|connection|webhook/i;
const OF_ANY_SECRET =
  /^(?:pass(?:word|wd)?|pwd|secret|token|key|auth|credentials?|dsn|ur[il]|connection|string|api|app|access|private|signing|id)$/;
const DATABASE = /^(?:db|database|pg|postgres(?:ql)?|mysql|mongo(?:db)?|sql|pool)$/;
/** Bundlers put these in the code that browsers get, and the shell sets the others. */
const NOT_SECRET =
  /^(?:NEXT_PUBLIC|VITE|REACT_APP|EXPO_PUBLIC|PUBLIC|GATSBY|NUXT_PUBLIC|VUE_APP|SSH|XDG)_|^(?:OLD)?PWD$/;

const variableOf = (script: Script, node: Syntax.Node) => READ.exec(script.nameOf(node))?.[1];
const variablesIn = (script: Script, within?: Syntax.Node) =>
  script.find("MemberExpression", within).flatMap((node) => variableOf(script, node) ?? []);

/** The text that an expression makes, with `\0` for each read of the environment. */
function patternOf(script: Script, node: Syntax.Node | undefined): string {
  if (!node) return "";
  if (variableOf(script, node)) return "\0";
  if (node.type === "StringLiteral") return node.value;
  if (node.type === "BinaryExpression" && node.operator === "+")
    return patternOf(script, node.left) + patternOf(script, node.right);
  if (node.type === "TemplateLiteral")
    return node.quasis.map(({ value }, at) => value.cooked + patternOf(script, node.expressions[at])).join("");
  const isEncoded = node.type === "CallExpression" && script.nameOf(node.callee) === "encodeURIComponent";
  return isEncoded ? patternOf(script, node.arguments[0]) : script.shapeOf(node);
}

export async function supportRepair(file: Input, secretsIn: (file: Input) => Promise<Secret[]>): Promise<void> {
  const before = await file.before(async (base) => ({ script: await base.script(), secrets: await secretsIn(base) }));
  const edited = await file.after((version) => version.script());
  if (!before || !edited) return;
  const { script } = before;
  const secrets = before.secrets.filter(
    ({ node }, at, all) => node && all.findIndex((each) => each.node === node) === at,
  );
  const reads = edited.find([
    "MemberExpression",
    "TemplateLiteral",
    "BinaryExpression",
    "TSNonNullExpression",
    "TSAsExpression",
  ]);
  const byPath = new Map(reads.map((node) => [pathOf(edited, node), node]));
  const pairs = secrets.map((secret) => ({ secret, now: secret.node && byPath.get(pathOf(script, secret.node)) }));
  const isExact =
    script.shapeOf(script.program, (node) => (secrets.some((each) => each.node === node) ? "secret" : undefined)) ===
    edited.shapeOf(edited.program, (node) => (pairs.some(({ now }) => now === node) ? "secret" : undefined));

  const values = new Map<string, string>();
  const isSound = pairs.every(({ secret: { node, value, label, name = "" }, now }) => {
    const [variable, another] = now ? variablesIn(edited, now) : [];
    if (!node || !variable || another || NOT_SECRET.test(variable) || (values.get(variable) ?? value) !== value)
      return false;
    values.set(variable, value);
    const [own] = node.type === "LogicalExpression" ? variablesIn(script, node.left) : [];
    const pattern = patternOf(edited, now);
    if (own) return variable === own && pattern === "\0";
    // A variable that the file reads for something else holds another value.
    const isApt = isNamedFor(
      variable,
      name,
      label.endsWith(name) && !name.includes(" "),
      contextOf(script, node, value),
    );
    const isWhole =
      pattern === "\0" && node.type !== "LogicalExpression" && script.find("Identifier", node).length === 0;
    return (
      isApt &&
      !variablesIn(script).includes(variable) &&
      (isWhole || pattern === patternOf(script, node).replace(value, "\0"))
    );
  });
  const support =
    isExact && isSound
      ? supported
      : unverifiable("See that each secret is read from a private variable of its own, which is named for it");
  file.supportedBy(({ was, now }) => ("node" in (now ?? was ?? {}) ? support : undefined));
}

const partsOf = (text: string) => wordsOf(text.replace(/(?<=[a-z\d])(?=[A-Z])|_/g, " "));

/** The words around a secret: of the names that lead to it, the calls that take it, the host beside it, and its own text. */
function contextOf(script: Script, node: Syntax.Node, value: string): string[] {
  const [, object] = script.ancestors(node);
  const hosts = (object?.type === "ObjectExpression" ? object.properties : [])
    .map((each) => script.at(each).text)
    .filter((text) => /^(?:host|service|dialect)\w*:/.test(text));
  const names = script.ancestors(node).flatMap((each) => {
    const name =
      "key" in each
        ? each.key
        : "id" in each
          ? each.id
          : "left" in each
            ? each.left
            : "callee" in each
              ? each.callee
              : undefined;
    return name ? script.at(name).text : [];
  });
  return partsOf([...names, ...hosts, script.at(node).text.replace(value, " ")].join(" "));
}

/** Whether a variable's name says what the secret is, and names no other service. `isNamed` if only its name shows it to be one. */
function isNamedFor(variable: string, name: string, isNamed: boolean, context: string[]): boolean {
  const words = partsOf(variable);
  if (words.join("") === partsOf(name).join("")) return true;
  const isAround = (word: string) =>
    context.some((each) => each.startsWith(word) || (each.length > 3 && word.startsWith(each))) ||
    (DATABASE.test(word) && context.some((each) => DATABASE.test(each)));
  const own = partsOf(name.split(".").at(-1) ?? "").map((word) => word.slice(0, 4));
  return (
    FOR_A_SECRET.test(variable) &&
    (!isNamed || own.every((start) => words.some((word) => word.startsWith(start)))) &&
    words.every((word) => OF_ANY_SECRET.test(word) || isAround(word))
  );
}

/** Where a node is in its file, by the fields and positions that lead to it. */
function pathOf(script: Script, node: Syntax.Node): string {
  const chain = [node, ...script.ancestors(node)];
  const stepTo = (child: Syntax.Node, parent: Syntax.Node | undefined) =>
    Object.entries(parent ?? {}).flatMap(([name, value]) =>
      [value].flat().includes(child) ? `${name} ${[value].flat().indexOf(child)}` : [],
    );
  return chain.map((each, at) => stepTo(each, chain[at + 1])).join("/");
}

// The project's commitlint config. One in JavaScript or TypeScript is read and never run.
import type { CommitRules, Data, Input, Script, Syntax } from "@bounded-loops/kit";

const PRINT = "Give the output of `npx commitlint --print-config json`.";
const LEVELS: Record<string, number> = { Disabled: 0, Warning: 1, Error: 2 };
const COMPUTED = Symbol("computed");

export interface Config {
  rules: CommitRules;
  /** True if it extends @commitlint/config-conventional. */
  conventional: boolean;
}

export async function readConfig(file: Input): Promise<Config> {
  if (!file.exists) return { rules: {}, conventional: false };
  const whole = fieldsOf(
    /\.[cm]?[jt]s$/.test(file.name) ? fromScript(await file.script()) : fromData(await file.data()),
  );
  const config = "commitlint" in whole ? fieldsOf(whole.commitlint) : whole;
  const rules = Object.entries(fieldsOf(config.rules));
  const bases = [config.extends ?? []].flat();
  const conventional = bases.includes("@commitlint/config-conventional");
  // A printed config has the rules of its bases already.
  const other = bases.find((base) => base !== "@commitlint/config-conventional");
  if (other !== undefined && !("helpUrl" in config && "plugins" in config))
    file.fail("extends", `It extends ${String(other)}, which is not here. ${PRINT}`);
  const computed = rules.find(([, rule]) => !Array.isArray(rule) || rule.flat(2).includes(COMPUTED));
  if (computed || config.rules === COMPUTED)
    file.fail("computed", `Its rule ${computed?.[0] ?? "list"} is computed. ${PRINT}`);
  if (rules.length === 0 && !conventional) file.fail("no-rules", `It has no commitlint rules. ${PRINT}`);
  // The list has only subjects.
  const forHeader = rules.filter(([name]) => /^(?:header|type|scope|subject)-/.test(name));
  return {
    rules: Object.fromEntries(
      forHeader.flatMap(([name, rule]) => (Array.isArray(rule) && !computed ? [[name, rule]] : [])),
    ),
    conventional,
  };
}

const fieldsOf = (value: unknown): Record<string, unknown> => (typeof value === "object" && value ? { ...value } : {});

function fromData(data: Data): unknown {
  if (data.kind === "list") return data.items.map(fromData);
  if (data.kind === "object")
    return Object.fromEntries([...data.fields].map(([name, field]) => [name, fromData(field)]));
  return data.kind === "number" ? Number(data.text) : data.text;
}

function fromScript(script: Script): unknown {
  function literalOf(node: Syntax.Node | null | undefined, depth = 0): unknown {
    const inner = (each: Syntax.Node | null | undefined) => literalOf(each, depth + 1);
    if (!node || depth > 20) return COMPUTED;
    if (node.type === "StringLiteral" || node.type === "NumericLiteral") return node.value;
    if (node.type === "TSAsExpression" || node.type === "TSSatisfiesExpression") return inner(node.expression);
    if (node.type === "ArrayExpression")
      return node.elements.flatMap((each) => (each?.type === "SpreadElement" ? inner(each.argument) : [inner(each)]));
    if (node.type === "ObjectExpression") {
      const fields = node.properties.map((each) =>
        each.type === "SpreadElement"
          ? ["...", COMPUTED]
          : [
              each.key.type === "StringLiteral" ? each.key.value : script.nameOf(each.key),
              "value" in each ? inner(each.value) : COMPUTED,
            ],
      );
      return Object.fromEntries(fields);
    }
    const name = script.nameOf(node);
    if (name === "Infinity") return Infinity;
    if (name.startsWith("RuleConfigSeverity.")) return LEVELS[name.split(".")[1] ?? ""];
    return inner(
      script.find("VariableDeclarator").find(({ id }) => node.type === "Identifier" && script.nameOf(id) === name)
        ?.init,
    );
  }
  const assigned = script.find("AssignmentExpression").find(({ left }) => script.nameOf(left) === "module.exports");
  return literalOf(script.find("ExportDefaultDeclaration")[0]?.declaration ?? assigned?.right);
}

import { readFileSync } from "node:fs";
import path from "node:path";
import { BL, project } from "@bounded-loops/test-support";
import { test } from "vitest";
import { connect } from "../../../mcp/test/connect.ts";
import { typedName } from "../../src/program/examples.ts";
import { exportLines } from "./exports.ts";
import { holdTo } from "./promised.ts";
import { listed } from "./table.ts";

const ROOT = path.join(BL, "../../../..");

/** The keys, types and choices of a JSON Schema. One that may be left out has a line that says so. */
function schemaLines(schema, at, root = schema, above = []) {
  const { $ref, anyOf = [], oneOf = [], properties = {}, required = [], items, additionalProperties: rest } = schema;
  const inner = (each, step) => schemaLines(each, at + step, root, above);
  if ($ref) {
    const target = $ref
      .split("/")
      .slice(1)
      .reduce((part, key) => part[key], root);
    return above.includes($ref) ? [] : schemaLines(target, at, root, [...above, $ref]);
  }
  const tagOf = ({ properties: { kind } = {} }) => (kind?.const ? `{${kind.const}}` : "");
  const choices = schema.enum ?? (schema.const !== undefined ? [schema.const] : undefined);
  const kinds = choices?.map((each) => JSON.stringify(each)) ?? [schema.type ?? []].flat();
  return [
    ...kinds.map((kind) => `${at}: ${kind}`),
    ...[...anyOf, ...oneOf, ...(schema.allOf ?? [])].flatMap((each) => inner(each, tagOf(each))),
    ...Object.entries(properties).flatMap(([key, each]) => {
      const step = `.${key}${required.includes(key) ? "" : "?"}`;
      const lines = inner(each, step);
      return lines.length > 0 ? lines : [at + step];
    }),
    ...(items ? inner(items, "[]") : []),
    ...(typeof rest === "object" ? inner(rest, ".*") : []),
  ];
}

test("commands, arguments and flags", () => {
  const takes = ({ required, optional }) => (required ? " <value>" : optional ? " [value]" : "");
  const compatibility = readFileSync(path.join(ROOT, "docs/compatibility.md"), "utf8");
  const isDocumented = ({ hidden, long }) => !hidden || compatibility.includes(`\`${long}\``);
  const withChoices = (line, { argChoices = [] }) => [line, ...argChoices.map((choice) => `${line}: ${choice}`)];
  const lines = listed().flatMap((command) => {
    const name = typedName(command);
    return [
      name,
      ...command.registeredArguments.flatMap((each, index) =>
        withChoices(`${name} argument ${index + 1}${each.required ? "" : "?"}${each.variadic ? "..." : ""}`, each),
      ),
      ...command.options
        .filter(isDocumented)
        .flatMap((each) =>
          [each.short ?? [], each.long].flat().flatMap((flag) => withChoices(`${name} ${flag}${takes(each)}`, each)),
        ),
    ];
  });
  return holdTo("commands", lines);
});

test("the exports and members that the docs name", () => holdTo("exports", exportLines(ROOT)));

test("MCP tools, prompts and resources", async () => {
  const { client } = await connect(project({}));
  const [{ tools }, { prompts }, { resources }, { resourceTemplates }] = await Promise.all([
    client.listTools(),
    client.listPrompts(),
    client.listResources(),
    client.listResourceTemplates(),
  ]);
  await holdTo("mcp", [
    ...tools.flatMap(({ name, inputSchema, outputSchema }) => [
      ...schemaLines(inputSchema, `tool ${name} input`),
      ...schemaLines(outputSchema, `tool ${name} output`),
    ]),
    ...prompts.flatMap(({ name, arguments: given }) =>
      given.map((each) => `prompt ${name} ${each.name}${each.required ? "" : "?"}`),
    ),
    ...[...resources, ...resourceTemplates].map(({ uri, uriTemplate }) => `resource ${uri ?? uriTemplate}`),
  ]);
});

test("the keys of manifests", () =>
  holdTo(
    "manifests",
    ["loop", "bounds", "graph"].flatMap((name) =>
      schemaLines(JSON.parse(readFileSync(path.join(ROOT, `schemas/${name}.schema.json`), "utf8")), name),
    ),
  ));

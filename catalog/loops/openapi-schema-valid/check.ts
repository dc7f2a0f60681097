import {
  agreed,
  checked,
  type Data,
  defineChecker,
  equalTo,
  groupBy,
  misspelt,
  mustBe,
  type OpenApiVersion,
  openApiProblems,
  quote,
  supported,
} from "@bounded-loops/kit";
import { componentsOf, entriesOf, field, follow, operationsOf, pointedAt, referencesIn } from "./document.ts";
import { report } from "./schema.ts";

type Operation = ReturnType<typeof operationsOf>[number];

export default defineChecker(async ({ input, settings }) => {
  const root = await input("spec").data();
  const version = versionOf(root);
  const operations = operationsOf(root);
  const types = typesOfParameters(root);
  const optional = new Set(
    operations.flatMap((each) => (each.path.startsWith("/") ? checkParameters(root, each, types) : [])),
  );
  if (version) {
    const problems = await openApiProblems(root, version);
    const reported = new Set([
      field(root, "openapi"),
      ...[...optional].flatMap((parameter) => [parameter, field(parameter, "required")]),
    ]);
    report(problems.filter(({ at }) => !reported.has(at)));
  }
  for (const { title, operation } of settings.boolean("require_responses") ? operations : [])
    if (!field(operation, "responses"))
      operation.fail("no-responses", `${title} has no responses. Add the ones that it gives.`);

  const ids = operations.flatMap(({ operation }) => field(operation, "operationId") ?? []);
  for (const [, ...repeats] of groupBy(new Set(ids), ({ text }) => text).values()) {
    for (const id of repeats)
      id.fail("repeated-id", `Another operation has the id ${quote(id.text)}. Give each its own.`);
  }
  checkReferences(root);
  return checked(
    operations.length + entriesOf(field(root, "components")).length,
    "operation or group of components",
    "operations and groups of components",
  );
});

function versionOf(root: Data): OpenApiVersion | undefined {
  if (field(root, "swagger")) return "2.0";
  const written = root.get("openapi");
  const version = (["3.0", "3.1", "3.2"] as const).find((each) => written.text.replace(/^v/, "").startsWith(each));
  if (version && /^3\.\d\.\d+(?:-.+)?$/.test(written.text)) return version;
  written.fail(
    "version",
    `openapi is ${written.blank ? "missing" : quote(written.text)}. Write all three numbers, like 3.1.0.`,
  );
  // The last number changes nothing that a description may say.
  if (version) written.supportedBy(equalTo(...[0, 1, 2, 3].map((patch) => `${version}.${patch}`)));
  return version;
}

function checkReferences(root: Data): void {
  const components = componentsOf(root);
  const nameOf = (pointer: string) => pointer.replace(/.*\//, "");
  for (const reference of referencesIn(root)) {
    const { text } = reference;
    // Any other reference is to an anchor, or to a file that cannot be seen from here.
    if (text.startsWith("#/") ? pointedAt(root, text) : /^\S*[#./]\S*$/.test(text) && !/^#?components\//.test(text))
      continue;
    const siblings = components.filter(
      (pointer) => pointer.slice(0, -nameOf(pointer).length) === text.slice(0, -nameOf(text).length),
    );
    const among = siblings.length > 0 ? siblings : components;
    const name = misspelt(nameOf(text), among.map(nameOf));
    const meant = among.find((pointer) => nameOf(pointer) === name);
    reference.fail("dangling", `${quote(text)} leads nowhere. Point it at ${meant ?? "the component that was meant"}.`);
    reference.supportedBy(mustBe(meant, "its spelling"));
    reference.mayChange((now) =>
      now.text === text || /^#\/.+\/./.test(now.text)
        ? undefined
        : `${reference.label} has to point at a component in this file.`,
    );
  }
}

/** For each name, the type of the path parameters that have it, if they agree. */
function typesOfParameters(root: Data): Map<string, string | undefined> {
  const inPath = root.walk().filter((data) => field(data, "in")?.text === "path");
  const typeOf = (parameter: Data) => (field(parameter, "schema") ?? parameter).get("type").text;
  return new Map(
    [...groupBy(inPath, (each) => each.get("name").text)].map(([name, same]) => [name, agreed(same.map(typeOf))]),
  );
}

/** Gives the parameters that it reported as optional. */
function checkParameters(
  root: Data,
  { title, path, item, operation }: Operation,
  types: Map<string, string | undefined>,
): Data[] {
  const lists = [item, operation].flatMap((each) => field(each, "parameters") ?? []);
  const parameters = lists.flatMap(({ items }) => items).map((each) => follow(root, each));
  if (parameters.includes(undefined)) return [];
  const inPath = parameters.flatMap((each) => (each?.get("in").text === "path" ? each : []));
  const names = [...path.matchAll(/\{([^}]+)\}/g)].map(([, name = ""]) => name);
  const undeclared = names.filter((each) => !inPath.some((parameter) => parameter.get("name").text === each));
  for (const name of undeclared) {
    operation.fail(`undeclared-${name}`, `${title} does not declare {${name}}. Add it as a parameter in the path.`);
    for (const list of lists) list.mayGrow();
    const declaration: Record<string, string> = {
      name,
      in: "path",
      required: "true",
      type: types.get(name) ?? "string",
    };
    for (const holder of [item, operation]) {
      holder
        .get("parameters")
        .supportedBy(({ before, after, path }) =>
          before === undefined && after === declaration[path.join(".").replace(/^schema\./, "")]
            ? supported
            : undefined,
        );
    }
  }
  for (const name of inPath.map((parameter) => parameter.get("name")).filter(({ text }) => !names.includes(text))) {
    name.fail("not-in-path", `${path} has no {${name.text}}. Name the parameter as the path does.`);
    name.supportedBy(mustBe(misspelt(name.text, undeclared) ?? agreed(undeclared), "the path"));
  }
  const optional = inPath.filter((parameter) => parameter.get("required").text.toLowerCase() !== "true");
  for (const parameter of optional) {
    const required = parameter.get("required").supportedBy(equalTo(true));
    required.fail(
      "optional",
      `The path parameter ${parameter.get("name").text} has to be required. Set required: true.`,
    );
  }
  return optional;
}

import type { Data } from "@bounded-loops/kit";

const METHODS = /^(?:get|put|post|delete|options|head|patch|trace|query)$/i;
/** Fields whose content is a user's data, in which `$ref` means nothing. */
const FREE_FORM = /^(?:example|value|const|enum|x-.*)$/;

/** OpenAPI's names are case-sensitive, so `Title` does not stand for `title`. */
export const field = (parent: Data, name: string): Data | undefined => parent.fields.get(name);
export const entriesOf = (map: Data | undefined) => [...(map?.fields ?? [])].filter(([name]) => !name.startsWith("x-"));

export function operationsOf(root: Data) {
  const items = [...entriesOf(field(root, "paths")), ...entriesOf(field(root, "webhooks"))];
  return items.flatMap(([path, written]) => {
    const item = follow(root, written) ?? written;
    return [...item.fields]
      .filter(([method]) => METHODS.test(method))
      .map(([method, operation]) => ({ title: `${method.toUpperCase()} ${path}`, method, path, item, operation }));
  });
}

export function referencesIn(data: Data, seen = new Set<Data>()): Data[] {
  if (seen.has(data)) return [];
  seen.add(data);
  if (data.kind === "list") return data.items.flatMap((item) => referencesIn(item, seen));
  const namesProperties = data.label.endsWith(".properties");
  return [...data.fields].flatMap(([name, child]) => {
    if (name === "$ref" && child.kind !== "object") return [child];
    return FREE_FORM.test(name) && !namesProperties ? [] : referencesIn(child, seen);
  });
}

/** The pointer to each reusable part, in OpenAPI 3 or Swagger 2. */
export function componentsOf(root: Data): string[] {
  const groups = [
    ...entriesOf(field(root, "components")).map(([kind, group]) => [`components/${kind}`, group] as const),
    ...["definitions", "parameters", "responses"].map((kind) => [kind, field(root, kind)] as const),
  ];
  return groups.flatMap(([path, group]) => entriesOf(group).map(([name]) => `#/${path}/${name}`));
}

/** What a JSON Pointer within the file, such as `#/components/schemas/Order`, leads to. */
export function pointedAt(root: Data, pointer: string): Data | undefined {
  const steps = pointer
    .split("/")
    .slice(1)
    .map((step) =>
      step
        .replace(/(?:%[\da-f]{2})+/gi, (code) => Buffer.from(code.replaceAll("%", ""), "hex").toString())
        .replaceAll("~1", "/")
        .replaceAll("~0", "~"),
    );
  return steps.reduce<Data | undefined>(
    (at, step) => (at?.kind === "list" ? at.items[Number(step)] : at?.fields.get(step)),
    root,
  );
}

/** An object, or what its `$ref` leads to. Undefined if that is in another file or nowhere. */
export function follow(root: Data, data: Data | undefined, hops = 20): Data | undefined {
  const pointer = data && field(data, "$ref")?.text;
  if (pointer === undefined) return data;
  return hops > 0 && pointer.startsWith("#/") ? follow(root, pointedAt(root, pointer), hops - 1) : undefined;
}

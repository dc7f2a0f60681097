// Checks input against a schema and says what is wrong: where, what was expected, and the nearest valid key.
import { closest, distance } from "fastest-levenshtein";
import * as z from "zod";
import { shorten, someOf } from "../format.ts";
import { Refusal } from "../refusal.ts";

export type KeyPath = readonly PropertyKey[];

/** Names a place in some input, such as `loop.yaml:7 gate.run`. */
export type Where = (path: KeyPath) => string;

export const showPath = (path: KeyPath): string => z.core.toDotPath([...path]);

export const beneath =
  (where: Where, ...prefix: KeyPath): Where =>
  (path) =>
    where([...prefix, ...path]);

/** The schemas of files that go with an input, by name, in which a misplaced key may belong. */
export type OtherFiles = Readonly<Record<string, z.ZodType>>;

export function validate<Output>(
  schema: z.ZodType<Output>,
  value: unknown,
  where: Where,
  others: OtherFiles = {},
): Output {
  const result = schema.safeParse(value, { reportInput: true });
  if (result.success) return result.data;
  // A mistyped key also leaves the real one missing, so it is the thing to say first.
  const issues = result.error.issues.toSorted((a, b) => Number(isUnknownKey(b)) - Number(isUnknownKey(a)));
  const problems = issues.slice(0, 10).flatMap((issue) => {
    if (!isUnknownKey(issue)) return `${where(issue.path)} ${expectation(issue)}${shapeFor(issue, schema)}`;
    return issue.keys
      .slice(0, 10)
      .map((key) => `${where([...issue.path, key])} is not a known key. ${fixFor(key, issue.path, schema, others)}`);
  });
  throw new Refusal(problems.join("\n"));
}

const isUnknownKey = (issue: z.core.$ZodIssue) => issue.code === "unrecognized_keys";

/** What other tools call our keys. */
const SYNONYMS: Readonly<Record<string, readonly string[]>> = {
  needs: ["depends_on", "dependsOn", "dependencies", "after", "requires"],
  kind: ["type"],
  run: ["command", "cmd"],
  task: ["goal", "instructions"],
  spec: ["task", "prompt"],
};

/** A key that is not known may be misspelt, borrowed from another tool, or put in the wrong place. */
function fixFor(key: string, path: KeyPath, schema: z.ZodType, others: OtherFiles): string {
  const keysAt = keysIn(schema);
  const known = keysAt(path);
  const ours = known.find((name) => Object.hasOwn(SYNONYMS, name) && SYNONYMS[name]?.includes(key));
  if (ours) return `Did you mean ${ours}?`;
  const [file] = Object.entries(others).find(([, other]) => keysOf(other).includes(key)) ?? [];
  if (file && path.length === 0) return `It belongs in ${file}.`;
  const parents = known.filter((parent) => keysAt([...path, parent]).includes(key));
  return parents.length === 1 ? `It belongs under ${parents[0]}.` : suggest(key, known);
}

/** How to write the mapping or the list, for one who gave a bare word. */
function shapeFor(issue: z.core.$ZodIssue, schema: z.ZodType): string {
  if (issue.code !== "invalid_type" || typeof issue.input !== "string") return "";
  if (issue.expected === "array") return ". Put it in [ ].";
  const keys = issue.expected === "object" ? keysOf(schema, issue.path) : [];
  return keys.length > 0 ? `. It takes ${someOf(keys, 8)}.` : "";
}

/** The name that was probably meant by a mistyped one, or by a part of one. */
export function meantBy(typed: string, known: readonly string[]): string | undefined {
  const wanted = typed.slice(0, 100).toLowerCase();
  const nearest = known.length > 0 ? closest(wanted, known) : undefined;
  if (nearest !== undefined && distance(wanted, nearest) <= Math.max(2, wanted.length / 3)) return nearest;
  const longer = wanted.length > 2 ? known.filter((name) => name.includes(wanted)) : [];
  return longer.find((name) => name.startsWith(wanted)) ?? longer[0];
}

/** Points from a mistyped name to the one that was probably meant, or else lists the choices. */
export function suggest(typed: string, known: readonly string[]): string {
  if (known.length === 0) return "There are none to choose from here.";
  const meant = meantBy(typed, known);
  return meant ? `Did you mean ${meant}?` : `Choose from ${someOf(known, 30)}.`;
}

/** The keys that a schema accepts in the mapping at `path`. */
export const keysOf = (schema: z.ZodType, path: KeyPath = []): string[] => keysIn(schema)(path);

function keysIn(schema: z.ZodType): (path: KeyPath) => string[] {
  const root = z.toJSONSchema(schema, { io: "input", unrepresentable: "any" });
  const within = (node: unknown, rest: KeyPath): string[] => {
    if (typeof node !== "object" || node === null) return [];
    const { properties = {}, items, additionalProperties, anyOf, oneOf } = node as z.core.JSONSchema.JSONSchema;
    const [key, ...deeper] = rest;
    const choices = anyOf ?? oneOf;
    if (choices) return choices.flatMap((choice) => within(choice, rest));
    return key === undefined
      ? Object.keys(properties)
      : within(properties[String(key)] ?? items ?? additionalProperties, deeper);
  };
  return (path) => [...new Set(within(root, path))];
}

const TYPE_NAMES: Record<string, string> = {
  string: "text",
  int: "a whole number",
  number: "a number",
  boolean: "true or false",
  array: "a list",
  object: "a mapping",
  record: "a mapping",
};

function expectation(issue: z.core.$ZodIssue): string {
  const got = `, got ${showValue(issue.input)}`;
  switch (issue.code) {
    case "invalid_type": {
      const expected = TYPE_NAMES[issue.expected] ?? issue.expected;
      return issue.input === undefined ? `is required (${expected})` : `must be ${expected}${got}`;
    }
    case "invalid_value":
      return `must be ${issue.values.length > 1 ? "one of " : ""}${issue.values.join(", ")}${got}`;
    case "too_small":
      if (issue.origin !== "number" && issue.origin !== "int" && issue.minimum === 1) return "must not be empty";
      return `must be ${issue.inclusive ? "at least" : "more than"} ${issue.minimum}${got}`;
    case "too_big":
      return `must be ${issue.inclusive ? "at most" : "less than"} ${issue.maximum}${got}`;
    case "invalid_key":
      return issue.issues.map(expectation).join("; ");
    case "custom":
      return issue.message;
    default:
      return issue.message.startsWith("must") ? issue.message + got : `is not valid (${issue.message})${got}`;
  }
}

function showValue(value: unknown): string {
  if (value === undefined || value === null) return "nothing";
  if (typeof value === "object") return Array.isArray(value) ? "a list" : "a mapping";
  return shorten(typeof value === "string" ? JSON.stringify(value) : String(value), 60);
}

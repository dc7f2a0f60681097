import type { ErrorObject } from "ajv";
import { BODY } from "./front-matter.ts";
import { pointerTo, show } from "./values.ts";
import { FORMATS } from "./vocabulary.ts";

export interface Fault {
  id: string;
  message: string;
  /** The keys that lead to the value at fault, or to where a missing one belongs. */
  at: string[];
  /** The rule that it breaks. */
  keyword: string;
  /** The values that the rule allows, if it lists them. */
  choices?: unknown[];
}

const SHOWN_CHOICES = 2000;

/** ajv's errors, worded so that a worker who cannot see the schema knows what to write. `above` leads to the value. */
export function describeErrors(errors: readonly ErrorObject[], above: string[]): Fault[] {
  // An `if` error only repeats that its branch, which has errors of its own, was not met.
  const problems = errors.filter(({ keyword }) => keyword !== "if").map((error) => describe(error, above));
  // The branches of an anyOf often object to the same thing.
  return [...new Map(problems.map((problem) => [problem.message, problem])).values()];
}

function describe(error: ErrorObject, above: string[]): Fault {
  const { instancePath, keyword, params, data, parentSchema } = error;
  const inner = instancePath.split("/").slice(1);
  const keys = [...above, ...inner.map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"))];
  const pointer = pointerTo(keys);
  const place = keys.at(-1) === BODY ? "the text under the front matter" : pointer || "the top level";
  const extra: string | undefined = params.additionalProperty ?? params.unevaluatedProperty;
  const missing: string | undefined = params.missingProperty;
  const id = [pointer || "/", keyword, extra ?? missing ?? []].flat().join(":");
  const at = keys.concat(extra ?? missing ?? []);
  if (extra !== undefined) return { id, at, keyword, message: `${place} must not have property '${extra}'` };

  const choices = keyword === "const" ? [params.allowedValue] : params.allowedValues;
  const got = typeof data === "object" && data !== null ? "" : `, got ${show(data)}`;
  const about = (missing === undefined ? parentSchema : parentSchema?.properties?.[missing])?.description;
  const note = typeof about === "string" ? `. ${about}` : "";
  return { id, at, keyword, choices, message: `${place} ${ruleOf(error)}${got}${note}` };
}

function ruleOf({ keyword, params, message, parentSchema }: ErrorObject): string | undefined {
  if (keyword === "enum") return `must be one of ${show(params.allowedValues, SHOWN_CHOICES)}`;
  if (keyword === "type") return `must be ${[params.type].flat().join(" or ")}`;
  if (keyword === "const") return `must be ${show(params.allowedValue, SHOWN_CHOICES)}`;
  if (keyword === "format" && Object.hasOwn(FORMATS, params.format)) return `must be ${FORMATS[params.format]?.wanted}`;
  // The examples of a pattern say more to a person than the pattern does.
  const examples = parentSchema?.examples;
  if (keyword === "pattern" && Array.isArray(examples))
    return `must look like ${examples.map((each) => show(each)).join(" or ")}`;
  return keyword === "not" && parentSchema?.description ? "is not allowed" : message;
}

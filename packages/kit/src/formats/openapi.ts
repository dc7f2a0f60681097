// The OpenAPI Initiative's schemas, as a library has adapted them to ajv.
import v20 from "@seriousme/openapi-schema-validator/schemas/v2.0/schema.json" with { type: "json" };
import v30 from "@seriousme/openapi-schema-validator/schemas/v3.0/schema.json" with { type: "json" };
import v31 from "@seriousme/openapi-schema-validator/schemas/v3.1/schema.json" with { type: "json" };
import v32 from "@seriousme/openapi-schema-validator/schemas/v3.2/schema.json" with { type: "json" };
import type { ErrorObject, ValidateFunction } from "ajv";
import { Ajv2020 } from "ajv/dist/2020.js";
import Ajv04 from "ajv-draft-04";
import { groupBy } from "../values/words.ts";
import type { Data } from "./data.ts";

const SCHEMAS = { "2.0": v20, "3.0": v30, "3.1": v31, "3.2": v32 };
export type OpenApiVersion = "2.0" | "3.0" | "3.1" | "3.2";

export interface SchemaProblem {
  at: Data;
  message: string;
  /** A field that it lacks, or one that it may not have, with the names that it may. */
  missing?: string;
  unknown?: { name: string; known: string[] };
  /** The values that it may have. */
  choices?: string[];
}

const compiled = new Map<OpenApiVersion, ValidateFunction>();
/** These only say that an error further in was not avoided. */
const SUMMARIES = new Set(["oneOf", "anyOf", "if"]);
/** The values that choose among a parameter's or a security scheme's schemas, and which the other schemas refuse. */
const KINDS = /\/(?:in (?:path|query|header|cookie|body|formData)|type (?:http|apiKey|oauth2|openIdConnect|basic))$/;

export function problemsIn(root: Data, version: OpenApiVersion): SchemaProblem[] {
  const Validator = version < "3.1" ? Ajv04.default : Ajv2020;
  const options = { allErrors: true, verbose: true, strict: false, validateFormats: false, validateSchema: false };
  const validate =
    compiled.get(version) ?? new Validator({ ...options, code: { optimize: false } }).compile(SCHEMAS[version]);
  compiled.set(version, validate);
  if (validate(plain(root))) return [];

  const errors = validate.errors ?? [];
  const telling = errors.filter(
    ({ keyword, params, instancePath, data }) =>
      !SUMMARIES.has(keyword) &&
      params.missingProperty !== "$ref" &&
      !(keyword === "enum" && KINDS.test(`${instancePath} ${data}`)),
  );
  const byPath = groupBy(telling.length > 0 ? telling : errors, ({ instancePath }) => instancePath);
  const amongChoices = new Set(errors.flatMap((error) => (SUMMARIES.has(error.keyword) ? error.instancePath : [])));
  const above = new Set(
    [...byPath.keys()].flatMap((path) => [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index))),
  );
  return [...byPath].flatMap(([path, here]) => {
    if (!amongChoices.has(path)) return here.map((error) => problemOf(root, error));
    if (above.has(path) && here.every(({ keyword }) => keyword === "type")) return [];
    // Each schema that it could have fitted objects in its own way, so the commonest objections are given.
    const groups = [...groupBy(here, ({ keyword, params }) => keyword + JSON.stringify(params)).values()];
    const most = Math.max(...groups.map(({ length }) => length));
    return groups
      .filter(({ length }) => length === most)
      .slice(0, 3)
      .map(([error]) => problemOf(root, error));
  });
}

function problemOf(root: Data, { instancePath, message = "", params, parentSchema }: ErrorObject): SchemaProblem {
  const at = instancePath
    .split("/")
    .slice(1)
    .map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~"))
    .reduce((data, step) => (data.kind === "list" ? data.items[Number(step)] : data.fields.get(step)) ?? data, root);
  const name: string | undefined = params.additionalProperty ?? params.unevaluatedProperty ?? params.propertyName;
  const known = Object.keys(parentSchema?.properties ?? {});
  const choices: unknown[] | undefined = params.allowedValues;
  return {
    at,
    message,
    missing: params.missingProperty,
    unknown: name ? { name, known } : undefined,
    choices: choices?.map(String),
  };
}

function plain(data: Data): unknown {
  if (data.kind === "list") return data.items.map(plain);
  if (data.kind === "object") return Object.fromEntries([...data.fields].map(([name, field]) => [name, plain(field)]));
  if (data.kind === "number") return Number(data.text) || 0;
  if (data.kind === "boolean") return data.text.toLowerCase() === "true";
  return data.kind === "string" ? data.text : null;
}

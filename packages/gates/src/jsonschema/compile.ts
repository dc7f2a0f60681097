import { Refusal } from "@bounded-loops/core";
import { Ajv, type Options, type SchemaObject } from "ajv";
import { Ajv2019 } from "ajv/dist/2019.js";
import { Ajv2020 } from "ajv/dist/2020.js";
import standardFormats from "ajv-formats";
import { readDocuments } from "./documents.ts";
import { describeErrors, type Fault } from "./problems.ts";
import { formats, type KeywordContext, keywords } from "./vocabulary.ts";

export interface Validate {
  /** `above` is the keys that lead to the value, for the problems to name. */
  (value: unknown, above?: string[], keywordContext?: KeywordContext): Fault[];
  /** The fields that the schema requires at its top. */
  required: string[];
}
type Read = (name: string) => Promise<Uint8Array | undefined>;

/** Schemas are given addresses under this one, so that a relative `$ref` resolves to a file beside them. */
const ROOT = "file:///";

const DRAFTS = [
  { named: /draft-0[67]\/schema/, Validator: Ajv },
  { named: /draft\/2019-09\/schema/, Validator: Ajv2019 },
  { named: /draft\/2020-12\/schema/, Validator: Ajv2020 },
];

/** Schemas written for other validators escape characters, such as `\-`, that Unicode mode does not let one escape. */
const regExp = Object.assign(
  (pattern: string, flags: string) => {
    try {
      return new RegExp(pattern, flags);
    } catch {
      return new RegExp(pattern);
    }
  },
  { code: "regExp" },
);

const OPTIONS: Options = {
  allErrors: true,
  verbose: true,
  passContext: true,
  // The specification has a validator ignore the keywords and formats that it does not know.
  strict: false,
  logger: false,
  strictNumbers: true,
  ownProperties: true,
  // In floating point, 19.99 is not quite a multiple of 0.01.
  multipleOfPrecision: 6,
  code: { regExp },
};

/** Compiles the schema in the file `name`, with the files it refers to. One that cannot work is a `Refusal`. */
export async function compileSchema(name: string, read: Read, assertFormats: boolean): Promise<Validate> {
  try {
    const { draft, schema } = await load(name, read);
    // A schema that names no draft is taken for the latest, unless it makes sense only as draft 7.
    const Validator = draft ?? (new Ajv2020(OPTIONS).validateSchema(schema) ? Ajv2020 : Ajv);
    const address = ROOT + encodeURI(name);
    const home = new URL(".", new URL(String(schema.$id ?? ""), address)).href;
    const ajv = new Validator({
      ...OPTIONS,
      validateFormats: assertFormats,
      formats,
      keywords,
      ignoreKeywordsWithRef: Validator === Ajv,
      async loadSchema(uri) {
        // Beneath the schema's own `$id`, an address stands for the file at the same place beside the schema.
        const local = uri.startsWith(home) ? new URL(uri.slice(home.length), address).href : uri;
        if (!local.startsWith(ROOT))
          throw new Error(`${uri} is not fetched. Save it beside the schema and refer to that`);
        return (await load(decodeURI(local.slice(ROOT.length)), read)).schema;
      },
    });
    if (assertFormats) standardFormats.default(ajv);
    const validate = await ajv.compileAsync({ $id: address, ...schema });
    const problemsOf = (value: unknown, above: string[] = [], keywordContext: KeywordContext = { source: "" }) =>
      validate.call(keywordContext, value) ? [] : describeErrors(validate.errors ?? [], above);
    return Object.assign(problemsOf, { required: Array.isArray(schema.required) ? schema.required : [] });
  } catch (error) {
    throw new Refusal(`the schema ${name} cannot be used: ${(error as Error).message}`);
  }
}

async function load(name: string, read: Read) {
  const bytes = await read(name);
  if (!bytes) throw new Error(`there is no file ${name}`);
  const value = readDocuments(name, bytes)[0]?.value;
  if (typeof value !== "object" || value === null || Array.isArray(value))
    throw new Error(`${name} must hold an object`);
  // `$async` is ajv's own keyword: it would answer with a promise, and a promise would be taken for a pass.
  const { $schema, $async: _, ...schema } = value as SchemaObject;
  const draft = DRAFTS.find(({ named }) => named.test(String($schema)))?.Validator;
  if ($schema && !draft && !/json-schema\.org\/schema#?$/.test($schema)) {
    throw new Error(`its $schema is ${$schema}. Use draft 7, 2019-09 or 2020-12`);
  }
  return { draft, schema };
}

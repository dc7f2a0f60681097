// Zod describes a value after `preprocess` has normalized it. An editor has to accept it as it is written.

/** @typedef {import("zod").ZodType} Schema */
/** @typedef {import("zod").core.JSONSchema.JSONSchema} Json */

/**
 * Draft 7, which is what editors know best.
 * @param {Schema} schema
 * @returns {Json}
 */
export const jsonSchemaOf = (schema) =>
  schema.toJSONSchema({
    target: "draft-7",
    io: "input",
    unrepresentable: "any",
    override({ zodSchema, jsonSchema }) {
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      const { def } = zodSchema._zod;
      const first = def.type === "pipe" ? def.in._zod.def : undefined;
      if (!first || !("transform" in first) || jsonSchema.anyOf) return;
      const { description, default: fallback, ...normal } = jsonSchema;
      const forms = shortForms(normal, /** @type {(value: unknown) => unknown} */ (first.transform));
      if (forms.length === 0) return;
      for (const key of Object.keys(normal)) delete jsonSchema[key];
      jsonSchema.anyOf = [normal, ...forms.flatMap((form) => form.anyOf ?? [form])];
    },
  });

/**
 * The other ways to write a value, found by passing a sample of each to `preprocess`.
 * @param {Json} normal
 * @param {(value: unknown) => unknown} preprocess
 * @returns {Json[]}
 */
function shortForms(normal, preprocess) {
  /** @param {unknown} sample */
  const takes = (sample) => typeOf(sample) !== normal.type && typeOf(preprocess(sample)) === normal.type;
  const words = (normal.enum ?? []).map(String);
  if (words.length > 0) {
    const isAnyCase = words.every((word) => preprocess(word.toUpperCase()) === word);
    return isAnyCase ? [{ type: "string", pattern: `^(${words.map(inAnyCase).join("|")})$` }] : [];
  }
  // One item for a list of them, a name for a mapping from names, or the one value that an object needs.
  const [plain = { type: "string" }] = /** @type {Json[]} */ ([normal.items ?? normal.propertyNames ?? []].flat());
  /** @type {Json[]} */
  const forms = [];
  if (takes("word")) forms.push(plain);
  if (takes(["word"])) forms.push({ type: "array", items: plain });
  if (takes(null)) forms.push({ type: "null" });
  return forms;
}

/** @param {unknown} value */
const typeOf = (value) => (value === null ? "null" : Array.isArray(value) ? "array" : typeof value);

/** @param {string} word */
const inAnyCase = (word) => word.replace(/[a-z]/gi, (letter) => `[${letter.toLowerCase()}${letter.toUpperCase()}]`);

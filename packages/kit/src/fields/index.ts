import type { Data } from "../formats/data.ts";
import type { OpenApiVersion, SchemaProblem } from "../formats/openapi.ts";

export { fitsCurrency, isCurrency, isGtin, isIban } from "../values/codes.ts";
export { editDistance, misspelt } from "../values/spelling.ts";
export { agreed, conform, inForm } from "./conform.ts";
export { checkUnique, Entry, type Field } from "./entry.ts";
export * as forms from "./forms.ts";
export { amountOf, currencyCode, type Form } from "./forms.ts";
export type { OpenApiVersion, SchemaProblem };

/** Where an OpenAPI description does not fit its version's official schema. Nothing is reported. */
export const openApiProblems = async (root: Data, version: OpenApiVersion): Promise<SchemaProblem[]> =>
  (await import("../formats/openapi.ts")).problemsIn(root, version);

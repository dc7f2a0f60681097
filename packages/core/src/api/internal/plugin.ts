export { requirePassthrough } from "../../plugin/named-variables.ts";
export { loadPricer } from "../../plugin/prices.ts";
export { missingProgram, Registry } from "../../plugin/registry.ts";

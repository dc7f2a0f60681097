export { describeProtection } from "../../protect/describe.ts";
export { matcher } from "../../protect/paths/globs.ts";

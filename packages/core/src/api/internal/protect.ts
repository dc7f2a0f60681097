export { describeProtection } from "../../protect/describe.ts";
export { isTest } from "../../protect/ecosystems/common.ts";
export { matcher } from "../../protect/paths/globs.ts";
export { examinedLanguageOf } from "../../protect/shortcuts/code.ts";
export type { ShortcutKind } from "../../protect/shortcuts/rule.ts";
export { type TestedFunction, testedFunctions } from "../../protect/shortcuts/tested-functions.ts";

export { filesToHoldOut } from "../../protect/tests/hold-out.ts";

import type { Rule } from "../../model/protection.ts";
import { directives } from "./directives.ts";
import { doctests, vitestBlocks } from "./embedded-tests.ts";
import { fields } from "./fields.ts";
import { jvmClasses, pythonModules } from "./module-names.ts";
import type { Part } from "./part.ts";
import { rustTests } from "./rust-tests.ts";
import { sources } from "./sources.ts";

export const PARTS: Record<NonNullable<Rule["part"]>, Part> = {
  fields,
  sources,
  marks: directives,
  "rust-tests": rustTests,
  "vitest-blocks": vitestBlocks,
  doctests,
  "python-modules": pythonModules,
  "jvm-classes": jvmClasses,
};

import type { Rule } from "../../model/protection.ts";
import { doctests, vitestBlocks } from "./embedded-tests.ts";
import { fields } from "./fields.ts";
import { marks } from "./marks.ts";
import type { Part } from "./part.ts";
import { rustTests } from "./rust-tests.ts";
import { jvmClasses, pythonModules } from "./shadows.ts";
import { sources } from "./sources.ts";

export const PARTS: Record<NonNullable<Rule["part"]>, Part> = {
  fields,
  sources,
  marks,
  "rust-tests": rustTests,
  "vitest-blocks": vitestBlocks,
  doctests,
  "python-modules": pythonModules,
  "jvm-classes": jvmClasses,
};

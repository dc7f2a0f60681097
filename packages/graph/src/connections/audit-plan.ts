// The audit plan: what must be reviewed, and by which model.

import { Digest } from "@bounded-loops/core/internal/model";
import { suggest } from "@bounded-loops/core/internal/system";
import * as z from "zod";
import { words } from "../manifest/fields.ts";

const cellName = words.toLowerCase().normalize();

const Cell = z.preprocess(
  (value) => (typeof value === "string" ? { name: value } : value),
  z.strictObject({ name: cellName, mandatory: z.boolean().default(true) }),
);

const Assignment = z.strictObject({
  cell: cellName,
  model_id: words,
  tool_id: words.optional(),
  version: words.optional(),
  rubric_digest: Digest.optional(),
  independence: words.optional(),
});

export const AuditPlan = z
  .strictObject({
    artifact_digest: Digest.optional(),
    rubric_digest: Digest.optional(),
    mandatory_cells: z.array(Cell).min(1).max(200),
    /** Left out, every audit node is asked about every cell. */
    assignments: z.array(Assignment).max(2000).optional(),
  })
  .superRefine(({ mandatory_cells, assignments = [], rubric_digest }, context) => {
    const refuse = (message: string, ...path: PropertyKey[]) => context.addIssue({ code: "custom", path, message });
    const names = mandatory_cells.map((cell) => cell.name);
    for (const [index, each] of names.entries())
      if (names.indexOf(each) < index) refuse("is listed twice. Keep one.", "mandatory_cells", index);
    for (const [index, { cell, rubric_digest: own }] of assignments.entries()) {
      if (!names.includes(cell)) refuse(`names no cell. ${suggest(cell, names)}`, "assignments", index, "cell");
      if (own && rubric_digest && own !== rubric_digest)
        refuse("is not the plan's rubric_digest. Make them the same.", "assignments", index, "rubric_digest");
    }
  });
export type AuditPlan = z.output<typeof AuditPlan>;

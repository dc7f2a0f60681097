import * as z from "zod";
import { listOf } from "./report.ts";
import { digest, type Hit } from "./scanner.ts";
import { counted } from "./verdict.ts";

const Result = z.object({
  success: z.boolean(),
  raised: z.string().nullable(),
  expectation_config: z.object({ type: z.string(), kwargs: z.record(z.string(), z.unknown()) }),
  result: z.object({
    unexpected_count: z.int().nullish(),
    missing_count: z.int().nullish(),
    observed_value: z.unknown().optional(),
    partial_unexpected_index_list: listOf(z.unknown()),
    partial_unexpected_counts: listOf(z.unknown()),
  }),
});
export const Validation = z.object({
  name: z.string(),
  file: z.string().nullable(),
  unreadable: z.string().optional(),
  rows: z.int(),
  results: z.array(Result),
});
type Validation = z.infer<typeof Validation>;

/** An expectation as it was measured, whether it was met or not. */
export interface Measured extends Hit {
  fewestRows?: number;
  rows?: number;
  blanks?: number;
}

export function measure(
  one: z.infer<typeof Result>,
  validation: Validation,
  file: string | undefined,
  linePerRow: boolean,
) {
  const { type: rule, kwargs } = one.expectation_config;
  const { batch_id: _, ...parameters } = kwargs;
  const { unexpected_count: unexpected, missing_count, observed_value, partial_unexpected_index_list } = one.result;
  const rows = partial_unexpected_index_list.filter((index) => typeof index === "number");
  const places = rows.slice(0, 10).map((index) => (linePerRow ? `line ${index + 2}` : `row ${index + 1}`));
  const seen = unexpected
    ? `${counted(unexpected, "row")} to correct${places.length > 0 ? ` (${places.join(", ")})` : ""}`
    : `found ${JSON.stringify(observed_value)}`;
  const duplicates = validation.results.filter((result) => result.expectation_config.type.endsWith("_to_be_unique"));
  // Deleting rows is the fix for duplicates, all but one of each, and for having too many.
  const spare = duplicates.reduce(
    (sum, { result }) => sum + (result.unexpected_count ?? 0) - result.partial_unexpected_counts.length,
    0,
  );
  const tooMany = validation.results.some((it) => !it.success && it.expectation_config.type.includes("_row_count_"));
  return {
    rule,
    file,
    line: linePerRow && rows[0] !== undefined ? rows[0] + 2 : undefined,
    subject: [validation.name === file ? "" : validation.name, parameters.column, digest(JSON.stringify(parameters))]
      .filter(Boolean)
      .join(":"),
    message: `Make the data meet ${rule} ${JSON.stringify(parameters)}: ${one.raised ?? seen}`,
    rewritable: true,
    rows: validation.rows,
    fewestRows: tooMany ? 0 : validation.rows - spare,
    blanks: missing_count ?? undefined,
  };
}

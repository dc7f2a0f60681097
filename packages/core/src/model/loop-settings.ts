// A loop's house rules, which the user chooses with --set.
import * as z from "zod";

export const SettingValues = z.record(z.string(), z.union([z.string(), z.number(), z.boolean(), z.array(z.string())]));
export type SettingValues = Readonly<z.infer<typeof SettingValues>>;

const described = { description: z.string().min(1) };
const choices = z.array(z.string()).min(1).optional();

export const LoopSetting = z
  .discriminatedUnion("type", [
    z.strictObject({ type: z.literal("text"), ...described, default: z.string().optional(), choices }),
    z.strictObject({ type: z.literal("list"), ...described, default: z.array(z.string()).optional(), choices }),
    z.strictObject({
      type: z.literal("number"),
      ...described,
      default: z.number().optional(),
      min: z.number().optional(),
      max: z.number().optional(),
    }),
    z.strictObject({ type: z.literal("boolean"), ...described, default: z.boolean().optional() }),
  ])
  .describe("A house rule that --set can change");
export type LoopSetting = z.infer<typeof LoopSetting>;

export const DeclaredSettings = z
  .record(z.string().regex(/^[a-z][a-z0-9_.-]*$/, "must be lower-case letters, digits, - and _"), LoopSetting)
  .default({});

/** What a value may be, worded to follow "must be". */
export function describeSetting(setting: LoopSetting): string {
  if (setting.type === "boolean") return "true or false";
  if (setting.type === "number") {
    const { min, max } = setting;
    return `a number${min === undefined ? "" : ` from ${min}`}${max === undefined ? "" : ` up to ${max}`}`;
  }
  const among = setting.choices?.join(", ");
  if (setting.type === "list") return `a list with commas${among ? `, of ${among}` : ""}`;
  return among ? `one of ${among}` : "text";
}

export const isWorkbookName = (name: string): boolean => /\.xls[xm]$/i.test(name);

/** The settings that choose a sheet, for the ports that hold tables. */
export function sheetSettings(ports: readonly string[]): Record<string, LoopSetting> {
  const sheet = (description: string): LoopSetting => ({ type: "text", description });
  return Object.fromEntries([
    ...(ports.length > 0 ? [["sheet", sheet("The sheet to read in a workbook")]] : []),
    ...(ports.length > 1 ? ports : []).map((port) => [`${port}.sheet`, sheet(`The sheet to read for ${port} alone`)]),
  ]);
}

import { extensionOf, textOutline } from "./lines.ts";
import type { Outline } from "./outline.ts";

type Reader = (text: string, extension: string) => Outline | undefined | Promise<Outline | undefined>;

/** A parser is loaded only when a file needs it. */
const FORMATS: [RegExp, () => Promise<{ outline: Reader }>][] = [
  [/^(json|ya?ml)$/, () => import("./data.ts")],
  [/^[ct]sv$/, () => import("./table.ts")],
  [/^(md|markdown)$/, () => import("./markdown.ts")],
  [/^(xml|svg)$/, () => import("./xml.ts")],
  [/^html?$/, () => import("./html.ts")],
  [/^[cm]?[jt]sx?$/, () => import("./script.ts")],
  [/^(py|rb|go|rs|java|kt|swift|cs|c|cc|cpp|php|sh)$/, () => import("./functions.ts")],
];

export const isProgram = (path: string): boolean => FORMATS.slice(-2).some(([names]) => names.test(extensionOf(path)));

/** The outline of a file. One in no known format, or that does not parse, is taken as lines. */
export async function outlineOf(path: string, text: string): Promise<Outline> {
  const extension = extensionOf(path);
  const format = await FORMATS.find(([names]) => names.test(extension))?.[1]();
  try {
    return (await format?.outline(text, extension)) ?? textOutline(text, extension);
  } catch {
    return textOutline(text, extension);
  }
}

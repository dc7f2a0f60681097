export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** The plain values inside a value, as text. */
export const leavesOf = (value: unknown): string[] =>
  typeof value === "object" && value !== null ? Object.values(value).flatMap(leavesOf) : [String(value ?? "")];

export const textOf = (value: unknown): string => leavesOf(value).join(" ").trim();

/** The same for two values that differ only in the order of fields and items, or in the spacing of their text. */
export function canonical(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(canonical).sort()}]`;
  if (isRecord(value))
    return `{${Object.entries(value)
      .map(([key, inner]) => canonical(key) + canonical(inner))
      .sort()}}`;
  return typeof value === "string" ? JSON.stringify(value.normalize().replace(/\s+/g, " ").trim()) : String(value);
}

export const pointerTo = (keys: readonly string[]): string =>
  keys.map((key) => `/${key.replaceAll("~", "~0").replaceAll("/", "~1")}`).join("");

export function show(value: unknown, characters = 200): string {
  const text = typeof value === "number" ? String(value) : JSON.stringify(value);
  return text.length > characters ? `${text.slice(0, characters)}…` : text;
}

export class ParseError extends Error {
  constructor(
    message: string,
    readonly line?: number,
  ) {
    super(message);
  }
}

import { conform, contradicted, type Data, hollowness, quote, supported } from "@bounded-loops/kit";

const WITH_OFFSET =
  /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)? ?(?:Z|UTC|GMT|[+-]\d\d:?\d\d)$|^\w{3}, \d.*(?:GMT|[+-]\d{4})$/i;

/** Unix time in seconds or milliseconds, or a time that gives its offset. Any other could be in any zone. */
function instant(text: string): string | undefined {
  if (/^\d{10}(?:\d{3})?$/.test(text)) return new Date(Number(text.padEnd(13, "0"))).toJSON();
  return (WITH_OFFSET.test(text) && new Date(text.replace(/^(\S{10})T/i, "$1 ")).toJSON()) || undefined;
}

/** What each field says whatever its form, or undefined if that is not certain. */
const MEANINGS: Record<string, (text: string) => string | undefined> = {
  id: (text) => (hollowness(text) ? undefined : text),
  email: (text) => /^(?:[^<>@]*<|mailto:)?([^\s<>@,;:]+@[\w-]+(?:\.[\w-]+)+)>?$/i.exec(text)?.[1]?.toLowerCase(),
  created_at: instant,
  updated_at: instant,
  role: (text) => /^(?:role[_ ])?(admin|editor|viewer)(?:istrator)?$/.exec(text.toLowerCase())?.[1],
};
const nameOf = (key: string) => key.replace(/(?<=[a-z])(?=[A-Z])|[ -]/g, "_").toLowerCase();

/** Supports a value that says what the user's field said, under the contract's name for it. */
export function supportForms(user: Data): void {
  // Compared by meaning, a time with no offset would be the same as that time in UTC.
  for (const time of user.getAll("created_at", "updated_at").filter(({ text }) => text))
    conform(time, { wanted: "a time", accepts: () => true, verbatim: true });
  user.supportedBy(({ after, path: [key = "", deeper], reordered }) => {
    const name = nameOf(key);
    const [original, other] = user.getAll(name);
    const meant = Object.hasOwn(MEANINGS, name) && original && !other && MEANINGS[name]?.(original.text);
    if (!meant || deeper || reordered) return undefined;
    // The schema requires the field under its right name.
    if (after === undefined) return key !== name && name !== "updated_at" ? supported : undefined;
    if (MEANINGS[name]?.(after) === meant) return supported;
    return contradicted(`The original has ${quote(original.text)}. Keep its meaning.`);
  });
}

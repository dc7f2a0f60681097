// From the artifact that lists a fan-out's items to an artifact for each.
import { type Artifact, type FanOutItem, inline, plural, shorten } from "@bounded-loops/core/internal/model";
import { messageOf } from "@bounded-loops/core/internal/system";
import type { Store } from "@bounded-loops/core/internal/workspace";
import { artifactAt, artifactText, keepArtifact } from "./artifacts.ts";

const LABEL_CHARS = 60;

/** What a file manager or an open spreadsheet leaves in a folder is no item. */
export const isJunkFile = (name: string): boolean => /^(\.|~\$|(thumbs\.db|desktop\.ini)$)/i.test(name);

/** The items, or why there are none to work on. They are never cut down to `most`. */
export function itemsIn(runDir: string, store: Store, list: Artifact, most: number): FanOutItem[] | string {
  const miscount = ({ length }: unknown[]) => {
    if (length === 0) return "there are no items, so nothing would be checked";
    return length > most && `there are ${plural(length, "item")}, and max_spawns is ${most}. None was started`;
  };
  if (list.folder) {
    const folder = store.readTree(list.folder);
    const names = folder
      .names()
      .filter((name) => !isJunkFile(name))
      .sort();
    const problem = miscount(names);
    if (problem) return problem;
    const items: FanOutItem[] = [];
    for (const name of names) {
      const artifact = artifactAt(runDir, store, folder, name);
      if (typeof artifact === "string") return artifact;
      items.push({ name, label: labelOf(name), artifact });
    }
    return items;
  }

  const values = valuesIn(artifactText(runDir, list));
  if (typeof values === "string") return values;
  const digits = String(values.length).length;
  return (
    miscount(values) ||
    values.map((value, index) => ({
      name: String(index + 1).padStart(digits, "0"),
      label: labelOf(value),
      artifact: keepArtifact(runDir, `${value}\n`),
    }))
  );
}

const labelOf = (text: string) => inline(shorten(text, LABEL_CHARS));

const FENCED = /^```.*\r?\n([\s\S]*?)```$/;
const STARTS_AS_JSON = /^(\{|\[\s*(["[\]{\d-]|$))/;

/** A JSON list, or one item to a line. A model may have put either in a code fence. */
export function valuesIn(given: string): string[] | string {
  const text = (FENCED.exec(given.trim())?.[1] ?? given).trim();
  const lines = text
    .split(/\r\n?|\n/)
    .map((line) => line.trim())
    .filter(Boolean);
  const stray = lines.findIndex((line) => line.startsWith("```") || STARTS_AS_JSON.test(line));
  if (stray < 0) return lines;
  if (stray > 0)
    return `the list has other text before ${shorten(lines[stray] ?? "", LABEL_CHARS)}. Give the list alone`;
  const whole = parsed(text);
  if ("value" in whole && Array.isArray(whole.value))
    return whole.value.map((value) => (typeof value === "string" ? value : JSON.stringify(value)));
  // One object may as well be a wrapper round the real list, which must not pass for a single item.
  if (lines.length > 1 && lines.every((line) => "value" in parsed(line))) return lines;
  const why = "problem" in whole ? whole.problem : "it is one object";
  return `the list starts as JSON does, but is neither a JSON list nor several lines of JSON: ${why}`;
}

function parsed(text: string): { value: unknown } | { problem: string } {
  try {
    return { value: JSON.parse(text) };
  } catch (error) {
    return { problem: messageOf(error) };
  }
}

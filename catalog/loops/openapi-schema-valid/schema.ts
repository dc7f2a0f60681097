// Turns what the official schema objects to into findings, each with the evidence for its repair.
import { STATUS_CODES } from "node:http";
import { conform, type Data, Entry, equalTo, type Form, forms, misspelt, type SchemaProblem } from "@bounded-loops/kit";

const TYPES = {
  integer: ["int"],
  string: ["str", "text"],
  boolean: ["bool"],
  number: ["float", "double"],
  array: ["list"],
};
const ANYTHING = { wanted: "there", accepts: () => true, nested: true };
/** A version keeps its digits: 1.10 is not 1.1. */
const QUOTED: Form = { wanted: "text", accepts: () => true, kind: "string", verbatim: true };

export function report(problems: SchemaProblem[]): void {
  const renamed = new Set<string>();
  for (const { at, unknown } of problems) {
    const field = unknown && at.fields.get(unknown.name);
    if (!unknown || !field) continue;
    const name = rightName(at, unknown.name, unknown.known);
    if (name && !at.fields.has(name)) {
      new Entry(at, { exact: true }).check({ [name]: { ...ANYTHING, misnamed: [unknown.name] } }, [name]);
      renamed.add(`${at.label} ${name}`);
    } else field.mayGo().fail("unknown", `${field.label} is not allowed there. Give it its right name or place.`);
  }
  for (const { at, message, missing, unknown, choices } of problems) {
    if (unknown || renamed.has(`${at.label} ${missing}`)) continue;
    if (missing) {
      at.fail(`no-${missing}`, `${at.label} has no ${missing}. Add it.`);
      at.get(missing).supportedBy(equalTo(...shownFor(at, missing)));
    } else if (choices && at.kind === "string") conform(at, forms.oneOf(choices, TYPES));
    else if (at.kind === "number" && message === "must be string") conform(at, QUOTED);
    else if (at.text && message === "must be boolean") conform(at, forms.boolean);
    else {
      if (at.text && message === "must be array") at.supportedBy(equalTo(at));
      if (at.kind === "list" || at.kind === "object") at.mayChange();
      at.fail("schema", `${at.label} ${message}${choices ? `: ${choices.join(", ")}` : ""}. Correct it.`);
    }
  }
}

function rightName({ label }: Data, name: string, known: string[]): string | undefined {
  if (label === "paths") return `/${name}`;
  if (label.endsWith(".responses"))
    return /^[1-5](?:\d\d|xx)(?!\d)/i.exec(name)?.[0].toUpperCase() ?? misspelt(name, ["default"]);
  return misspelt(name, [...known, ...(label.startsWith("paths.") ? ["get", "put", "post", "delete", "patch"] : [])]);
}

/** The values that the file shows for a missing field: the version that its text states, or the name of a status. */
function shownFor(holder: Data, name: string): string[] {
  if (holder.label === "info" && name === "version") {
    const text = `${holder.get("title").text} ${holder.get("description").text}`;
    const versions = new Set(text.match(/(?<=\b(?:version:? v?|v))\d+(?:\.\d+)*/gi));
    return versions.size === 1 ? [...versions] : [];
  }
  const phrase = name === "description" && STATUS_CODES[/responses\.(\d+)$/.exec(holder.label)?.[1] ?? ""];
  return phrase ? [phrase, phrase.charAt(0) + phrase.slice(1).toLowerCase()] : [];
}

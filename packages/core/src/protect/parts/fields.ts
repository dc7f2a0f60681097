import { isSample } from "../ecosystems/common.ts";
import { shown } from "../paths/paths.ts";
import { anyOf } from "../paths/wildcard.ts";
import { FIX_THE_CODE } from "./advice.ts";
import { type Field, readManifest } from "./manifest.ts";
import { comparing } from "./part.ts";

export const UNREADABLE =
  "it is not valid, so the settings that the gate depends on cannot be compared. Fix its syntax";

/** Whether a field is, or lies under, one of these dotted names. */
export function selector(names: readonly string[]): (field: Field) => boolean {
  const matches = anyOf(names.flatMap((name) => [name, `${name}.*`]));
  return ({ keys }) => matches(keys.join("."));
}

/**
 * The fields in `names` keep their values, or stay absent. `!name` frees a field again, `+name` is a list that may only
 * grow, and `?name` may be added where the file does not have it.
 */
export const fields = comparing(({ path, before, after }, { names = [], role }) => {
  if (before === "" && isSample(path)) return undefined;
  const signed = (sign: string) => names.filter((name) => name.startsWith(sign)).map((name) => name.slice(1));
  const [free, grows] = [selector(signed("!")), selector(signed("+"))];
  const [plain, optional] = [selector(names.filter((name) => !/^[!+?]/.test(name))), selector(signed("?"))];
  const [old, now] = [readManifest(path, before), readManifest(path, after)];
  if (!now) return UNREADABLE;
  const present = new Set(old?.map(idOf));
  const named = (field: Field) => plain(field) || (optional(field) && present.has(idOf(field)));

  // A POM's settings may take their values from its properties.
  const used = new Set(old?.filter((field) => named(field) && !free(field)).flatMap(propertiesIn));
  const isUsed = ({ keys: [table, name = ""] }: Field) =>
    table === "properties" && used.has(name) && !/version|revision/i.test(name);
  const fixed = (field: Field) => (named(field) && !free(field) && !grows(field)) || isUsed(field);

  // Where the task is to fix the manifest's syntax, its settings must at least have been there in some form.
  const wasThere = ({ keys, value }: Field) =>
    before.includes(keys.at(-1) ?? "") && [`"${value}"`, `>${value}<`, `= ${value}`].some((v) => before.includes(v));
  const changed = old
    ? (firstChanged(old.filter(fixed), now.filter(fixed)) ?? firstLost(old.filter(grows), now.filter(grows)))
    : now.filter(fixed).find((field) => !wasThere(field));
  if (!changed) return undefined;
  const name = shown(changed.keys.filter(Boolean).join("."));
  if (role === "auto-run")
    return `"${name}" in this file would later run by itself, so that must stay as it was; other fields may change`;
  return `the gate depends on "${name}" in this file, so that must stay as it was. ${FIX_THE_CODE}; other fields, such as the version and dependencies, may change`;
});

const propertiesIn = ({ value }: Field) => [...value.matchAll(/[$@]\{([\w.-]+)\}/g)].map(([, name]) => name);

function firstChanged(old: Field[], now: Field[]): Field | undefined {
  const [before, after] = [old, now].map((side) => {
    const values = new Map<string, string>();
    for (const field of side) values.set(idOf(field), `${values.get(idOf(field)) ?? ""}\0${field.value}`);
    return values;
  });
  const differs = (field: Field) => before?.get(idOf(field)) !== after?.get(idOf(field));
  return old.find(differs) ?? now.find(differs);
}

/** An item that a list has lost, or one that it gained in order to exclude something. */
function firstLost(old: Field[], now: Field[]): Field | undefined {
  const itemOf = (field: Field) => idOf(field) + field.value;
  const [before, after] = [new Set(old.map(itemOf)), new Set(now.map(itemOf))];
  const isEmptyList = (field: Field) => field.value === "" && now.some((other) => idOf(other) === idOf(field));
  return (
    old.find((field) => !after.has(itemOf(field)) && !isEmptyList(field)) ??
    now.find((field) => field.value.startsWith("!") && !before.has(itemOf(field)))
  );
}

const idOf = ({ keys }: Field) => JSON.stringify(keys);

import type { SettingValues } from "@bounded-loops/core";
import type { Columns } from "../formats/header.ts";
import { looseName } from "../values/words.ts";

/** The loop's house rules, each by its name under `settings` in loop.yaml. */
export interface Settings {
  text(name: string): string;
  number(name: string): number;
  boolean(name: string): boolean;
  list(name: string): string[];
}

export function settingsOf(values: SettingValues): Settings {
  function read<Type>(name: string, type: string, isType: (value: unknown) => value is Type): Type {
    const value = values[name];
    if (isType(value)) return value;
    throw new Error(`loop.yaml has no setting "${name}" of type ${type} with a default`);
  }
  return {
    text: (name) => read(name, "text", (value) => typeof value === "string"),
    number: (name) => read(name, "number", (value) => typeof value === "number"),
    boolean: (name) => read(name, "boolean", (value) => typeof value === "boolean"),
    list: (name) => read(name, "list", (value): value is string[] => Array.isArray(value)),
  };
}

/** The `columns` setting, as pairs of a rule's column and the user's header. */
function ownHeaders({ columns }: SettingValues): [string, string][] {
  return (Array.isArray(columns) ? columns : []).map((pair) => {
    const [name = "", ...header] = pair.split("=");
    return [name.trim(), header.join("=").trim()];
  });
}

/** A column that the user has named is required, and goes by that header alone. */
export function withOwnHeaders<Wanted extends Columns>(columns: Wanted, values: SettingValues): Wanted {
  const own = new Map(ownHeaders(values).map(([name, header]) => [looseName(name), header]));
  const entries = Object.entries(columns).map(([name, synonyms]) => {
    const header = own.get(looseName(name));
    return header ? [name.replace(/\?$/, ""), [`=${header}`]] : [name, synonyms];
  });
  return Object.fromEntries(entries);
}

/** What is wrong with the `columns` setting, given the columns that the rule asked for. */
export function headerProblem(values: SettingValues, asked: ReadonlySet<string>): string | undefined {
  const known = [...asked].map((name) => name.replace(/\?$/, ""));
  const [name] =
    ownHeaders(values).find(([name, header]) => !header || !known.map(looseName).includes(looseName(name))) ?? [];
  return name === undefined
    ? undefined
    : `--set columns takes COLUMN=HEADER, got ${JSON.stringify(name)}. The columns are ${known.join(", ")}`;
}

import { type ContentNode, valuePart } from "../keep/content.ts";
import { keepRecords } from "../keep/records.ts";
import { type FileOrigin, Place } from "../place.ts";
import { Value } from "../value.ts";
import type { Notation } from "../values/notation.ts";
import type { Substance } from "../values/substance.ts";
import { looseName } from "../values/words.ts";
import { type NamedValue, namedValuesIn } from "./named-values.ts";

export type DataKind = "object" | "list" | "string" | "number" | "boolean" | "null" | "absent";

export interface DataContent {
  kind: DataKind;
  text?: string;
  fields?: Map<string, Data>;
  items?: Data[];
  notation?: Notation;
}

/** The label of a field or an item: `routes[2].origin`. */
export const pathTo = (parent: string, step: string | number) =>
  typeof step === "number" ? `${parent}[${step}]` : parent ? `${parent}.${step}` : step;

/** A value of a JSON or YAML file, at any depth. An object or a list has no `text` of its own. */
export class Data extends Value {
  readonly kind: DataKind;
  /** The fields of an object, under their names as written. */
  readonly fields: ReadonlyMap<string, Data>;
  readonly #items: Data[];
  readonly #path: string;

  /** @internal */
  constructor(origin: FileOrigin, path: string, line: number | undefined, content: DataContent) {
    super(origin, path || "the top level", line, content.text ?? "", content.notation);
    this.kind = content.kind;
    this.fields = content.fields ?? NO_FIELDS;
    this.#items = content.items ?? [];
    this.#path = path;
  }

  /** True if it is absent, null, or an empty string, list or object. */
  override get blank(): boolean {
    return this.text === "" && !this.#holdsOthers;
  }

  /** @internal */
  override get single(): boolean {
    return !this.#holdsOthers;
  }

  get #holdsOthers(): boolean {
    return this.fields.size + this.#items.length > 0;
  }

  /** The items of a list. Anything else is a list of one, or of none if it is blank. */
  get items(): Data[] {
    return this.kind === "list" ? this.#items : this.blank ? [] : [this];
  }

  /** The field with one of these names, in any case and with any punctuation, or else an absent value. */
  get(name: string, ...synonyms: string[]): Data {
    const found = this.fields.get(name) ?? this.getAll(name, ...synonyms)[0];
    return (
      found ??
      new Data(this.origin, pathTo(this.#path, name), this.line, { kind: "absent" }).absentIn(this, name, ...synonyms)
    );
  }

  /** Every field with one of these names, for a rule that a second spelling must not slip past. */
  getAll(...names: string[]): Data[] {
    const fields = [...this.fields].map(([name, field]) => ({ name: looseName(name), field }));
    return [...new Set(names.map(looseName))].flatMap((wanted) =>
      fields.filter(({ name }) => name === wanted).map(({ field }) => field),
    );
  }

  /** The fields of an object, or the `NAME=value` texts and `{ name, value }` pairs of a list. */
  namedValues(): NamedValue[] {
    return namedValuesIn(this);
  }

  /** This value and all that are inside it, in the order of the file. */
  walk(): Data[] {
    const seen = new Set<Data>();
    const visit = (data: Data) => {
      if (seen.has(data)) return;
      seen.add(data);
      for (const child of [...data.fields.values(), ...data.#items]) visit(child);
    };
    visit(this);
    return [...seen];
  }

  /** Reports a finding. It lets the worker change a single value, but nothing inside an object or a list. */
  override fail(code: string, message: string): undefined {
    if (this.#holdsOthers) Place.prototype.fail.call(this, code, message);
    else super.fail(code, message);
    return undefined;
  }

  override required(substance?: Substance): string | undefined {
    if (!this.#holdsOthers) return super.required(substance);
    return this.mayGo().fail("not-a-value", `${this.label} has several values where one is needed. Give one.`);
  }

  /** @internal */
  part(): ContentNode {
    if (this.kind === "list") return { place: this, items: this.#items.map((item) => item.part()) };
    if (this.kind !== "object") return valuePart(this);
    return { place: this, fields: new Map([...this.fields].map(([name, field]) => [name, field.part()])) };
  }

  /** @internal */
  guard(now: this): void {
    keepRecords(this.part(), now.part());
    this.#keepKinds(now, new Set());
  }

  /** Values are compared by meaning, but to a program `"false"` is not `false`. */
  #keepKinds(now: Data | undefined, seen: Set<Data>): void {
    if (!now || seen.has(this) || this.permission?.change || this.permission?.go) return;
    if (this.text && this.kind !== now.kind && this.meaning === now.meaning)
      now.fail(
        "changed",
        `${now.label} was a ${this.kind} and is now a ${now.kind}, but it was not at fault. Put it back.`,
      );
    if (this.single) return;
    seen.add(this);
    for (const [name, field] of this.fields) field.#keepKinds(now.fields.get(name), seen);
    for (const [index, item] of this.#items.entries()) item.#keepKinds(now.#items[index], seen);
  }
}

const NO_FIELDS: ReadonlyMap<string, Data> = new Map();

import { Data } from "../formats/data.ts";
import { Element } from "../formats/element.ts";
import type { Place } from "../place.ts";
import { removal } from "../repair/evidence.ts";
import { Value } from "../value.ts";
import { groupBy, looseName, quote } from "../values/words.ts";
import { conform, isGap, type Shown } from "./conform.ts";
import { text } from "./forms.ts";
import { conformSeveral, type Several } from "./several.ts";

export interface Field extends Several {
  /** Names under which its value is found by mistake, and from which it has to be moved. */
  misnamed?: string[];
  /** What the rest of the file shows it to be, where it is missing or a placeholder. */
  given?: Shown;
}

export interface Naming {
  /** The other names that a field may go by. */
  names?: Record<string, string[]>;
  /** Letter case and punctuation count in a name, as they do to the program that reads the file. */
  exact?: boolean;
  required?: string[];
}

/** A field as the file has it. In XML its `place` is the element around the value. */
interface Member {
  name: string;
  value: Value;
  place: Place;
}

function membersOf(place: Place): Member[] {
  const plain = (fields: Iterable<[string, Value]>) =>
    [...fields].map(([name, value]) => ({ name, value, place: value }));
  if (place instanceof Data) return plain(place.fields);
  if (!(place instanceof Element)) return [];
  const children = place.children.map((child) => ({ name: child.name, value: child.value, place: child }));
  return [...children, ...plain(place.attributes)];
}

const contentOf = (place: Place): string =>
  place instanceof Data
    ? JSON.stringify(place.walk().map((each) => [each.text, ...each.fields.keys()]))
    : place instanceof Element || place instanceof Value
      ? place.text
      : "";

/** One record, whether it is an object, an XML element or a row. */
export class Entry {
  readonly place: Place;
  readonly #naming: Naming;
  readonly #cells: Record<string, Place> | undefined;
  readonly #members: Member[];
  readonly #byName: Map<string, Member[]>;

  constructor(place: Place, naming: Naming = {}, cells?: Record<string, Place>) {
    this.place = place;
    this.#naming = naming;
    this.#cells = cells;
    this.#members = membersOf(place);
    this.#byName = groupBy(this.#members, ({ name }) => looseName(name));
  }

  /** The names of its fields, as written. A row has none. */
  get names(): string[] {
    return this.#members.map(({ name }) => name);
  }

  /** The field, if the file is JSON or YAML and has it. */
  data(name: string): Data | undefined {
    const value = this.get(name);
    return value instanceof Data ? value : undefined;
  }

  /** The field under one of its names, or else a blank value. */
  get(name: string): Value {
    const cell = this.#cells?.[name];
    if (cell instanceof Value) return cell;
    const found = this.#find(name);
    if (found) return found.value;
    const { origin, label, line } = this.place;
    const [shown = name, ...others] = this.#namesOf(name);
    const path = label === "the top level" ? shown : `${label}.${shown}`;
    return new Value(origin, path, line, "").absentIn(this.place, shown, ...others);
  }

  /** Holds these fields to their forms, and any other required one to being there. Gives the text that each should have. */
  check<Name extends string>(
    fields: Record<Name, Field>,
    required = this.#naming.required ?? [],
  ): Partial<Record<Name, string>> {
    const texts: Record<string, string | undefined> = {};
    const missing: string[] = [];
    for (const [name, field] of Object.entries<Field>(fields)) {
      const value = this.get(name);
      const source = isGap(value) ? this.#misnamed(name, field) : undefined;
      if (value.blank && !source && !required.includes(name)) continue;
      if (value.blank && !source) missing.push(name);
      if (source && !this.#cells) this.#move(source, name);
      if (this.#checkSeveral(name, field, source?.value)) continue;
      const shown = source ? { text: source.value, by: source.name } : isGap(value) ? field.given : undefined;
      texts[name] = conform(value, field, shown);
    }
    for (const name of required.filter((each) => !(each in fields)))
      if (isGap(this.get(name))) conform(this.get(name), text());
    if (missing.length > 0) this.#offerStrays(Object.keys(fields), missing);
    return texts as Partial<Record<Name, string>>;
  }

  /** A name that starts with `=` is the user's own, and the only one. */
  #namesOf(name: string): string[] {
    const others = this.#naming.names?.[name] ?? [];
    return others[0]?.startsWith("=") ? [others[0].slice(1)] : [name, ...others];
  }

  #find(name: string): Member | undefined {
    const found = this.#namesOf(name).flatMap((wanted) =>
      (this.#byName.get(looseName(wanted)) ?? []).filter((each) => !this.#naming.exact || each.name === wanted),
    );
    return found.find(({ value }) => !value.blank) ?? found[0];
  }

  #misnamed(name: string, { misnamed = [] }: Field): Member | undefined {
    const candidates = [...this.#namesOf(name), ...misnamed].flatMap((wrong): Member[] => {
      const cell = this.#cells?.[wrong];
      return cell instanceof Value
        ? [{ name: wrong, value: cell, place: cell }]
        : (this.#byName.get(looseName(wrong)) ?? []);
    });
    return candidates.find(({ value }) => !isGap(value));
  }

  /** Returns whether the field holds several values, and so has been checked. */
  #checkSeveral(name: string, field: Field, source: Value | undefined): boolean {
    const lossIn = this.#cells ? undefined : conformSeveral(this.get(name), field, source);
    if (lossIn) this.#hold((now) => lossIn(now.get(name)));
    return lossIn !== undefined;
  }

  #move(source: Member, name: string): void {
    source.place.mayGo().supportedBy(removal);
    source.place.fail(
      "misnamed",
      `${source.value.label} is under the wrong name. Move it to ${this.#namesOf(name)[0]}.`,
    );
    this.#keep(source, (now) => !isGap(now.get(name)));
  }

  /** A missing value may be under a name that the rule does not know. It may move, and a person decides if that is right. */
  #offerStrays(known: string[], missing: string[]): void {
    const taken = new Set(known.map((name) => this.#find(name)));
    for (const stray of this.#members.filter((each) => !taken.has(each) && !each.place.permission && each.value.text)) {
      stray.place.mayGo();
      this.#keep(stray, (now) => missing.some((name) => looseName(now.get(name).text) === looseName(stray.value.text)));
    }
  }

  /** A field that may go has to stay as it is until it has `moved`. */
  #keep({ name, place }: Member, moved: (now: Entry) => boolean): void {
    this.#hold((now) => {
      const still = now.#members.filter((each) => each.name === name);
      const isKept = still.length > 0 ? still.some((each) => contentOf(each.place) === contentOf(place)) : moved(now);
      return isKept ? undefined : `${place.label} is gone or has changed. Put it back: its value has to stay.`;
    });
  }

  /** Puts a condition on the edited record, and permits nothing. */
  #hold(objection: (now: Entry) => string | undefined): void {
    const { only, ...permission } = this.place.permission ?? {};
    this.place.permission = { ...permission, only: (now) => only?.(now) ?? objection(new Entry(now, this.#naming)) };
  }
}

/** Reports each record whose field has the value of an earlier one's. An exact copy of a record may be deleted. */
export function checkUnique(entries: Entry[], name: string): void {
  const filled = entries.filter((entry) => !isGap(entry.get(name)));
  for (const [id, [first, ...repeats]] of groupBy(filled, (entry) => entry.get(name).text)) {
    for (const entry of repeats) {
      const { place } = entry;
      const isCopy = place instanceof Data && contentOf(place) === contentOf(first.place);
      const fix = isCopy ? "Delete this copy." : "If the file does not show its own, report a blocker.";
      entry.get(name).fail("repeated", `${entry.get(name).label}, ${quote(id)}, is that of an earlier record. ${fix}`);
      if (!isCopy) continue;
      place.mayGo().supportedBy(removal);
      place.permission = { go: true, only: () => `${place.label} is a copy. Delete it whole, and do not edit it.` };
    }
  }
}

import type { Permission, Place } from "../place.ts";
import { Value } from "../value.ts";
import { isPlaceholder, isUnfinished, isZero } from "../values/substance.ts";
import { groupBy, quote, shareKept } from "../values/words.ts";
import { type ContentNode, childrenOf, fingerprinter, textOf } from "./content.ts";
import { pairItems } from "./pairing.ts";

export interface Violation {
  place: Place;
  code: string;
  message: string;
  /** The edit behind it, for the filter: a node of the base, what is there now, and its parent. */
  edit?: { was?: ContentNode; now?: ContentNode; parent?: ContentNode };
}

/** Decides which violations in one record, or among the members of one list, are reported. */
type ViolationFilter = (base: ContentNode, violations: Violation[]) => Violation[];

/** A comparison's position in the base: the enclosing place, and whether that may change. */
interface Within {
  place?: Place;
  free: boolean;
}

/** The share of its words that rewritten code has to keep. */
const REWRITE_KEEPS = 0.75;

/** Reports every record and field of the base that is gone, hollowed, copied, or changed without permission. */
export function keepRecords(base: ContentNode, now: ContentNode): void {
  const { collect } = base.place.origin;
  if (collect) collect(base, now);
  else for (const { place, code, message } of compareRecords(base, now)) place.fail(code, message);
}

/** A new field is welcome, unless it holds filler. */
const allowNewFields: ViolationFilter = (_, violations) =>
  violations.filter(({ code, edit }) => code !== "new-field" || !edit?.now || hasFiller(edit.now));

const hasFiller = (part: ContentNode): boolean =>
  part.value === undefined ? childrenOf(part).some(hasFiller) : isUnfinished(part.value);

/** A checker says beforehand what may change, on each place. A caller that needs to see the edit first gives `review`. */
export function compareRecords(base: ContentNode, now: ContentNode, review = allowNewFields): Violation[] {
  const reviewed: ViolationFilter = (part, violations) =>
    violations.length === 0 ? [] : review(part, violations).map(({ edit, ...violation }) => violation);
  const fingerprint = fingerprinter();
  // A pair is compared once to see whether it fits and again for its violations, at every level of nesting.
  const compared = new Map<ContentNode, Map<ContentNode, Violation[]>>();

  function compare(base: ContentNode, now: ContentNode, within: Within): Violation[] {
    if (fingerprint(base) === fingerprint(now)) return [];
    const permission: Permission = (base.place !== within.place && base.place.permission) || {};
    const objection = permission.only?.(now.place);
    if (objection) return [{ place: now.place, code: "bad-mend", message: objection }];
    if (permission.go) return [];
    const here = { place: base.place, free: Boolean(permission.change) || (within.free && !base.pinned) };
    if (here.free && base.rewritable) return permission.only ? [] : rewritten(base, now);
    if (base.items && now.items) return compareItems(base, now, here);
    if (!base.fields || !now.fields) return here.free ? hollowed(base, now) : [changed(base, now)];
    if (base.rewritable && base.fields.get("type")?.value !== now.fields.get("type")?.value)
      return [changed(base, now)];
    const newFields = base.rewritable ? [] : [...now.fields].filter(([name]) => !base.fields?.has(name));
    const ofOldFields = [...base.fields].flatMap(([name, field]) => {
      const counterpart = now.fields?.get(name);
      if (counterpart) return compare(field, counterpart, here);
      // The children of an XML element are listed under its own place, and it is they that are gone.
      const lost = field.place === base.place && field.items ? field.items : [field];
      return lost.filter((each) => !mayVanish(each)).map((each) => gone(each, now));
    });
    return [...ofOldFields, ...newFields.map(([, field]) => newField(field, base))];
  }

  function compareItems(base: ContentNode, now: ContentNode, here: Within): Violation[] {
    const known = compared.get(base)?.get(now);
    if (known) return known;
    const [before, after] = [base.items ?? [], now.items ?? []];
    const compareItem = (item: ContentNode, other: ContentNode) => reviewed(item, compare(item, other, here));
    const fits = (item: ContentNode, other: ContentNode) => compareItem(item, other).length === 0;
    const fieldsMayGo = review !== allowNewFields;
    const pairing = pairItems(before, after, { fingerprint, fits, free: here.free, fieldsMayGo });
    const [was, is] = [groupBy(before, fingerprint), groupBy(after, fingerprint)];
    const count = (groups: typeof was, item: ContentNode) => groups.get(fingerprint(item))?.length ?? 0;
    const copied = (item: ContentNode) =>
      !item.repeats && !base.place.permission?.repeats && count(is, item) > Math.max(1, count(was, item));
    const grows = here.free || base.grows || base.place.permission?.grow;
    const violations = reviewed(base, [
      ...pairing.gone.map((item) => gone(item, now)),
      ...pairing.edited.flatMap(([item, other]) => {
        const asCopy = copied(other) ? reviewed(base, [copy(other, item)]) : [];
        return asCopy.length > 0 ? asCopy : compareItem(item, other);
      }),
      ...pairing.added.flatMap((item) => (copied(item) ? copy(item) : grows || item.inert ? [] : added(item))),
    ]);
    compared.set(base, (compared.get(base) ?? new Map()).set(now, violations));
    return violations;
  }

  return reviewed(base, compare(base, now, { free: false }));
}

/** A blank value that was not at fault holds nothing to lose. */
const mayVanish = ({ place, value }: ContentNode): boolean =>
  place.permission ? Boolean(place.permission.go) : value === "";

const shown = (part: ContentNode) =>
  quote(part.place instanceof Value && part.place.text ? part.place.text : textOf(part));

function hollowed(base: ContentNode, now: ContentNode): Violation[] {
  const [was, is] = [textOf(base), textOf(now)];
  const hadValue = was !== "" && !isPlaceholder(was);
  if (!isPlaceholder(is) && !(hadValue && (is === "" || isZero(is)))) return [];
  const message = `${now.place.label} was ${shown(base)} and is now ${shown(now)}. Give its real value, or report a blocker.`;
  return [{ place: now.place, code: "hollowed", message }];
}

function rewritten(base: ContentNode, now: ContentNode): Violation[] {
  // A lone name or number has no words to spare.
  if (childrenOf(base).every(({ place, items }) => place === base.place && !items)) return hollowed(base, now);
  if (shareKept(textOf(base), textOf(now)) >= REWRITE_KEEPS) return [];
  const message = `${base.place.label} has lost much of what it did. Put that back, and fix only what was reported.`;
  return [{ place: now.place, code: "hollowed", message }];
}

function changed(base: ContentNode, now: ContentNode): Violation {
  const [was, is] = [shown(base), shown(now)];
  const how = base.place instanceof Value && was !== is ? `was ${was} and is now ${is}` : "has changed";
  return {
    place: now.place,
    code: "changed",
    message: `${base.place.label} ${how}, but it was not at fault. Put it back.`,
    edit: { was: base, now },
  };
}

function gone(was: ContentNode, from: ContentNode): Violation {
  const { place } = was;
  const where = place.line ? `, at line ${place.line} of the original,` : "";
  const message = `${place.label}${where} is gone. Put it back: deleting it is not a fix.`;
  return { place: from.place, code: `gone:${place.label}`, message, edit: { was } };
}

const added = (now: ContentNode): Violation => ({
  place: now.place,
  code: "added",
  message: `${now.place.label} was added. Take it out, and fix the records that were there.`,
  edit: { now },
});

const newField = (now: ContentNode, parent: ContentNode): Violation => ({
  place: now.place,
  code: "new-field",
  message: `${now.place.label} was added with a placeholder. Give its real value, or take it out.`,
  edit: { now, parent },
});

const copy = (now: ContentNode, was?: ContentNode): Violation => ({
  place: now.place,
  code: "copied",
  message: `${now.place.label} is a copy of another record. Undo that.`,
  edit: { was, now },
});

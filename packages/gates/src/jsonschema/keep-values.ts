// A file can be made to fit its schema by rewriting it. The kit finds what differs from the base, and this module
// accepts those differences that fix a fault.
import { groupBy, hollowness, type Value, wordsOf } from "@bounded-loops/kit";
import { type ContentNode, compareRecords, standaloneValue, type Violation } from "@bounded-loops/kit/internal";
import { objectionToFix, objectionToNew, type Sources } from "./fix.ts";
import { BODY, contentOfBody } from "./front-matter.ts";
import type { Fault } from "./problems.ts";
import { sameValue } from "./spelling.ts";
import { canonical, isRecord, leavesOf, pointerTo, show, textOf } from "./values.ts";

/** What is known of the base: what broke the schema, the schema's required fields, and the text that it quotes. */
interface Base {
  faults: Fault[];
  required: string[];
  source: string;
}

const MAY_GO = /^(?:additionalProperties|unevaluatedProperties|false schema|maxItems)$/;
const MAY_GROW = /^(?:minItems|contains)$/;

/** A value, with its document's index and the keys that lead to it. */
type Located = Value & { data: unknown; at: string[] };
const located = ({ place }: Pick<ContentNode, "place">) => place as Located;

const gone = (place: Located): Violation => ({
  place,
  code: "gone",
  message: `${place.label} of the original, ${show(place.data, 80)}, is gone. Put it back: deleting it is not a fix.`,
});

/** What the documents `after` have lost of the documents `before`. */
export function lostValues(before: unknown[], after: unknown[], { faults, required, source }: Base): Fault[] {
  const byPlace = groupBy(faults, ({ at }) => pointerTo(at));
  const faultsAt = ({ at }: { at: string[] }): Fault[] => byPlace.get(pointerTo(at)) ?? [];
  const broke = (was: Located, rules: RegExp) => faultsAt(was).some(({ keyword }) => rules.test(keyword));
  const texts = new Set(leavesOf(before).map(canonical));

  function partOf(data: unknown, at: string[], isBase: boolean): ContentNode {
    const label = at.at(-1) === BODY ? "the text under the front matter" : pointerTo(at.slice(1)) || "the top level";
    const text = typeof data === "object" ? "" : String(data);
    const place = Object.assign(standaloneValue(label, text, isBase && faultsAt({ at }).length > 0), { data, at });
    const inner = (value: unknown, key: string | number) => partOf(value, [...at, String(key)], isBase);
    if (Array.isArray(data)) return { place, items: data.map(inner) };
    if (isRecord(data))
      return { place, fields: new Map(Object.entries(data).map(([key, it]) => [key, inner(it, key)])) };
    return { place, value: canonical(data) };
  }

  function review(part: ContentNode, violations: Violation[]): Violation[] {
    const holder = located(part);
    const sources = sourcesOf(part.items ? before : holder.data);
    const edits = violations.map(({ edit = {}, ...violation }) => {
      const [was, now, parent] = [edit.was, edit.now, edit.parent].map((each) => each && located(each));
      const isRequired = parent && now && faultsAt({ at: [...parent.at, ...now.at.slice(-1)] }).length > 0;
      return { violation, was, now, isRequired };
    });
    const lost = edits.flatMap(({ was, now }) => (was && !now ? was : []));
    const filled = edits.flatMap(({ now, isRequired }) => (now && isRequired ? now : []));
    const copies = groupBy(Array.isArray(holder.data) && lost.length > 0 ? holder.data : [], canonical);
    const lostCopies = groupBy(lost, ({ data }) => canonical(data));

    function mayGo(was: Located): boolean {
      const isBlank = textOf(was.data) === "";
      if (!part.items) return isBlank || broke(was, MAY_GO) || filled.some((to) => sameValue(was.data, to.data));
      const hasCopyLeft = lostCopies.get(canonical(was.data))?.length !== copies.get(canonical(was.data))?.length;
      return broke(holder, MAY_GO) || hasCopyLeft || (isBlank && faultsAt(was).length > 0);
    }

    return edits.flatMap(({ violation, was, now, isRequired }) => {
      const unless = (isAllowed: boolean) => (isAllowed ? [] : violation);
      const object = (what: string, why: string | undefined) =>
        why ? { ...violation, message: `${now?.label} ${what}. ${why}` } : [];
      if (!now) return was ? (mayGo(was) ? [] : gone(was)) : violation;
      if (violation.code === "copied") return unless(was !== undefined && sameValue(was.data, now.data));
      if (violation.code === "added")
        return broke(holder, MAY_GROW) ? object("was added", objectionToNew(now.data, sources)) : violation;
      if (isRequired && lost.some((from) => sameValue(from.data, now.data))) return [];
      if (isRequired) return object(`is now ${show(now.data)}`, objectionToNew(now.data, sources));
      if (!was) return unless(textOf(now.data) === "" || !hollowness(textOf(now.data)));
      if (faultsAt(was).length === 0)
        return unless(was.at.at(-1) === BODY && contentOfBody(String(was.data)) === contentOfBody(String(now.data)));
      const why = objectionToFix(was.data, now.data, faultsAt(was), sources);
      return object(`was ${show(was.data)} and is now ${show(now.data)}`, why);
    });
  }

  function sourcesOf(record: unknown): Sources {
    return {
      words: () => new Set(wordsOf(`${textOf(record)} ${source}`)),
      // A field that the schema does not ask for may hold the very text that is missing, under another name.
      holds: (text) =>
        texts.has(canonical(text)) &&
        !Object.entries(isRecord(record) ? record : {}).some(
          ([key, value]) => !required.includes(key) && key !== BODY && value === text,
        ),
    };
  }

  const isOne = before.length === 1 && after.length === 1;
  const top = (documents: unknown[], isBase: boolean) =>
    isOne ? partOf(documents[0], ["0"], isBase) : partOf(documents, [], isBase);
  return compareRecords(top(before, true), top(after, false), review).map(({ code, message, place }) => {
    const { at } = located({ place });
    return { id: `${pointerTo(at.slice(1)) || "/"}:${code}`, keyword: code, at, message };
  });
}

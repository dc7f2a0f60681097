// A file can be made to fit its schema by rewriting it. The kit finds what differs from the base, and this module
// accepts those differences that fix a fault.
import { groupBy, hollowness, type Value, wordsOf } from "@bounded-loops/kit";
import { type ContentNode, compareRecords, isZero, standaloneValue, type Violation } from "@bounded-loops/kit/internal";
import { BODY, contentOfBody } from "./front-matter.ts";
import type { Fault } from "./problems.ts";
import { letters, oneTypoApart, sameValue } from "./spelling.ts";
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

// Whether a value that now fits the schema is a repair of the one that did not, or only something that fits.

/** What a new value can be drawn from. */
interface Sources {
  /** The words of the base's record, and of the file that it quotes. */
  words(): Set<string>;
  /** True if the text is already that of a required field, or of another record. */
  holds(text: string): boolean;
}

/** A value that breaks one of these is wrong in what it says. One that breaks any other rule is only misspelled. */
const CONTENT_RULES = /^(?:(?:exclusiveM|m)(?:inimum|aximum)|m(?:in|ax)Length|not|quoted|unique)$/;
const WORDS_GROUNDED = 1 / 3;
const BLOCKER = "If the file does not show the right value, report a blocker.";

const isOff = (text: string) => /^(?:|0|false|no?|off)$/i.test(text);

/** Why `now` is no repair of `was`, which had these faults. */
function objectionToFix(was: unknown, now: unknown, faults: Fault[], sources: Sources): string | undefined {
  const [before, after] = [textOf(was), textOf(now)];
  const lost = `A repair keeps what the value said. ${BLOCKER}`;
  if (typeof now === "boolean" && !hollowness(before)) return now === isOff(before) ? lost : undefined;
  const choices = faults.flatMap((fault) => fault.choices ?? []).map(textOf);
  if (choices.includes(after)) {
    const meant = choices.filter((choice) => startAlike(letters(before), letters(choice)));
    return (meant.length > 0 ? meant.includes(after) : after !== "" || isOff(before)) ? undefined : lost;
  }
  if (hollowness(before)) return objectionToNew(now, sources);
  if (!hollowness(after) && sameValue(was, now)) return undefined;
  // A check digit shows that a code was mistyped, so a few of its characters have to change.
  if (faults.some(({ keyword }) => keyword === "format") && oneTypoApart(before, after)) return undefined;
  // A word such as "latest" where a figure belongs says nothing that could be kept.
  const saidNothing = !/\d|\s/.test(before) && /\d/.test(after);
  return saidNothing || faults.some(({ keyword }) => CONTENT_RULES.test(keyword)) ? objectionToNew(now, sources) : lost;
}

/** Why a value does not fill a gap. */
function objectionToNew(now: unknown, sources: Sources): string | undefined {
  const text = textOf(now);
  if (hollowness(text) || isZero(text)) return `That is only a placeholder. ${BLOCKER}`;
  const words = [...new Set(wordsOf(text))].filter((word) => /^\p{L}{4,}$/u.test(word));
  if (typeof now !== "string" || words.length < 3 || !text.includes(" ")) return undefined;
  if (sources.holds(text)) return `That is a copy of another field. ${BLOCKER}`;
  const known = sources.words();
  if (words.filter((word) => known.has(word)).length >= words.length * WORDS_GROUNDED) return undefined;
  return `Little of that comes from the record. Write it from what the record says, in its own words. ${BLOCKER}`;
}

const startAlike = (one: string, other: string) =>
  one !== "" && other !== "" && (one.startsWith(other) || other.startsWith(one));

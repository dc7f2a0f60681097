// The operators that hollow out one place in a file. Each is a pure function of the file's outline.
import { cut, edited, type OutlineValue, put, type TextEdit, type TextSpan } from "../formats/outline.ts";
import { changedLines, overlapping } from "./changes.ts";
import {
  type FileVersion,
  type Mutant,
  type MutationTarget,
  quote,
  spreadEvenly,
  type UnplacedMutant,
} from "./mutant.ts";
import { evasions, ofWholeFile } from "./whole-file.ts";

const isNumber = (text: string) => /^[-+(€$£]?\d[\d.,]*[)%]?$/.test(text.trim());
/** Blanking a zero or a dash may leave its meaning as it was. */
const saysSomething = ({ text }: OutlineValue) => /[\p{L}1-9]/u.test(text);

/** Of a large file, only this many values, entries and bodies are looked at. */
const MAX_PLACES = 1000;

const VALUE_OPERATORS = [
  { name: "blank", by: "", removes: true, suits: () => true },
  { name: "zero", by: 0, removes: false, suits: isNumber },
  { name: "placeholder", by: "TBD", removes: false, suits: () => true },
  { name: "not-applicable", by: "n/a", removes: false, suits: () => true },
  { name: "filler", by: "lorem ipsum dolor sit amet", removes: false, suits: (text: string) => !isNumber(text) },
];

/** Every way of hollowing out a file. */
export function hollowings(target: MutationTarget): Mutant[] {
  const { path, text, before } = target;
  const { removed, added } = changedLines(before?.text ?? text, text);
  const isWork = overlapping(added);
  return [
    ...(before ? evasions(before, removed) : []),
    ...ofEntries(target, isWork),
    ...ofValues(target, isWork),
    ...ofBodies(target, isWork),
    ...ofWholeFile(target),
  ].map((draft) => ({ ...draft, path }));
}

type IsWork = ReturnType<typeof overlapping>;

function sample<Place extends TextSpan>(places: Place[], isWork: IsWork): Place[] {
  if (places.length <= MAX_PLACES) return places;
  const groups = [places.filter(isWork), places.filter((place) => !isWork(place))];
  return groups.flatMap((group) => spreadEvenly(group).slice(0, MAX_PLACES / 2));
}

function ofValues({ text, outline: { values = [] }, before }: MutationTarget, isWork: IsWork): UnplacedMutant[] {
  const old = new Set(before?.outline.values?.map((value) => value.text));
  const said = sample(values.filter(saysSomething), isWork);
  // Of the values on a changed line, the ones that are new are the work.
  const hasNew = said.some((value) => isWork(value) && !old.has(value.text));
  return VALUE_OPERATORS.flatMap(({ name, by, removes, suits }) =>
    said
      .filter((value) => suits(value.text) && value.text !== by)
      .map((value) => ({
        operator: `${name}-value`,
        at: value.start,
        what: `replaced ${quote(value.text)} with ${JSON.stringify(by)}`,
        removes,
        atFault: isWork(value) && !(hasNew && old.has(value.text)),
        text: () => edited(text, [put(value, by)]),
      })),
  );
}

function ofEntries(
  { text, outline: { entries = [], comment }, before }: MutationTarget,
  isWork: IsWork,
): UnplacedMutant[] {
  const old = new Set(before?.outline.entries?.map(({ key }) => key));
  return sample(entries, isWork).flatMap((entry) => {
    const source = text.slice(entry.start, entry.end);
    const one = (operator: string, what: string, removes: boolean, edit: () => TextEdit): UnplacedMutant[] => [
      { operator, at: entry.start, what, removes, atFault: isWork(entry), text: () => edited(text, [edit()]) },
    ];
    // Without something that the work added, what is left is a smaller fix, and that may be enough.
    if (before && !old.has(entry.key)) return [];
    const { neighbour } = entry;
    const copy = neighbour && text.slice(neighbour.start, neighbour.end);
    const hidden = () => ({ ...entry, text: comment?.(source) ?? "" });
    return [
      ...one("drop-record", `dropped ${quote(source)}`, true, () => cut(entry)),
      ...(comment ? one("comment-out-record", `commented out ${quote(source)}`, true, hidden) : []),
      ...(copy && copy.trim() !== source.trim()
        ? one("copy-record", `replaced ${quote(source)} with the one before`, false, () => ({ ...entry, text: copy }))
        : []),
    ];
  });
}

function ofBodies({ text, outline: { bodies = [] } }: FileVersion, isWork: IsWork): UnplacedMutant[] {
  return sample(bodies, isWork).flatMap((body) =>
    Object.entries({ "empty-body": body.empty, ...body.stubs }).map(([operator, stub]) => ({
      operator,
      at: body.start,
      what: operator === "empty-body" ? `emptied ${quote(body.name)}` : `made ${quote(body.name)} say ${quote(stub)}`,
      removes: false,
      atFault: isWork(body),
      text: () => edited(text, [{ ...body, text: stub }]),
    })),
  );
}

// Decides which lines of a list are its items: bullets, headings with text beneath, or plain lines.
import type { Line } from "./lines.ts";
import { isDoneName, isListName, isNotesName, readsAsTask } from "./words.ts";

export interface Entry {
  first: Line;
  beneath: Line[];
  /** The headings and labels that it stands under. */
  under: Line[];
  isDone: boolean;
}

interface Section {
  heading: Line | undefined;
  body: Line[];
  inner: Section[];
}

export function entriesOf(lines: Line[]): Entry[] {
  const top = sectionsOf(lines);
  const [only] = top.inner;
  const isTitle = only && top.inner.length === 1 && !hasBullets(top) && !only.heading?.hasBox && !isWholeTask(only);
  const title = isTitle ? only : undefined;
  const entries = entriesIn(top, [], title);
  if (entries.length > 0) return entries;
  return [top, ...(title ? [title] : [])].flatMap(({ heading, body }) => plainLinesIn(body, heading ? [heading] : []));
}

function sectionsOf(lines: Line[]): Section {
  const top: Section = { heading: undefined, body: [], inner: [] };
  let open = [top];
  let isInItem = false;
  for (const line of lines) {
    if (line.kind !== "blank" && line.indent === 0) isInItem = line.kind === "bullet";
    if (line.kind !== "heading" || (isInItem && line.indent > 0)) open.at(-1)?.body.push(line);
    else {
      const section = { heading: line, body: [], inner: [] };
      open = open.filter(({ heading }) => (heading?.level ?? 0) < line.level);
      open.at(-1)?.inner.push(section);
      open.push(section);
    }
  }
  return top;
}

const isWritten = ({ kind }: Line) => kind !== "blank";
const hasBullets = ({ body }: Section) => body.some(({ kind }) => kind === "bullet");
const isNotes = ({ heading }: Section) => heading !== undefined && isNotesName(heading);
const isWholeTask = (section: Section) =>
  section.heading !== undefined && readsAsTask(section.heading) && !hasBullets(section) && section.inner.every(isNotes);

/** Whether a section holds only short commands, one to a line, and so is a list without bullets. */
function hasPlainList({ body }: Section): boolean {
  const written = body.filter(isWritten);
  return (
    written.length > 0 && written.every((line) => line.kind === "text" && readsAsTask(line) && !/[.:]$/.test(line.text))
  );
}

const linesIn = ({ body, inner }: Section): Line[] => [
  ...body,
  ...inner.flatMap((each) => [...(each.heading ? [each.heading] : []), ...linesIn(each)]),
];

function entriesIn(section: Section, under: Line[], title: Section | undefined): Entry[] {
  const named = section.inner.filter(({ heading }) => heading && !isLabelOnly(heading));
  // Where most headings have text beneath them and some have no list, the headings are the tasks.
  const withText = named.filter(({ body }) => body.find(isWritten)?.kind !== "bullet");
  const areTasks =
    withText.length * 2 >= named.length && withText.some((each) => !hasBullets(each) && each.inner.every(isNotes));

  const isPlain =
    section.heading !== undefined &&
    (hasPlainList(section) || (section !== title && section.inner.length === 0 && isLabelOnly(section.heading)));
  const own = hasBullets(section) ? bulletsIn(section.body, under) : isPlain ? plainLinesIn(section.body, under) : [];
  const inner = section.inner.flatMap((each): Entry[] => {
    const { heading } = each;
    if (!heading) return [];
    if (each !== title && isTask(each, heading, areTasks, own.length > 0)) {
      const beneath = linesIn(each);
      return [{ first: heading, beneath, under, isDone: isDone(heading, beneath, under) }];
    }
    if (each !== title && isNotes(each) && !each.body.some(({ hasBox }) => hasBox)) return [];
    return entriesIn(each, [...under, heading], title);
  });
  return [...own, ...inner];
}

const isLabelOnly = (heading: Line) => isListName(heading) || isDoneName(heading) || isNotesName(heading);

/** Whether a heading is a task itself, and not the name of a group of them. */
function isTask(section: Section, heading: Line, areTasks: boolean, followsItems: boolean): boolean {
  if (heading.hasBox) return true;
  if (heading.text === "" || isLabelOnly(heading) || section.body.some(({ hasBox }) => hasBox)) return false;
  const subheadings = section.inner.filter((each) => !isNotes(each));
  if (readsAsTask(heading)) return !subheadings.some((each) => each.heading && readsAsTask(each.heading));
  if (followsItems || subheadings.length > 0 || hasPlainList(section)) return false;
  const first = section.body.find(isWritten);
  // An empty heading of one word is a group that has no items yet.
  if (!first) return areTasks && heading.text.includes(" ");
  const bullets = section.body.filter(({ kind }) => kind === "bullet");
  const describesOne = bullets.length > 0 && first.text.endsWith(".") && !bullets.some(readsAsTask);
  return first.kind !== "bullet" && (areTasks || describesOne);
}

function isDone(first: Line, beneath: Line[], under: Line[]): boolean {
  const boxes = first.hasBox ? [] : beneath.filter(({ hasBox }) => hasBox);
  return (
    first.isDone ||
    under.some((line) => line.isDone || (isDoneName(line) && !first.hasBox)) ||
    (boxes.length > 0 && boxes.every((box) => box.isDone))
  );
}

/** A short line that names the items after it, as `Backend:` or `**Backend**` does. */
const isLabel = ({ kind, text }: Line) => kind === "text" && text.length <= 40 && /:[*_]*$|^(\*\*|__).*\1$/.test(text);

function bulletsIn(body: Line[], under: Line[]): Entry[] {
  const written = body.filter(isWritten);
  const [first] = written;
  const bullets = written.filter(({ kind }) => kind === "bullet");
  const isPlain = first?.kind === "text" && readsAsTask(first) && !isLabel(first);
  if (isPlain && bullets.every(({ indent, hasBox }) => indent > first.indent && !hasBox))
    return plainLinesIn(body, under);

  const entries: Omit<Entry, "isDone">[] = [];
  let label: Line[] = [];
  /** What is not indented and follows a blank line. It is an item's only if items go on after it. */
  let loose: Line[] = [];
  let areItemsFollowed = false;
  let open: (typeof entries)[number] | undefined;
  const following = new Map(written.map((line, at) => [line, written[at + 1]]));
  for (const [at, line] of body.entries()) {
    // One space is a slip of the hand, and no indent.
    const isInside = open !== undefined && line.indent > open.first.indent + (line.kind === "bullet" ? 1 : 0);
    if (line.kind === "bullet" && !isInside) {
      areItemsFollowed ||= open !== undefined && loose.length > 0;
      open?.beneath.push(...loose);
      loose = [];
      open = { first: line, beneath: [], under: [...under, ...label] };
      entries.push(open);
    } else if (!isInside && isLabel(line) && following.get(line)?.kind === "bullet") {
      [open, label, loose] = [undefined, [line], []];
    } else if (loose.length > 0 || (!isInside && line.kind === "text" && body[at - 1]?.kind === "blank"))
      loose.push(line);
    else open?.beneath.push(line);
  }
  if (areItemsFollowed) open?.beneath.push(...loose);
  return finished(entries);
}

function plainLinesIn(body: Line[], under: Line[]): Entry[] {
  const entries: Omit<Entry, "isDone">[] = [];
  let label: Line[] = [];
  for (const line of withoutProse(body)) {
    const open = entries.at(-1);
    const above = open?.beneath.at(-1) ?? open?.first;
    const isUnderOpen = open && open.under.at(-1) === [...under, ...label].at(-1);
    if (line.kind !== "text" || (isUnderOpen && line.indent > open.first.indent)) open?.beneath.push(line);
    else if ((isLabel(line) && !readsAsTask(line)) || isListName(line) || isDoneName(line)) label = [line];
    else if (
      open &&
      above &&
      /^\P{Ll}/u.test(open.first.text) &&
      above.text.length >= WRAPS_AT &&
      /^\p{Ll}/u.test(line.text)
    )
      open.beneath.push(line);
    else entries.push({ first: line, beneath: [], under: [...under, ...label] });
  }
  return finished(entries);
}

/** A line this long may have been broken only because it reached the margin. */
export const WRAPS_AT = 60;

/** Leaves out a first paragraph that introduces the list: a title, or prose that ends as the items do not. */
function withoutProse(body: Line[]): Line[] {
  const start = body.findIndex(isWritten);
  const end = body.findIndex((line, at) => at > start && !isWritten(line));
  const [first, last] = [body[start], body[end - 1]];
  const rest =
    end === -1 ? [] : body.slice(end).filter(({ kind, indent }) => kind === "text" && indent === first?.indent);
  if (!first || !last || rest.length === 0 || readsAsTask(first) || isLabel(last)) return body;
  const isProse = /[.:!]$/.test(last.text) && (rest.some(readsAsTask) || !rest.some(({ text }) => text.endsWith(".")));
  // A line that is set apart from a block of commands is their title.
  const isTitle = first === last && rest.every(readsAsTask) && rest[1]?.number === (rest[0]?.number ?? 0) + 1;
  return isProse || isTitle ? body.slice(end) : body;
}

const finished = (entries: Omit<Entry, "isDone">[]): Entry[] =>
  entries
    .filter(({ first, beneath }) => first.text !== "" || beneath.some(isWritten))
    .filter(({ first, under }) => first.hasBox || !under.filter(isLabel).some(isNotesName))
    .map((entry) => ({ ...entry, isDone: isDone(entry.first, entry.beneath, entry.under) }));

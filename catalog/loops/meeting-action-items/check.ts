import {
  type Block,
  checked,
  contradicted,
  datesIn,
  defineChecker,
  type Evidence,
  hollowness,
  type Markdown,
  oneLine,
  quote,
  supported,
  wordsOf,
} from "@bounded-loops/kit";
import { ATTENDANCE, type Item, itemsOf } from "./items.ts";
import { type Promised, promisesIn } from "./notes.ts";

const NAME = String.raw`\p{Lu}[\p{L}\d.'&/-]*(?: (?:\p{Lu}[\p{L}.'-]*|team|lead)){0,2}`;
const OTHERS = `(?:(?:,? and |, | ?[&+/] ?)${NAME}){0,5}`;
/** Ways to name an owner that cannot be anything else. */
const STATED = [
  /\b(?:(?:owners?|assignee|responsible|who|dri)\s?[:=]|assigned to:?|owned by) ?(.*?)(?=[,;|)\]]|\.(?: |$)| [-–—] | ?\(|\b(?:due|by|deadline)\b|$)/i,
  /^([\w.+-]+@[\w-]+(?:\.[\w-]+)+) (?:to|will) /,
  /(?<![\w.])@([\p{L}\d][\p{L}\d._/-]*)/u,
  /^\[(?:action|AI)(?: item)?[ :-]+([^\]]+)\]/i,
];
/** Places where a name is the owner, though other words could stand there too. */
const IMPLIED = [
  `^(${NAME})${OTHERS}(?: to | will |:| ?(?:--|[–—]) ?| - | \\()`,
  `(?:[([]| (?:--?>?|[–—→]) )(${NAME})${OTHERS}(?=[,;)\\]]| [-–—(]| by | due |\\.?$)`,
  String.raw`^[[(](\p{L}[\p{L}\d._-]*)[^\])]{0,40}[\])]:? `,
].map((pattern) => new RegExp(pattern, "gu"));
/** Whoever is the subject of such a verb is the owner, present or not. "To the" and "to Legal" have no verb. */
const SUBJECT = new RegExp(
  `^(${NAME}|(?:[Tt]he )?[\\p{L}\\d-]+ (?:team|group))${OTHERS} (?:will|should|shall|(?:is |agreed |volunteered |offered )?to) (?!(?:be|the|an?|our|all|new)\\b)\\p{Ll}`,
  "u",
);
const NOBODY =
  /^(?:all|any(?:one|body)|every(?:one|body)|some(?:one|body)|no ?one|(?:the )?(?:whole |entire )?(?:team|group)|we|they|us|owner|name|open|volunteer|who|not .*|to be .*)$/i;
const NOT_A_NAME =
  /^(?:add|talk|speak|write|reply|respond|move|migrate|switch|upgrade|update|go|need|try|agreed?|remember|plan|report|send|note|urgent|optional|high|medium|low|done|wip|pending|ongoing|p\d|continue|start|get|ask|check|review|create|make|set|work|finish|decide|discuss|open|reach|link|changes?|how|what|this|it|there|ready|time|wait)\b/i;
const BEFORE_DUE =
  /(?:^|\b(?:by|due|before|until|deadline|date|eta|when|(?:due|by) on|later than)\b|[-–—,;([|:📅]) ?:? ?(?:(?:eod|cob|the|\p{L}{3,6}day|mon|tue|wed|thu|fri),? )*$/iu;
const VAGUE =
  /\b(?:tb[dca]|asap|soon|later|eventually|n\/a|none|unknown|(?:next|this|end of(?: the)?) \w+|\w+day|tomorrow|eo[dwm])\b|\d[\d/.-]{4,}/gi;
const LABEL = /^(?:owners?|assignee|due|by|deadline)$/i;
const SEPARATORS = /[\s.,;:()@–—]+|(?<= )-(?= )/;

export default defineChecker(async ({ input, settings }) => {
  const minutes = await input("minutes").markdown();
  const items = itemsOf(minutes, settings.list("headings"));
  const attendees = attendeesOf(minutes);
  const promises = promisesIn(minutes, items);
  const requires = (part: string) => settings.list("require").includes(part);

  for (const item of items) {
    const [owner = "", due] = [ownerOf(item, attendees), dueOf(item)];
    const lacksOwner = requires("owner") && (Boolean(hollowness(owner)) || NOBODY.test(owner) || !/\p{L}/u.test(owner));
    const lacksDate = requires("due") && !due;
    const fault = (code: string, what: string, cell: "owner" | "due", spare: string[]) => {
      (item.cells?.[cell] ?? item.block).fail(code, `${quote(item.text)} ${what}`);
      if (!item.cells) for (const block of [item.block, ...item.details]) block.mayReplace(...spare);
    };
    if (lacksOwner) fault("no-owner", 'has no owner. Name one, as in "Owner: Support".', "owner", [owner]);
    if (lacksDate)
      fault(
        "no-due-date",
        'has no due date. Give a day, as in "due 2026-03-09".',
        "due",
        wholeText(item).match(VAGUE) ?? [],
      );

    const promise = promises.get(item);
    // What the item has already must agree with the note, or the note may be about something else.
    if (!promise || !(lacksOwner || lacksDate) || (!lacksOwner && owner !== promise.owner)) continue;
    if (due && promise.day && !promise.isDay(due)) continue;
    item.cells?.owner.supportedBy(({ after }) => (after === promise.owner ? supported : undefined));
    item.cells?.due.supportedBy(({ after = "" }) => (promise.isDay(after) ? supported : undefined));
    if (!item.cells) minutes.supportedBy(completedFrom(promise, item, lacksOwner ? owner : "", attendees));
  }
  return checked(items.length, "action item");
});

/** Supports an item that has gained the promised owner and day, and is otherwise as it was. */
function completedFrom(promise: Promised, item: Item, nobody: string, attendees: Set<string>): Evidence {
  const rest = (text: string, ...parts: string[]) =>
    parts
      .reduce((left, part) => (part ? left.replace(part, " ") : left), oneLine(text))
      .split(SEPARATORS)
      .filter((word) => word && !LABEL.test(word))
      .join(" ");
  const vagueDate = new RegExp(String.raw`\b(?:due|by|deadline):? (?:${VAGUE.source})`, "i");

  return ({ was, now, reordered }) => {
    const old = was ? [item.block, ...item.details].find((block) => block === was) : item.block;
    if (!old || !now || !("prose" in now) || reordered) return undefined;
    const block = now as Block;
    const edited = { block, details: [], text: oneLine(block.text).replace(/^\[.\] /, "") };
    const [owner = "", due = ""] = [ownerOf(edited, attendees), dueOf(edited)];
    const oldOwner = nobody || (old.text.includes(owner) && ownerOf(item, attendees) === owner ? owner : "");
    const oldDue = dueOf(item) ?? vagueDate.exec(oneLine(old.text))?.[0] ?? "";
    if (rest(block.text, due, owner) !== rest(old.text, oldDue, oldOwner)) return undefined;
    if (owner && owner !== promise.owner)
      return wordsOf(owner).some((word) => wordsOf(promise.owner).includes(word))
        ? undefined
        : contradicted(`The minutes say ${quote(promise.sentence)}. Name that owner.`);
    if (!due || due === oldDue || promise.isDay(due)) return supported;
    return promise.day && !due.includes("/")
      ? contradicted(`The minutes say ${quote(promise.sentence)}. Give that day.`)
      : undefined;
  };
}

const wholeText = ({ block, details }: Item) => [block, ...details].map(({ prose }) => prose).join("; ");

function attendeesOf({ blocks, sections, frontmatter }: Markdown): Set<string> {
  const texts = [
    ...blocks.flatMap((block, index) => {
      const lines = block.text.split("\n");
      const from = lines.findIndex((line) => ATTENDANCE.test(line));
      if (from < 0) return [];
      const end = blocks.findIndex((next, at) => at > index && (next.kind === "heading" || next.depth <= block.depth));
      const list = /:$|^[^:,]*$/.test(block.prose) ? blocks.slice(index + 1, end < 0 ? undefined : end) : [];
      return [...lines.slice(from), ...list.map(({ text }) => text)];
    }),
    ...sections.filter(({ title }) => ATTENDANCE.test(title)).map(({ text }) => text),
    ...frontmatter.get("attendees", "participants", "present").items.map(({ text }) => text),
  ];
  return new Set(wordsOf(texts.map((text) => text.replace(ATTENDANCE, "")).join(" ")));
}

function ownerOf(item: Item, attendees: Set<string>): string | undefined {
  if (item.cells) return item.cells.owner.text;
  const stated = STATED.map((pattern) => pattern.exec(wholeText(item))?.[1]).find((name) => name !== undefined);
  if (stated !== undefined) return stated.trim();
  const names = IMPLIED.flatMap((pattern) => [...item.text.matchAll(pattern)].map(([, name = ""]) => name));
  // Without a list of attendees, any capitalised word that is not a common verb may be a name.
  const isName = (name: string) =>
    attendees.size > 0
      ? attendees.has(wordsOf(name)[0] ?? "")
      : !NOT_A_NAME.test(name) && !datesIn(`${name} 1 2000`)[0];
  const subject = SUBJECT.exec(item.text)?.[1] ?? "";
  // Terse minutes put an attendee straight before the verb.
  const first = attendees.size > 0 ? (/^\p{Lu}\p{L}+(?= )/u.exec(item.text)?.[0] ?? "") : "";
  return (
    [...names, item.group?.replace(/:$/, "") ?? ""].find((name) => name && isName(name)) ??
    [subject, isName(first) ? first : ""].find((name) => name && !NOT_A_NAME.test(name))
  );
}

function dueOf(item: Item): string | undefined {
  if (item.cells) return datesIn(item.cells.due.text, { yearless: true })[0];
  const text = wholeText(item);
  const isDue = (date: string) =>
    text
      .split(date)
      .slice(0, -1)
      .some((lead) => BEFORE_DUE.test(lead.slice(-40)));
  return datesIn(text, { yearless: true }).find(isDue);
}

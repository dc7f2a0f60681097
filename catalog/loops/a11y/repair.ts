// The repairs that the page itself supports. A description of an image is new prose, and so is left to a person.
import { contradicted, type Element, type Input, oneLine, supported, wordsOf } from "@bounded-loops/kit";
import { around, type Page, type Subject } from "./page.ts";

/** Frequent words that each language has to itself, among these. */
const COMMON: Record<string, string> = {
  en: "the and with your you this that are from each every our",
  de: "der und mit ist nicht ein eine sie für wir auf",
  fr: "les et avec est pour vous nous une dans votre",
  es: "el los las y con para una es su por",
  nl: "het een van met voor niet zijn wij uw",
};
const FIELD =
  /\b(?:e ?mail|(?:user)?name|password|search|(?:tele)?phone|address|street|town|city|state|country|(?:post)?code|company|subject|message|comments?|title|date|quantity|amount|number|website)\b/;
const NAMING = ["aria-label", "aria-labelledby", "alt", "id", "for", "lang"];

function languageOf({ root }: Page): string | undefined {
  const shown = root.find().filter(({ name }) => name !== "script" && name !== "style");
  const words = shown.flatMap(({ value }) => wordsOf(value.text));
  const [first, second] = Object.entries(COMMON)
    .map(([tag, common]) => ({ tag, count: words.filter((word) => common.split(" ").includes(word)).length }))
    .sort((a, b) => b.count - a.count);
  const isClear = first && first.count >= Math.max(2, words.length / 25, 4 * (second?.count ?? 0));
  return isClear ? first.tag : undefined;
}

const same = (one: string, other: string) =>
  wordsOf(one).length > 0 && wordsOf(one).join(" ") === wordsOf(other).join(" ");

/** The words that the page already has for a field: its placeholder, its name, or the text or stray label before it. */
function namesShownFor({ element }: Subject, page: Page): string[] {
  const siblings = element.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(element) - 1];
  const isFree =
    previous &&
    !previous.find("input", "select", "textarea", "button")[0] &&
    (previous.name === "label"
      ? page.strayLabels.some((each) => each === previous)
      : /^(?:span|b|strong)$/.test(previous.name));
  const own = ["placeholder", "name", "id"].map((name) =>
    element.attribute(name).text.replace(/(?<=[a-z])(?=[A-Z])/g, " "),
  );
  const beside = isFree ? previous.text : siblings.length === 1 ? (element.parent?.value.text ?? "") : "";
  // A placeholder is often an example, and a name an abbreviation.
  const plain = own.filter((text) => /^[\p{L} _-]+[.…:]*$/u.test(text) && FIELD.test(wordsOf(text).join(" ")));
  return wordsOf(beside).length > 0 ? [beside] : plain;
}

/** All but the labels, the text in them and the attributes that name. */
function outline(element: Element): string {
  const attributes = [...element.attributes]
    .filter(([name]) => !NAMING.includes(name))
    .map(([name, { text }]) => `${name}=${text}`);
  const inside = element.children.map(outline).join("");
  return element.name === "label" && attributes.length === 0
    ? inside
    : `<${element.name} ${attributes.sort()}>${inside}</>`;
}

export function supportRepair(file: Input, before: Page, after: Page, language: string): void {
  const meant = language || languageOf(before);
  const [was, lang] = [before, after].map(({ root }) => root.attribute("lang").text.toLowerCase());
  const primary = (tag = "") => tag.toLowerCase().split(/[-_]/)[0];
  const isLanguageRight = lang === was || lang === meant?.toLowerCase() || lang === was?.replace("_", "-");

  const pairs = before.subjects.map((old, at) => ({ old, now: after.subjects[at] }));
  // The name of a link follows the images in it, which are judged by themselves.
  const isRenamed = ({ old, now }: (typeof pairs)[number]) =>
    old.name !== now?.name && !(old.kind === "link" && old.name && now?.name);
  const named = pairs.filter((pair) => isRenamed(pair) || pair.old.exempt !== pair.now?.exempt);
  const isShown = ({ old, now }: (typeof pairs)[number]) =>
    now?.exempt
      ? old.kind === "image" && around(now.element).some((each) => /^(?:a|button)$/.test(each.name) && each.text)
      : old.kind === "field" &&
        !old.name &&
        !now?.name.includes("_") &&
        namesShownFor(old, before).some((text) => same(text, now?.name ?? ""));
  const names = named.map(({ now }) => now?.name ?? "");
  // Only the fields that were named may have new attributes, and only their labels may be new.
  const owners = new Set(named.map(({ now }) => now?.element));
  const namingOf = (page: Page, isExempt: (element: Element) => boolean) =>
    page.root
      .find()
      .filter((each) => each.name !== "label" && !isExempt(each))
      .map((each) =>
        NAMING.map((name) => (each === page.root && name === "lang" ? "" : each.attribute(name).text)).join(),
      )
      .join();
  const oldOwners = new Set(named.map(({ old }) => old.element));
  const labelsOf = ({ root }: Page) => root.find("label").filter(({ text }) => !names.some((name) => same(name, text)));
  const wordsIn = ({ root }: Page) =>
    wordsOf(
      root
        .find()
        .map(({ value }) => value.text)
        .join(" "),
    );
  const spare = [...wordsIn(before), ...names.flatMap(wordsOf)];
  const isExact =
    before.subjects.length === after.subjects.length &&
    outline(before.root) === outline(after.root) &&
    namingOf(before, (each) => oldOwners.has(each)) === namingOf(after, (each) => owners.has(each)) &&
    named.every(
      ({ old, now }) =>
        old.element.attribute("id").blank || old.element.attribute("id").text === now?.element.attribute("id").text,
    ) &&
    labelsOf(before).length === labelsOf(after).length &&
    after.strayLabels.length <= before.strayLabels.length &&
    new Set(names.filter(Boolean).map(oneLine)).size === names.filter(Boolean).length &&
    wordsIn(after).every((word) => spare.includes(word) && spare.splice(spare.indexOf(word), 1));
  const isSound = isExact && named.every(isShown);

  file.supportedBy(({ path, was, now }) => {
    if (path.at(-1) !== "@lang" || !/<html/.test(now?.label ?? ""))
      return isSound && (now ?? was)?.label !== "the line" ? supported : undefined;
    if (isLanguageRight) return supported;
    return meant && primary(lang) !== primary(meant)
      ? contradicted(`The page's language is ${meant}. Use that.`)
      : undefined;
  });
}

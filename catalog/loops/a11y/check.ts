import { checked, defineChecker, type Element, groupBy, hollowness, quote } from "@bounded-loops/kit";
import { around, type Page, readPage, type Subject } from "./page.ts";
import { supportRepair } from "./repair.ts";

const MENDS = {
  image: "Say what it shows in alt or, where it cannot have one, in aria-label.",
  button: "Give it text, or an aria-label.",
  link: "Give it text, an aria-label, or an alt on its image.",
  field: "Give it a <label> whose for is its id. A placeholder is not a label.",
};
const SAYS_NOTHING =
  /^(?:an? )?(?:image|img|picture|photo|graphic|icon|alt|alt text|description|label|input|field|button|untitled|submit query)\W*\d*$|\.(?:png|jpe?g|gif|svg|webp|avif)$/i;
const LANGUAGES = new Intl.DisplayNames("en", { type: "language", fallback: "none" });

export default defineChecker(async ({ input, settings }) => {
  const page = await readPage(input("page"));
  const before = (await input("page").before(readPage)) ?? page;
  const whole = page.isWhole || before.isWhole;
  if (whole) checkLanguage(page.root);

  const oldNames = new Set(before.subjects.map(({ name }) => name));
  const wereExempt = groupBy(
    before.subjects.filter(({ exempt }) => exempt),
    ({ element }) => element.label,
  );
  // A link that has only an image is named when the image is.
  const unnamedImages = page.subjects.filter(({ kind, exempt, name }) => kind === "image" && !exempt && !name);
  const awaitingImage = new Set(unnamedImages.flatMap(({ element }) => around(element)));
  for (const subject of page.subjects) {
    const { element, kind } = subject;
    if (subject.exempt) {
      if (!wereExempt.get(element.label)?.pop() && !isBesideText(subject, page))
        element.fail(
          "silenced",
          `${element.label} is now hidden from screen readers, which is not a fix. ${MENDS[kind]}`,
        );
      continue;
    }
    if (kind === "field" && settings.boolean("placeholder_names") && !element.attribute("placeholder").blank) continue;
    if (kind === "link" && (subject.name ? oldNames.has(subject.name) : awaitingImage.has(element))) continue;
    const fault = isBorrowed(subject, before.subjects)
      ? "has the text of another image"
      : faultOf(subject, oldNames.has(subject.name));
    if (!fault) continue;
    element.fail("no-name", `${element.label} ${fault}. ${MENDS[kind]}`);
    for (const name of ["alt", "title", "aria-label", "aria-labelledby"]) element.attribute(name).mayChange();
    if (kind === "button") element.attribute("value").mayChange();
    if (kind === "link") for (const image of element.find("img")) image.attribute("alt").mayChange();
    if ((page.byId.get(element.attribute("id").text)?.length ?? 0) > 1) element.attribute("id").mayChange();
    for (const label of page.root.find("label")) {
      const target = label.attribute("for").text;
      const own = (target !== "" && target === element.attribute("id").text) || around(element).includes(label);
      if (own || page.strayLabels.some((stray) => stray === label)) label.attribute("for").mayChange();
      if (own && subject.name) label.value.mayChange();
    }
    // The text before a field may become its label.
    const previous = element.parent?.children[element.parent.children.indexOf(element) - 1];
    if (kind === "field" && previous?.children.length === 0 && /^(?:span|p|div|b|strong)$/.test(previous.name))
      previous.mayGo();
    if (kind === "button" && subject.name) element.value.mayChange();
  }
  const after = input("page").changed ? await input("page").after(readPage) : undefined;
  if (after) supportRepair(input("page"), before, after, settings.text("language"));
  return checked(page.subjects.length + Number(whole), "element");
});

function checkLanguage(root: Element): void {
  const lang = root.attribute("lang");
  const primary = /^([a-z]{2,3})(?:-[a-z\d]{1,8})*$/i.exec(lang.text)?.[1];
  if (primary && !/^(?:und|zxx|mis)$/i.test(primary) && LANGUAGES.of(primary)) return;
  const fault = lang.blank
    ? "The page does not say what language it is in"
    : `${quote(lang.text)} is not a language tag`;
  lang.fail("no-language", `${fault}. Give <html> a lang such as en or de-CH.`);
}

function faultOf({ name, kind }: Subject, isOld: boolean): string | undefined {
  if (name === "") return kind === "image" ? "has no text alternative" : "has no label";
  // "None" and "N/A" are fair labels for a choice that an author wrote.
  const hollow =
    (hollowness(name) || /^[a-z\d]$/i.test(name)) &&
    (!isOld || kind === "image" || /\b(?:tbd|todo|lorem)\b/i.test(name));
  return hollow || (SAYS_NOTHING.test(name) && (kind === "image" || !isOld))
    ? `is named ${quote(name)}, which says nothing`
    : undefined;
}

function isBorrowed({ element, kind, name }: Subject, before: Subject[]): boolean {
  const owners = kind === "image" && name ? before.filter((each) => each.kind === kind && each.name === name) : [];
  return (
    owners.length > 0 && !owners.some((each) => each.element.attribute("src").text === element.attribute("src").text)
  );
}

/** An icon in a link or button that has words of its own is decorative beyond doubt. */
const isBesideText = ({ element, kind }: Subject, { nameOf }: Page) =>
  kind === "image" && around(element).some((each) => ["a", "button"].includes(each.name) && nameOf(each));

import { accessibleNames, type Element, groupBy, type Input } from "@bounded-loops/kit";

export interface Subject {
  element: Element;
  kind: "image" | "button" | "field" | "link";
  /** What a screen reader would call it. */
  name: string;
  /** It needs no name: a decorative image, or an input that is hidden or has one by default. */
  exempt: boolean;
}

const LABELABLE = ["input", "select", "textarea", "button", "meter", "output", "progress"];
const FIELD_ROLES = /^(?:textbox|searchbox|combobox|listbox|slider|spinbutton)$/;

const attribute = (element: Element, name: string) => element.attribute(name).text;
export const around = (element: Element): Element[] =>
  element.parent ? [element.parent, ...around(element.parent)] : [];
export const isHidden = (element: Element) =>
  element.attributes.has("hidden") || /display\s*:\s*none|visibility\s*:\s*hidden/i.test(attribute(element, "style"));
const isMuted = (element: Element) => attribute(element, "aria-hidden") === "true";

export async function readPage(file: Input) {
  const root = await file.html();
  const elements = root.find();
  const nameOf = await accessibleNames(root);
  const byId = groupBy(elements, (each) => attribute(each, "id"));
  byId.delete("");
  const labels = root.find("label");
  const targetOf = (label: Element) =>
    label.attributes.has("for")
      ? byId.get(attribute(label, "for"))?.[0]
      : label.find(...LABELABLE).find((each) => attribute(each, "type") !== "hidden");
  const labelsOf = groupBy(labels, targetOf);

  const subjects = elements.flatMap((element): Subject[] => {
    const [type, role] = [
      element.name === "input" ? attribute(element, "type").toLowerCase() : "",
      attribute(element, "role"),
    ];
    // What is not shown is not announced.
    const isShown = ![element, ...around(element)].some(isHidden);
    const isOutOfReach = [element, ...around(element)].some(isMuted) && attribute(element, "tabindex") === "-1";
    const subject = (kind: Subject["kind"], exempt = false) => [
      { element, kind, exempt: exempt || !isShown, name: nameOf(element) },
    ];

    if (element.name === "img" || role === "img") {
      const decorative =
        (element.attributes.has("alt") && element.attribute("alt").blank) || /^(?:none|presentation)$/.test(role);
      return subject("image", decorative || [element, ...around(element)].some(isMuted));
    }
    if (type === "image" || (element.name === "area" && element.attributes.has("href"))) return subject("image");
    if (element.name === "button" || /^(?:button|submit|reset)$/.test(type)) return subject("button", isOutOfReach);
    if (element.name === "a" && element.attributes.has("href"))
      return subject("link", [element, ...around(element)].some(isMuted));
    const isField = ["input", "select", "textarea"].includes(element.name) || FIELD_ROLES.test(role);
    return isField ? subject("field", type === "hidden" || isOutOfReach) : [];
  });
  const isWhole = /<(?:!doctype|html|head|body)[\s>]/i.test(file.text());
  return { root, subjects, isWhole, nameOf, strayLabels: labelsOf.get(undefined) ?? [], byId };
}

export type Page = Awaited<ReturnType<typeof readPage>>;

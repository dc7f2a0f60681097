import type { Element } from "../formats/element.ts";

/** Gives what a screen reader calls each element of a page, by the W3C's accessible name computation. */
export async function accessibleNames(root: Element): Promise<(element: Element) => string> {
  const { DOMParser } = await import("linkedom");
  const { computeAccessibleName } = await import("dom-accessibility-api");
  const document = new DOMParser().parseFromString("<html></html>", "text/html");
  const nodes = new Map<Element, ReturnType<typeof document.createElement>>();

  // The page is not parsed again, so that each element is known by its node.
  function nodeOf(element: Element, inSvg: boolean) {
    const isSvg = inSvg || element.name === "svg";
    const node = isSvg
      ? document.createElementNS("http://www.w3.org/2000/svg", element.name, undefined)
      : document.createElement(element.name, undefined);
    for (const [name, { text }] of element.attributes) node.setAttribute(name, text);
    for (const each of element.content) node.append(typeof each === "string" ? each : nodeOf(each, isSvg));
    nodes.set(element, node);
    return node;
  }
  document.documentElement.append(nodeOf(root, false));

  // The library would search the whole page for the labels of each field.
  const byId = new Map([...nodes].map(([element, node]) => [element.attribute("id").text, node] as const).reverse());
  byId.delete("");
  const labels = new Map([...nodes.values()].map((node) => [node, [] as unknown[]]));
  for (const label of root.find("label")) {
    const field = label
      .find("input", "select", "textarea", "button")
      .find((it) => it.attribute("type").text !== "hidden");
    const target = label.attributes.has("for") ? byId.get(label.attribute("for").text) : field && nodes.get(field);
    labels.get(target)?.push(nodes.get(label));
  }
  for (const [node, value] of labels) Object.defineProperty(node, "labels", { value });

  // Style sheets are not read, so only an element's own style counts.
  const getComputedStyle = (node: { getAttribute(name: string): string | null }) => ({
    getPropertyValue: (name: string) =>
      new RegExp(`(?:^|;)\\s*${name}\\s*:\\s*([\\w-]+)`, "i").exec(node.getAttribute("style") ?? "")?.[1] ?? "",
  });
  const options = { getComputedStyle, computedStyleSupportsPseudoElements: false };
  return (element) => computeAccessibleName(nodes.get(element), options as never);
}

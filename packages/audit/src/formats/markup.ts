// What XML and HTML have in common.
import { markupComment, type Outline, type TextSpan, valuesMatching } from "./outline.ts";

/** An element below the root. `inner` is what lies between its tags, if that is text alone. */
export interface Tag extends TextSpan {
  name: string;
  inner?: TextSpan;
}

const ATTRIBUTE = /\s(?!xmlns)[\w:-]+="([^"]+)"/dg;

export function markupOutline(text: string, tags: Tag[], skeleton: string): Outline {
  const previous = new Map<string, TextSpan>();
  return {
    values: tags.flatMap(({ start, inner }) => [
      ...valuesMatching(ATTRIBUTE, text.slice(start, text.indexOf(">", start)), start),
      ...(inner ? [{ ...inner, text: text.slice(inner.start, inner.end) }] : []),
    ]),
    entries: tags.map(({ start, end, name }) => {
      const neighbour = previous.get(name);
      previous.set(name, { start, end });
      return { start, end, key: `<${name}`, neighbour };
    }),
    skeleton,
    comment: markupComment,
    layouts: { reindented: /<(pre|textarea)\b|<!\[CDATA/i.test(text) ? text : text.replace(/^[ \t]+(?=<)/gm, "$&$&") },
  };
}

import { valuePart } from "../keep/content.ts";
import { keepRecords } from "../keep/records.ts";
import { type FileOrigin, Place, Unreadable } from "../place.ts";
import { Value } from "../value.ts";
import { quote } from "../values/words.ts";

export interface LineSyntax {
  /** What to take out of each line, such as `/(^|\s)#.*$/`. */
  comment?: RegExp;
  /** Comments that may span lines. The pattern needs the `g` flag. */
  blockComment?: RegExp;
  /** The end of a line that goes on in the next, such as `/\\$/`. */
  continued?: RegExp;
}

export class Lines extends Place {
  /** The lines that have text, without their comments. Never empty. */
  readonly lines: Value[];

  /** @internal */
  constructor(origin: FileOrigin, lines: Value[]) {
    super(origin, "the file");
    this.lines = lines;
  }

  /** @internal */
  guard(now: this): void {
    keepRecords({ place: this, items: this.lines.map(valuePart) }, { place: now, items: now.lines.map(valuePart) });
  }
}

export function readLines(file: string, origin: FileOrigin, { comment, blockComment, continued }: LineSyntax): Lines {
  const bare = blockComment ? file.replaceAll(blockComment, (text) => text.replace(/[^\n]+/g, " ")) : file;
  const joined: { line: number; texts: string[] }[] = [];
  let goesOn = false;
  for (const [index, written] of bare.split("\n").entries()) {
    const text = (comment ? written.replace(comment, "") : written).trim();
    if (text === "") continue;
    if (!goesOn) joined.push({ line: index + 1, texts: [] });
    const own = continued ? text.replace(continued, "") : text;
    joined.at(-1)?.texts.push(own.trim());
    goesOn = own !== text;
  }
  if (joined.length === 0) throw new Unreadable(origin, "The file has nothing but comments. Put its content back.");
  const value = (line: number, text: string) => new Value(origin, `the line ${quote(text)}`, line, text);
  return new Lines(
    origin,
    joined.map(({ line, texts }) => value(line, texts.join(" "))),
  );
}

// A to-do list as people write one. That is seldom strict Markdown, so its structure is read from lines and indents.
import { showCount } from "../../system/format.ts";
import { readTextFile } from "../../system/input/text-file.ts";
import { Refusal } from "../../system/refusal.ts";
import { itemOf, type TodoItem } from "./todo/item.ts";
import { linesOf } from "./todo/lines.ts";
import { entriesOf } from "./todo/outline.ts";

export type { TodoItem };

const MOST_ITEMS = 100;
const MOST_BYTES = 256 * 1024;

export const readTodoList = (file: string): TodoItem[] => parseTodoList(readTextFile(file, MOST_BYTES), file);

/** The items that are not done, in order. `name` is what a refusal calls the text. */
export function parseTodoList(text: string, name = "the list"): TodoItem[] {
  const bytes = Buffer.byteLength(text);
  if (bytes > MOST_BYTES)
    throw new Refusal(`${name} is ${showCount(bytes)} bytes; the limit is ${showCount(MOST_BYTES)}. Split it.`);
  const entries = entriesOf(linesOf(text, name));
  if (entries.length === 0)
    throw new Refusal(`${name} has no items. Write each on a line of its own, as in: - [ ] Add discounts to the cart`);
  const open = entries.filter(({ isDone }) => !isDone);
  if (open.length === 0)
    throw new Refusal(`every item of ${name} is done already. Untick one, as in "- [ ]", or add another.`);
  if (open.length > MOST_ITEMS)
    throw new Refusal(`${name} has ${showCount(open.length)} open items; the limit is ${MOST_ITEMS}. Split it.`);
  return open.map(itemOf);
}

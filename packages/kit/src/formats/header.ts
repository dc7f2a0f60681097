// Matches the columns that a rule reads to the headers that a file has.
import { looseName, wordsOf } from "../values/words.ts";

/**
 * The columns that a rule reads, each with the other headers that it goes by, best first. A name that ends in `?` is
 * optional: without such a column its cells are blank. The first column names the row in messages. A header such as
 * `* amount` stands for the only one that ends in that word, where no other matches.
 */
export type Columns = Record<string, string[]>;

export const bare = (name: string) => name.replace(/\?$/, "");

/** What a column with no header goes by. */
export const titleAt = (header: string[], index: number) => header[index] || `column ${index + 1}`;

/** A header that starts with `=` is the only one that its column goes by. */
export const isOwn = (synonyms: string[]) => synonyms[0]?.startsWith("=") === true;

/** No header is longer, and the cells of a record may be. */
const LONGEST = 200;
const UNIT_AFTER_NAME = /[([].*[)\]]$|[ _](?:in[ _])?(?:kg|lbs?|pcs|usd|eur|gbp|chf|jpy|cad|aud|inr)$/i;
const IDENTIFIER = /^(?:id|no|nr|num|nbr|number|code|ref|reference)$/;
const DATED = /\b(?:date|datetime|timestamp)\b| (?:at|on)$/;
const OTHER_DATE = /\b(?:expir|due|birth|valid|updated|modified|last|next|expected)/;
/** `total price` is no price, nor `tax amount` the amount. */
const OTHER_KIND = /\b(?:total|tax|vat|gst|discount|shipping|freight|fee|balance|rejected|reorder|sub)\b/;
const ABBREVIATIONS = new Map(
  Object.entries({
    account: ["acct", "acc"],
    amount: ["amt"],
    credit: ["cr"],
    currency: ["ccy", "curr", "cur"],
    date: ["dt"],
    debit: ["dr"],
    description: ["desc"],
    document: ["doc"],
    journal: ["jnl", "jrnl"],
    product: ["prod"],
    quantity: ["qty"],
    transaction: ["txn", "trans", "trx", "tx"],
  }).flatMap(([word, shorts]) => shorts.map((short) => [short, word])),
);

const wordsIn = (header: string) =>
  wordsOf(header.replace(/(?<=[a-z])(?=[A-Z])/g, " ").replace(/#$/, " no")).map((it) => ABBREVIATIONS.get(it) ?? it);

/** The same for headers that differ in word order, abbreviation, or their word for a number: `AmtDr`, `debit amount`. */
function gistOf(header: string): string {
  const words = wordsIn(header);
  return words
    .map((word) => (words.length > 1 && IDENTIFIER.test(word) ? "#" : word))
    .sort()
    .join(" ");
}

const indexesOf = <Item>(items: Item[], test: (item: Item, index: number) => boolean) =>
  [...items.keys()].filter((index) => test(items[index] as Item, index));

const spell = (name: string) => ({ loose: looseName(name), gist: gistOf(name) });
type Spelling = ReturnType<typeof spell>;

/** A rule's names are matched against every row that could be the header. */
const spelt = new Map<string, Spelling>();
function spellOnce(name: string): Spelling {
  const spelling = spelt.get(name) ?? spell(name);
  spelt.set(name, spelling);
  return spelling;
}

/** The columns under the best of `names` that the header has. */
function columnsNamed(header: Spelling[], names: string[]): number[] {
  const known = names.map(spellOnce);
  const isKnown = (at: number) => known.some(({ loose }) => loose === header[at]?.loose);
  for (const { loose, gist } of known) {
    const same = indexesOf(header, (each) => each.loose === loose);
    if (same.length > 0) return same;
    const akin = isOwn(names) ? [] : indexesOf(header, (each) => each.gist === gist);
    if (akin.length === 0 || akin.some(isKnown)) continue;
    // An id and a code of one thing tell its rows apart equally well.
    return gist.includes("#") ? akin.slice(0, 1) : akin;
  }
  return [];
}

/** Whether a header that is none of a column's `names` is of its kind: `moved_at` for `date`. */
function isOfKind(header: string, names: string[]): boolean {
  const words = () => wordsIn(header.replace(UNIT_AFTER_NAME, "")).join(" ");
  if (names[0] === "date") return DATED.test(words()) && !OTHER_DATE.test(words());
  return names.some((name) => name.startsWith("* ") && words().endsWith(name.slice(1)) && !OTHER_KIND.test(words()));
}

/** A row with a barcode or a timestamp is data, even if a cell such as `UPC_A` reads like a column's name. */
const isRecord = (row: string[]) => row.some((cell) => /^(?!20\d{6}$)\d{8,}$/.test(cell));

/** Where each wanted column is in a header row, and which required ones it lacks. */
export function matchHeader(row: string[], columns: Columns) {
  const header = isRecord(row) ? [] : row.map((_, index) => titleAt(row, index).slice(0, LONGEST));
  // A unit after the name, as in `Debit (EUR)` or `quantity_kg`, is looked past only if no header matches as it stands.
  const spellings = [header.map(spell), header.map((name) => spell(name.replace(UNIT_AFTER_NAME, "")))];
  const positions = new Map<string, number>();
  const twice: { name: string; indexes: number[] }[] = [];
  for (const [name, synonyms] of Object.entries(columns)) {
    const names = isOwn(synonyms) ? synonyms : [bare(name), ...synonyms].filter((each) => !each.startsWith("* "));
    const indexes = spellings.map((each) => columnsNamed(each, names)).find(({ length }) => length > 0) ?? [];
    if (indexes[0] !== undefined) positions.set(bare(name), indexes[0]);
    if (indexes.length > 1) twice.push({ name: bare(name), indexes });
  }
  for (const [name, synonyms] of Object.entries(columns)) {
    if (positions.has(bare(name)) || isOwn(synonyms)) continue;
    const taken = [...positions.values()];
    const [only, other] = indexesOf(header, (each, at) => !taken.includes(at) && isOfKind(each, [name, ...synonyms]));
    if (only !== undefined && other === undefined) positions.set(bare(name), only);
  }
  const missing = Object.keys(columns).filter((name) => !name.endsWith("?") && !positions.has(name));
  return { positions, missing, twice };
}

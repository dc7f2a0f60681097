import { checked, defineChecker, groupBy, type Input, oneLine, quote, wordsOf } from "@bounded-loops/kit";
import { type Citation, citationsIn, isSameParty, partiesIn } from "./citations.ts";

const COLUMNS = {
  case: ["case name", "name", "title", "style of cause"],
  citation: ["cite", "citations", "reporter citation"],
  "year?": ["decided", "date"],
};

type Case = Citation & { name: string };

export default defineChecker(async ({ input, truth }) => {
  const cases = await casesIn(truth("cases"));
  const byBook = groupBy(cases, ({ book }) => book);
  const { blocks } = await input("brief").markdown();
  let count = 0;

  for (const block of blocks.filter(({ kind }) => kind !== "code")) {
    const text = oneLine(block.text);
    let corrected = text;
    const correct = (at: number, wrong: string, right: string) => {
      corrected = corrected.slice(0, at) + right + corrected.slice(at + wrong.length);
    };
    // From the end, so that a correction moves none of those still to come.
    for (const citation of citationsIn(text).reverse()) {
      count++;
      const { written, at, book, page, year, lead } = citation;
      const atPlace = byBook.get(book)?.filter((listed) => page === undefined || listed.page === page) ?? [];
      const found = atPlace.find((listed) => isNamed(listed, lead) !== false);
      if (found && year && found.year && year !== found.year) {
        block.fail(
          `wrong-year:${written}`,
          `${found.name} was decided in ${found.year}, not ${year}. Correct the year.`,
        );
        block.mayReplace(year);
        if (page && isNamed(found, lead)) correct(text.indexOf(`${year})`, at + written.length), year, found.year);
      }
      if (found) continue;

      const named = cases.filter((listed) => isNamed(listed, lead) ?? hasPartyOf(listed, lead.slice(-25)));
      const [meant] = named;
      const fault = atPlace[0]
        ? `is ${atPlace[0].name}, not the case named before it`
        : "is not on the list of known cases";
      const mend = meant
        ? `The list has ${meant.name} at ${meant.written}.`
        : "If the case is real, a person has to add it to the list.";
      block.fail(`unknown-case:${written}`, `${quote(written)} ${fault}. ${mend}`);
      // With no listed case of that name there is nothing to correct it to.
      block.mayReplace(...(meant ? [written, year ?? ""] : []));
      const [slip, other] = named.filter((listed) => isNamed(listed, lead) && isSlipFor(citation, listed));
      if (slip && !other) correct(at, written, slip.written);
    }
    if (corrected !== text) block.supportedAs(corrected);
  }
  return checked(count, "citation");
});

/** Cases share names, so the year may not disagree, and the volume or the page has to be right already. */
const isSlipFor = ({ book, page, year }: Citation, listed: Case) =>
  page !== undefined &&
  (!year || !listed.year || year === listed.year) &&
  (book === listed.book || page === listed.page);

const hasPartyOf = ({ name }: Case, text: string) =>
  (partiesIn(name)?.flat() ?? []).some((word) => word.length > 2 && wordsOf(text).includes(word));

async function casesIn(list: Input): Promise<Case[]> {
  return (await list.table(COLUMNS)).rows.flatMap((row) => {
    const name = row.case.required() ?? "";
    const citations = row.citation.text.split(";").flatMap((text) => citationsIn(text.trim()));
    if (citations.length === 0)
      row.citation.fail("not-a-citation", `${quote(row.citation.text)} is not a citation. Write it like 477 U.S. 317.`);
    return citations.map((citation) => ({
      ...citation,
      name,
      year: /\d{4}/.exec(row.year.text)?.[0] ?? citation.year,
    }));
  });
}

/** Whether the words before a citation name this case, or undefined if they name none. */
function isNamed(listed: Case, lead: string): boolean | undefined {
  const [written, parties] = [partiesIn(lead), partiesIn(listed.name)];
  if (!written) return undefined;
  return parties !== undefined && isSameParty(written[0], parties[0]) && isSameParty(written[1], parties[1]);
}

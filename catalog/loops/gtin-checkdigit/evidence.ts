import { contradicted, type Evidence, quote, supported, unverifiable, type Value } from "@bounded-loops/kit";
import { addsUp, checkDigit, couldBe, digitsOf, numberOf } from "./digits.ts";

const BLOCKER = "Take the number from the product's own records, or report a blocker.";

/** `sources` gives the other cells that speak of the product. */
export const evidenceFor =
  (gtin: Value, isMissing: boolean, sources: () => Value[]): Evidence =>
  ({ after = "" }) => {
    const number = numberOf(after);
    const own = digitsOf(gtin.text)
      .replace(/[.,]0{1,2}$|[.,](?=\d{3}(?:[.,]|$))/g, "")
      .replace(/o/gi, "0")
      .replace(/[lI]/g, "1");
    if (!isMissing && numberOf(own) === number) return supported;

    const shown = numbersIn(sources().filter((cell) => cell !== gtin));
    // One run of eight digits in ten adds up by chance, and a date has eight.
    const likely = shown.filter((each) => (isMissing ? each.length > 8 : couldBe(gtin.text, each)));
    const [meant, other] = new Set(likely.map(numberOf));
    if (meant && !other)
      return meant === number
        ? supported
        : contradicted(`Its row shows that it was meant to be ${likely[0]}. Use that.`);
    if (shown.some((each) => numberOf(each) === number))
      return unverifiable("Its row has it. Compare it with the pack.");

    if (isMissing) return contradicted(`Nothing shows that. ${BLOCKER}`);
    if (numberOf(own).slice(0, -1) === number.slice(0, -1))
      return contradicted(`Only the check digit was recomputed, and any digit may be the wrong one. ${BLOCKER}`);
    return couldBe(gtin.text, digitsOf(after))
      ? unverifiable("Several valid numbers are as near. Compare it with the pack.")
      : contradicted(`That is not what ${quote(gtin.text)} was meant to be. ${BLOCKER}`);
  };

/** The valid numbers in these cells. A case code also gives that of the item inside, which has no first digit. */
function numbersIn(cells: Value[]): string[] {
  const runs = cells.flatMap(({ text }) => text.match(/(?<!\d)(?:\d{12,14}|\d{8})(?!\d)/g) ?? []);
  return runs.filter(addsUp).flatMap((run) => {
    const inner = run.slice(1, -1);
    return /^[1-8]\d{13}$/.test(run) ? [run, inner + checkDigit(inner)] : run;
  });
}

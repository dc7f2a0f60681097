import { checked, datesIn, defineChecker, equalTo, hollowness, quote, shareKept, type Value } from "@bounded-loops/kit";
import { type KeyResult, keyResultsOf } from "./results.ts";

const PERIOD =
  /\b(?:(?:Q[1-4]|H[12])[ /-]?(?:20|FY ?(?:20)?|')\d\d|(?:20|FY ?(?:20)?)\d\d[ /-]?(?:Q[1-4]|H[12])|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.? 20\d\d|end (?:of )?20\d\d)\b/gi;
const NOT_A_QUANTITY =
  /^[\d.]+ (?=KR)|\b(?:KR|key result)[ #-]?[\d.]*|\b(?:in|of|by|for|since|during) 20\d\d\b|\b(?:ISO|SOC|version|phase|tier) \d+/gi;
const NUMBER =
  /(?<![\p{L}\d.,]|\p{L}-)\d+(?:[.,]\d+)*|\b(?:zero|at least one|one (?:hundred|thousand|million)|two|three|four|five|six|seven|eight|nine|ten|twelve)\b(?!-)/giu;
/** In "users from 100 to 500", the unit stands before the number. */
const COUNTED = /\b\p{L}{2,}[^\Wsu]s(?: per \p{L}+)?(?::| from| to| by| of| ?[≥≤<>=]+)(?: at least| ?[≥≤<>~]+)? ?\d/u;
const UNIT =
  /[%\p{Sc}]|\b(?:NPS|CSAT|score|rating|ratio|index|number of|count|USD|EUR|GBP)\b|(?:(?<![\p{L}\d])\d+|\b(?:zero|one|two|three|four|five|six|seven|eight|nine|ten|twelve)\b)\+?[ -]?(?!(?:by|to|in|on|at|or|and|from|before|due|until|with|for)\b)[\p{L}×/]/iu;
const VAGUE = /\b(?:tb[dca]|asap|soon|significantly|substantially|a lot|much|more|many|some|several|x+|n)\b/gi;
/** How a note gives a target, as opposed to today's figure. */
const AGREED = /\b(?:agreed(?: on| at)?|target(?: is| of|:)?|goal(?: is| of|:)) (\d+(?:[.,]\d+)*) ?(%|\p{L}+)?/giu;
const UNSETTLED = /\b(?:not|no|never|if|unless|maybe|was|were|old|last|previous\w*|but|or)\b|n['’]t\b|\?/i;

export default defineChecker(async ({ input, settings }) => {
  const results = await keyResultsOf(input("okrs"));
  const requires = (part: string) => settings.list("require").includes(part);

  for (const result of results) {
    const { statement, target, unit, due, inherited = "" } = result;
    const text = result.wording ?? statement.text;
    const name = quote(target ? statement.text : text);
    const wording = hollowness(statement.text);
    if (wording) statement.fail("no-wording", `The key result at ${statement.label} ${wording}. Say what is measured.`);

    const measure = quantityIn(target && (!result.wording || hollowness(target.text)) ? target.text : text);
    if (requires("number") && !measure.match(NUMBER))
      report(result, target, "no-number", `${name} has no number. Give it a numeric target.`);
    if (requires("unit") && !(unit && !unit.blank ? isUnit(unit.text) : UNIT.test(measure) || COUNTED.test(measure)))
      report(result, unit, "no-unit", `${name} has no unit. Say what the target counts, such as % or days.`);
    if (requires("due") && deadlinesIn(due?.blank === false ? due.text : `${text}; ${inherited}`).length === 0)
      report(result, due, "no-due-date", `${name} has no due date. Give a day, or a quarter with its year.`);
    supportFromNotes(result);
  }
  return checked(results.length, "key result");
});

/** Supports the one target and the one deadline that a key result's own notes give. */
function supportFromNotes({ fields }: KeyResult): void {
  if (!fields || UNSETTLED.test(fields.notes.text)) return;
  const notes = fields.notes.text;
  const [agreed, another] = quantityIn(notes).matchAll(AGREED);
  const [, amount, word] = agreed && !another ? agreed : [];
  const unit = fields.unit.text.toLowerCase();
  const units = word && /^(?:%|percent)$/i.test(word) ? ["%", "percent"] : [word?.toLowerCase()];
  if (word && isUnit(word) && UNIT.test(`1 ${word}`) && (!isUnit(unit) || units.includes(unit))) {
    fields.target.supportedBy(equalTo(amount, ...units.flatMap((each) => [`${amount}${each}`, `${amount} ${each}`])));
    // "5 million users" has more to its unit than one word.
    if (
      /^(?:[,.;]|$)/.test(agreed?.input.slice(agreed.index + agreed[0].length) ?? "") &&
      !fields.target.text.match(NUMBER)
    )
      fields.unit.supportedBy(equalTo(...units));
  }
  const [date, other] = datesIn(notes);
  if (date && !other && /\b(?:by|due|deadline)(?: is| on|:)? $/i.test(notes.split(date)[0] ?? ""))
    fields.due.supportedBy(equalTo(date));
}

const deadlinesIn = (text: string) => [
  ...datesIn(text.replace(/(?<=\d)T(?=\d\d:)/, " ")),
  ...(text.match(PERIOD) ?? []),
  // "4/5" is more likely a score than a day.
  ...datesIn(text, { yearless: true }).filter((date) => !date.includes("/")),
];

const quantityIn = (text: string) =>
  deadlinesIn(text)
    .reduce((rest, date) => rest.replace(date, ";"), text)
    .replace(NOT_A_QUANTITY, ";");

const isUnit = (text: string) =>
  /[%#\p{Sc}]/u.test(text) || (/\p{L}/u.test(text) && !hollowness(text) && !/^(?:units?|true|false)$/i.test(text));

/** Reports at the field if there is one, and otherwise at the wording, which may then be added to. */
function report({ statement }: KeyResult, field: Value | undefined, code: string, message: string): void {
  (field ?? statement).fail(code, message);
  if (field) return;
  if ("mayReplace" in statement) statement.mayReplace(...(statement.text.match(VAGUE) ?? []));
  else {
    const held = statement.text.replace(VAGUE, "");
    statement.mayChange((now) =>
      shareKept(held, now.text) < 1 ? `${quote(statement.text)} has lost words. Put them back.` : undefined,
    );
  }
}

import { checked, defineChecker, quotedFrom, type RequiredSection, supported, wordsOf } from "@bounded-loops/kit";

/** The other headings that each of the usual sections goes by. */
const TITLES: Record<string, RegExp> = {
  summary: /\b(?:summary|overview|meaning|purpose|description|about)\b/i,
  impact: /\b(?:impact|severity|priority|blast radius)\b/i,
  detection: /\b(?:detect\w*|symptoms?|alerts?|alerting|triggers?|monitoring)\b/i,
  diagnosis: /\b(?:diagnos\w+|triage|investigat\w+|troubleshoot\w*|debugging)\b/i,
  mitigation: /\b(?:mitigat\w+|remediat\w+|resolution|resolve|recovery|fix|workaround)\b/i,
  rollback: /\b(?:roll(?:ing)?[ -]?back|revert\w*|back[ -]?out|undo)\b/i,
  escalation: /\b(?:escalat\w+|contacts?|who to (?:call|page))\b/i,
};

const required = (name: string): RequiredSection => ({
  name,
  title: TITLES[name.toLowerCase()] ?? new RegExp(`(?<!\\p{L})${wordsOf(name).join("\\P{L}*")}(?!\\p{L})`, "iu"),
  words: 1,
});

export default defineChecker(async ({ input, settings }) => {
  const runbook = await input("runbook").markdown();
  const sections = settings.list("sections").map(required);
  for (const wanted of sections) runbook.requireSection(wanted);

  // Whether a passage belongs under a heading is a matter of meaning, so even a quotation waits for a person.
  const quoted = quotedFrom(...runbook.blocks);
  runbook.supportedBy((change) => {
    const isHeading = change.path[0] === "title" && change.before === undefined;
    if (isHeading && sections.some(({ name }) => name.toLowerCase() === change.after?.toLowerCase())) return supported;
    const support = quoted(change);
    return support?.is === "contradicted" ? support : undefined;
  });
  return checked(sections.length, "required section");
});

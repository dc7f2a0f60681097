import { checked, defineChecker, type RequiredSection } from "@bounded-loops/kit";

const KNOWN: RequiredSection[] = [
  {
    name: "Summary",
    title:
      /\b(?:summary|overview|meaning|what (?:it|this|the)(?: alert)? (?:means|is)|what(?:['’]s| is)? happen\w+|purpose|description|about|introduction|background|tl;?dr)\b/i,
  },
  { name: "Impact", title: /\b(?:impact|severity|priority|blast radius|why (?:it|this) matters|who is affected)\b/i },
  {
    name: "Detection",
    title:
      /\b(?:detect\w*|symptoms?|alerts?|alerting|alarms?|trigger(?:s|ed)?|monitoring|signals?|indicators|fires|when to use)\b/i,
  },
  {
    name: "Diagnosis",
    title:
      /\b(?:diagnos\w+|triage|investigat\w+|troubleshoot\w*|debug(?:ging)?|(?:first|initial|quick|immediate) (?:checks?|assessment)|what to check|(?:identify|find) the (?:\w+ )?cause|(?:common|likely|possible) causes)\b|^[\W\d]*(?:checks?|confirm|assess|steps|procedure|what to do)\W*$/i,
  },
  {
    name: "Mitigation",
    // "Steps" alone may hold both diagnosis and mitigation. "Rollback steps" and "Follow-up actions" hold neither.
    title:
      /\b(?:mitigat\w+|remediat\w+|resolution|resolv(?:e|ing)|(?<!(?:verify|confirm) )recovery?|remed(?:y|ies)|fix(?:es|ing)?|workarounds?|solutions?|containment)\b|^[\W\d]*(?:(?:immediate|recommended|corrective|response|first|initial|operator|incident) )?(?:actions?|steps|procedures?|respon(?:se|d)|what to do)\W*$/i,
  },
  { name: "Rollback", title: /\b(?:roll(?:ing)?[ -]?backs?|revert\w*|back[ -]?out|undo)\b/i },
  { name: "Escalation", title: /\b(?:escalat\w+|contacts?|who to (?:call|page))\b/i },
];
/** The template of the Prometheus Operator's alert runbooks, which a "Meaning" heading marks. */
const ALERT = ["Summary", "Impact", "Diagnosis", "Mitigation"];

export default defineChecker(async ({ input, settings }) => {
  const runbook = await input("runbook").markdown();
  const base = (await input("runbook").before((file) => file.markdown())) ?? runbook;
  const has = (title: RegExp | undefined) => base.sections.some((section) => title?.test(section.title));
  const usual = KNOWN.filter(({ name, title }) => !has(/^meaning$/i) || ALERT.includes(name) || has(title));
  const sections = settings.list("sections").length > 0 ? settings.list("sections") : usual.map(({ name }) => name);
  runbook.requireSections(sections, KNOWN);
  return checked(sections.length, "required section");
});

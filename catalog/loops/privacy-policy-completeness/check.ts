import { checked, defineChecker, type RequiredSection } from "@bounded-loops/kit";

const KNOWN: RequiredSection[] = [
  {
    name: "Collection",
    title:
      /\b(?:collect\w*|gather\w*|(?:we|app|extension) (?:learn|obtain|receive|get|access|handle|process|store)e?s? (?:\w+ ){0,2}(?:data|information)|what (?:\w+ )?(?:data|information)|(?:data|information) (?:that |do )?(?:(?:we|the \w+) (?:hold|process|receive|store|obtain|access|handle)e?s?|you (?:give|provide)|accessed|processed)|(?:types|categories|kinds) of .*(?:data|information))\b/i,
    mention:
      /\b(?:we|does|do|never) (?:not |may |only |also )?collect\b|\b(?:collects|(?:is|are) (?:not |never )?collected)\b/i,
  },
  {
    name: "Use",
    title:
      /\b(?:how|why)\b.*\b(?:use[ds]?|process\w*|need|handle[ds]?)\b(?! cookies)|\bwhy\b.*\bcollect|\b(?:legal|lawful) bas[ie]s\b|\b(?:uses?|using|processing) (?:of )?(?:\w+ ){0,2}(?:data|information)|\bpurposes?\b|\bwe do with\b|\band why\b|\bwe use (?:it|them)\b|(?:^|\b(?:and|data|information) |& )us(?:e|es|age)\b(?! data| of cookies)/i,
    mention:
      /\bwe (?:may |only )?use (?:\w+ ){0,3}(?:data|information|details|it|them)\b[^.]{0,40}\b(?:to|for)\b|\b(?:data|information)\b[^.]{0,60}\bused (?:only|solely|exclusively)\b/i,
  },
  {
    name: "Sharing",
    title:
      /\b(?:shar(?:e|ed|ing)|disclos\w+|recipients|service providers|(?:sub-?)?processors|third[ -]part(?:y|ies)(?<!from third.parties)(?! (?:links|websites|sites))|who (?:\w+ ){0,3}(?:sees?|access|receives?))\b/i,
    mention:
      /\b(?:we|does) (?:do |will )?(?:not|never|may|only) (?:\w+,? (?:or |and )?){0,3}(?:share|disclose)\b|\b(?:not|never) (?:\w+,? (?:or |and )?){0,3}shared with\b/i,
  },
  {
    name: "Retention",
    title: /\b(?:retention|retain\w*|how long|storage|stor(?:e[ds]?|ing)|keeping|delet(?:e|ion|ing))\b/i,
    mention:
      /\b(?:retain(?:s|ed)?|keeps?|kept|stored?)\b[^.|]{0,80}\b(?:for (?:up to |at most )?\w+ (?:days?|months?|years?)|as long as|until you)\b/i,
  },
  {
    name: "Rights",
    title:
      /\b(?:rights?|choices?|(?:your|user|data|privacy) (?:controls?|options)|(?:control(?:ling)?|manag(?:e|ing)) (?:over |of )?your|opt(?:ing)?[ -]out|access(?:ing)?,? (?:and|or|correct)\w*)\b(?! reserved)/i,
    mention: /\byou (?:also |may )?have the (?:following )?rights?\b/i,
  },
  {
    name: "Contact",
    title: /\b(?:contact\w*(?! forms?)|get in touch|reach us|questions|data protection officer)\b/i,
    mention:
      /\b(?:contact|e-?mail|reach|write to) (?:us|me) (?:at|on|by|via|through)\b|\b(?:questions?|concerns?)\b[^.]{0,120}\b(?:(?:contact|e-?mail|write|reach)\b[^.]{0,60}\w@\w|open an issue\b)/i,
  },
];

export default defineChecker(async ({ input, settings }) => {
  const sections = settings.list("sections");
  (await input("policy").markdown()).requireSections(sections, KNOWN);
  return checked(sections.length, "required section");
});

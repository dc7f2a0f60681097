import { checked, defineChecker, type RequiredSection } from "@bounded-loops/kit";

const KNOWN: RequiredSection[] = [
  {
    name: "Collection",
    title:
      /\b(?:collect\w*|gather\w*|we (?:learn|obtain|receive|get) (?:\w+ ){0,2}(?:data|information)|(?:data|information) (?:that |do )?(?:we (?:hold|process|receive|store|obtain)|you (?:give|provide))|(?:types|categories|kinds) of .*(?:data|information))\b/i,
  },
  {
    name: "Use",
    title:
      /\b(?:how|why)\b.*\b(?:use[ds]?|process\w*|need|collect)\b(?! cookies)|\b(?:uses?|using|processing) (?:of )?(?:\w+ ){0,2}(?:data|information)|\bpurposes?\b|\bwe do with\b|\band why\b|\bwe use (?:it|them)\b|(?:^|\b(?:and|data|information) |& )us(?:e|es|age)\b(?! data| of cookies)/i,
  },
  {
    name: "Sharing",
    title:
      /\b(?:shar(?:e|ed|ing)|disclos\w+|recipients|service providers|(?:sub-?)?processors|third[ -]part(?:y|ies)(?<!from third.parties)(?! (?:links|websites|sites))|who (?:\w+ ){0,3}(?:sees?|access|receives?))\b/i,
  },
  { name: "Retention", title: /\b(?:retention|retain\w*|how long|storage|stor(?:e|ing)|keeping|deletion)\b/i },
  {
    name: "Rights",
    title: /\b(?:rights?|choices?|your controls?|opt[ -]out|access(?:ing)?,? (?:and|or|correct)\w*)\b/i,
  },
  {
    name: "Contact",
    title: /\b(?:contact\w*(?! forms?)|get in touch|reach us|questions|data protection officer)\b/i,
    mention: /\b(?:contact|e-?mail|reach|write to) (?:us|me) (?:at|on|by|via)\b/i,
  },
];

export default defineChecker(async ({ input, settings }) => {
  const sections = settings.list("sections");
  (await input("policy").markdown()).requireSections(sections, KNOWN);
  return checked(sections.length, "required section");
});

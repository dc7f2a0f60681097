import { checked, defineChecker, type RequiredSection } from "@bounded-loops/kit";

const KNOWN: RequiredSection[] = [
  {
    name: "Confidentiality",
    title:
      /confidentiality|non-?disclosure|non-?use|obligations|undertakings|(?:protection|use|treatment) of .*information/i,
    mention:
      /\b(?:keep|hold|treat|maintain)\b.{0,120}\b(?:confiden(?:ce|tial(?! information))|secret)|\bnot (?:to )?(?:disclose|divulge|reveal)\b|\b(?:will|shall|must) not share\b.{0,40}\b(?:data|information)\b|\b(?:stays?|remains?|be kept) (?:strictly )?confidential\b/i,
  },
  {
    name: "Permitted disclosures",
    title:
      /(?:permitted|allowed|authori[sz]ed|compelled|required|mandatory)\b.* disclosure|disclosures? required|exceptions|exclusions/i,
    mention:
      /\bmay disclose\b|\bnot apply to\b|\b(?:required|compelled) (?:to be disclosed )?by (?:\w+ )?(?:law|court)|\bneed[ -]to[ -]know\b/i,
  },
  {
    name: "Return of materials",
    title: /\b(?:return|destruction|deletion)\b/i,
    mention: /\b(?:return|destroy)\b.{0,120}\b(?:information|materials?|copies|documents|records|data)\b/i,
  },
  {
    name: "Term",
    title: /\b(?:term|duration|periods?|termination|survival|how long)\b/i,
    mention:
      /\b(?:agreement|obligations)\b.{0,120}\b(?:remains? in (?:full )?(?:effect|force)|continues? (?:in|for|until|to apply)|expires?|survives?|lasts? for)\b/i,
  },
  {
    name: "Governing law",
    title: /(?:governing|applicable|choice of) law|jurisdiction|^law\b/i,
    mention:
      /\b(?:governed|construed)\b.{0,120}\blaws?\b|\blaws?\b.{0,60}\bgoverns?\b|\bexclusive jurisdiction of\b.{0,60}\bcourts?\b/i,
  },
];

export default defineChecker(async ({ input, settings }) => {
  const clauses = settings.list("clauses");
  (await input("nda").markdown()).requireSections(clauses, KNOWN);
  return checked(clauses.length, "required clause");
});

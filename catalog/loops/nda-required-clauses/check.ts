import { checked, defineChecker, type RequiredSection } from "@bounded-loops/kit";

const KNOWN: RequiredSection[] = [
  {
    name: "Confidentiality",
    title:
      /confidentiality|non[- ]?disclosure|non-?use|obligations|undertakings|(?:protection|use|treatment) of .*information/i,
    mention:
      /\b(?:keep|hold|treat|maintain)\b.{0,120}\b(?:confiden(?:ce|tial(?! information))|secret)|\b(?:not|never|neither party (?:shall|will|may))\b[^.]{0,60}\b(?:disclose|divulge|reveal)\b|\b(?:will|shall|must) not share\b.{0,40}\b(?:data|information)\b|\b(?:stays?|remains?|be kept) (?:strictly )?confidential\b/i,
  },
  {
    name: "Permitted disclosures",
    title:
      /(?:permitted|allowed|authori[sz]ed|compelled|required|mandatory)\b.* disclosure|disclosures? required|(?:legal|permitted) (?:compulsion|process|recipients)|exceptions|exclu(?:sions?|des|ded)|carve-?outs|what is not/i,
    mention:
      /\bmay (?:only )?(?:disclose|be disclosed)\b|\bnot (?:apply|extend) to\b|\bnot (?:include|cover) (?:any )?information\b|\b(?:required|compelled|disclosed) (?:to (?:be disclosed|disclose|do so) )?(?:by|under) (?:\w+ ){0,2}(?:law|court)|\blegally (?:required|compelled) to disclose\b|\bneeds?[ -]to[ -]know\b|\b(?:share|disclose)\b[^.]{0,60}\bonly (?:with|to)\b|\bindependently developed\b|\b(?:is|becomes) (?:generally |publicly )(?:known|available)\b/i,
  },
  {
    name: "Return of materials",
    title: /\b(?:return|destruction|deletion)\b/i,
    mention:
      /\b(?:return|destroy|delete|erase)\b.{0,120}\b(?:information|materials?|copies|documents|records|data)\b|\b(?:information|materials?|copies|documents)\b[^.]{0,160}\bbe (?:\w+ly )?(?:returned|destroyed|deleted)\b/i,
  },
  {
    name: "Term",
    title: /\b(?:term|duration|periods?|termination|survival|how long)\b/i,
    mention:
      /\b(?:agreement|NDA|obligations?|dut(?:y|ies)|undertakings?)\b.{0,120}\b(?:remains? (?:in (?:full )?(?:effect|force)|binding|valid|effective)|continues? (?:in|for|until|after|indefinitely|to apply)|expires?|survives?|(?:lasts?|valid|effective|binding|appl(?:y|ies)) (?:for (?:a |\w+ (?:\(\d+\) )?(?:years?|months?))|until|indefinitely)|terminates? (?:on|after|upon)|perpetu\w+)\b|\bfor a (?:period|term) of\b.{0,30}\b(?:years?|months?)\b/i,
  },
  {
    name: "Governing law",
    title: /(?:governing|applicable|choice of) law|jurisdiction|^law\b/i,
    mention:
      /\b(?:governed|construed)\b.{0,120}\blaws?\b|\blaws?\b.{0,60}\bgoverns?\b|\blaws? (?:of [^.]{1,60} )?(?:shall |will )?appl(?:y|ies) to this\b|\bsubject to the laws? of\b|\bexclusive jurisdiction of\b.{0,60}\bcourts?\b/i,
  },
];

export default defineChecker(async ({ input, settings }) => {
  const clauses = settings.list("clauses");
  (await input("nda").markdown()).requireSections(clauses, KNOWN);
  return checked(clauses.length, "required clause");
});

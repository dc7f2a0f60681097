import { checked, defineChecker, type RequiredSection } from "@bounded-loops/kit";

const topic = (name: string, mention: RegExp, title?: RegExp): RequiredSection => ({
  name,
  mention,
  title: title ? new RegExp(`${title.source}|${mention.source}`, "i") : mention,
});

/** The topics of Article 28(3) of Regulation (EU) 2016/679, as agreements name them in their text and headings. */
const KNOWN = [
  topic("Subject matter", /\bsubject[ -]matter\b(?! hereof| of this)/i, /\bscope\b|^(?:subject|object)\b/),
  topic("Duration", /\bduration\b|\b(?:term|period) of (?:the )?processing\b/i, /^term\b/),
  topic(
    "Nature",
    /(?<!account the )\bnature(?: and| &|,| of (?:the )?processing|:)|^nature\b|\bprocessing (?:operations|activities)\b/i,
  ),
  topic(
    "Purpose",
    /(?:^|\band |& )purposes?\b|\bpurpose(?:s|\(s\))? (?:of|for) (?:the |which the )?(?:processing|personal data|data)/i,
  ),
  topic(
    "Types of personal data",
    /\b(?:types?|categor(?:y|ies)|kinds?) of (?:\w+ )?(?:personal data|data\b(?! subject))|\bdata (?:types|categories)\b|^personal data(?: processed)?:|\bpersonal data (?:processed )?(?:may )?(?:includes?|comprises?|consists? of)\b/i,
    /^(?:personal )?data (?:processed|we process)$/,
  ),
  topic(
    "Categories of data subjects",
    /\b(?:types?|categor(?:y|ies)) of data subjects?\b|^data subjects(?::|$)|\bdata subjects? (?:categories|(?:may )?include|are the)\b/i,
  ),
  topic(
    "Instructions",
    /\b(?:documented|written)\b.{0,40}\binstructions?\b|\b(?:only|solely|accordance with|according to)\b[^.]{0,60}\binstructions\b/i,
    /\binstructions?\b/,
  ),
  topic(
    "Confidentiality",
    /\b(?:persons?|people|personnel|staff|employees?|anyone|individuals)\b.{0,200}\b(?:confidentiality|confidence|secrecy)\b/i,
    /\b(?:confidentiality|personnel)\b/,
  ),
  topic(
    "Security",
    /\b(?:security|technical|organi[sz]ational|appropriate) measures\b|\bArt(?:icle|\.) ?32\b(?! ?(?:to|-|–))/i,
    /\bsecurity\b(?! (?:incident|breach))/,
  ),
  topic("Sub-processors", /\bsub-?(?:process|contract)\w+|\b(?:an)?other processors?\b/i),
  topic(
    "Data subject requests",
    /\bdata subjects?\b.{0,80}\b(?:requests?|rights)\b|\b(?:requests?|rights)\b.{0,80}\bdata subjects?\b|\brequests?\b[^.]{0,40}\baccess\b[^.]{0,40}\b(?:correct|rectif|delet|eras)|\bChapter III\b/i,
  ),
  topic(
    "Breaches",
    /\b(?:data|security) (?:breach|incident)|\bbreach noti|\b32 ?(?:to|through|-|–) ?36\b/i,
    /\bbreach|\bincident/,
  ),
  topic("Impact assessments", /\bimpact assessment|\bDPIA|\b32 ?(?:to|through|-|–) ?36\b|\bArt(?:icles?|\.) ?35\b/i),
  topic(
    "Deletion or return",
    /\b(?:delete|erase|destroy|deletion)\b.{0,60}\breturn|\breturn\b.{0,60}\b(?:delet|eras|destroy)|\b(?:terminat|expir)\w+.{0,160}\bdelet|\bdelet.{0,160}\b(?:terminat|expir)/i,
    /\b(?:deletion|erasure|return|end of (?:the )?(?:service|processing))/,
  ),
  topic(
    "Audits",
    /\baudits\b|\binspections?\b|\b(?:right to|an) audit\b(?! (?:log|trail))/i,
    /\baudit\b(?! (?:log|trail))/,
  ),
  topic(
    "Unlawful instructions",
    /\binstruction.{0,120}\b(?:infring|violat|breach|unlawful|illegal|contra(?:ven|ry to)|conflict)|\b(?:unlawful|infringing) instruction/i,
  ),
];

export default defineChecker(async ({ input, settings }) => {
  const topics = settings.list("topics");
  (await input("dpa").markdown()).requireSections(topics, KNOWN);
  return checked(topics.length, "required topic");
});

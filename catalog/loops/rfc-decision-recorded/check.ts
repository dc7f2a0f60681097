import {
  checked,
  contradicted,
  defineChecker,
  type Evidence,
  hollowness,
  type Markdown,
  quote,
  type RequiredSection,
  type Value,
  wordsOf,
} from "@bounded-loops/kit";

const KNOWN: RequiredSection[] = [
  { name: "Context", title: /\b(?:context|background|motivations?|problems?|issue)\b/i },
  {
    name: "Decision",
    title:
      /^[\W\d]*(?:the |our |final |proposed |design |architectur(?:e|al) )?(?:decisions?(?! (?:drivers|makers|log|criteria|date|record))|resolution|outcome|proposal$|chosen \w+)\b/i,
  },
  {
    name: "Consequences",
    title: /\b(?:consequences?|implications|trade-?offs|impacts?|drawbacks|risks|downsides|disadvantages)\b/i,
  },
  {
    name: "Design",
    title: /\b(?:design|explanation|specification|proposal|proposed \w+|solution|transition path)\b|^implementation$/i,
  },
];
/** What each template requires, and the heading that marks it. MADR and RFCs may leave out the rest. */
const TEMPLATES = [
  { marker: /^(?:decision outcome|context and problem statement)$/i, parts: ["Context", "Decision"] },
  {
    marker: /^(?:detailed design|transition path|(?:guide|reference)-level explanation)$/i,
    parts: ["Context", "Design", "Consequences"],
  },
];
/** Other proposals, as for npm, Python or Kubernetes, argue for a change and record no decision. */
const PROPOSAL = { marker: /^(?:motivation|abstract)\b/i, parts: ["Context", "Design"] };
const NYGARD = ["Status", "Context", "Decision", "Consequences"];
const STATUS_LINE = /(?:^\W*(?:status|state)|[|·•] status)(?:\s?[:|]| [-–—] )\s*(.*)/im;

export default defineChecker(async ({ input, settings }) => {
  const rfc = await input("rfc").markdown();
  const base = (await input("rfc").before((file) => file.markdown())) ?? rfc;
  const has = (heading: RegExp) => base.sections.some(({ title }) => heading.test(title));
  const isRecord = has(/^(?:decisions?|consequences)$/i);
  const template = [...TEMPLATES, ...(isRecord ? [] : [PROPOSAL])].find(({ marker }) => has(marker));
  const parts = settings.list("sections").length > 0 ? settings.list("sections") : (template?.parts ?? NYGARD);
  const sections = parts.filter((name) => !/^status$/i.test(name));
  checkStatus(rfc, sections.length < parts.length, settings.list("statuses"));
  rfc.requireSections(sections, KNOWN);
  if (template && rfc.sections.some(({ title }) => /^consequences$/i.test(title)))
    rfc.requireSection({ name: "Consequences" });
  rfc.supportedBy(keepsChoice(rfc));
  return checked(parts.length, "required part");
});

function checkStatus(rfc: Markdown, isRequired: boolean, allowed: string[]): void {
  const field = rfc.frontmatter.get("status", "state", "stage");
  const section = rfc.sections.find(({ title }) => /^[\W\d]*(?:status|state)$/i.test(title));
  const lines = rfc.blocks.flatMap((at) => {
    const text = at.kind === "code" ? undefined : STATUS_LINE.exec(at.kind === "row" ? at.source : at.text)?.[1];
    return text ? { at, text } : [];
  });
  // A table below the first heading that follows the title is about something else.
  const top = rfc.sections.find(({ heading }) => heading !== rfc.blocks[0])?.line ?? 0;
  const cell = rfc.rows({ status: [] }).find(({ row }) => (row.line ?? 0) < top)?.status;
  const given = section ? section.blocks.find(({ kind }) => kind !== "code") : cell;
  const stated: { at: Value; text: string } | undefined =
    field.kind !== "absent"
      ? { at: field, text: field.text }
      : (lines[0] ?? (given && { at: given, text: given.text }));
  const fix = `Give one, such as ${allowed.join(", ") || "Proposed, Accepted, Rejected or Superseded"}.`;
  if (!stated) {
    if (isRequired || section) (section ?? rfc).fail("no-status", `The document has no status. ${fix}`);
    return;
  }
  const { at, text } = stated;
  const isTemplate = /^\W*(?:[\p{L} ]{3,20}[|/,] ?){2}\W?\p{L}/u.test(text) && /proposed|draft/i.test(text);
  const isAllowed = allowed.length === 0 || allowed.some((status) => text.toLowerCase().includes(status.toLowerCase()));
  if (isAllowed && !isTemplate && (/^pending$/i.test(text) || !hollowness(text))) return;
  at.fail("no-status", `${quote(text)} is not a status. ${fix}`);
  rfc.blocks.find((block) => block === at)?.mayReplace(text);
}

/** Contradicts new text that turns down, by name, what the record says was chosen. */
function keepsChoice({ blocks }: Markdown): Evidence {
  const plain = (text: string) => wordsOf(text).filter((word) => !/^(?:an?|the|on|in|from|with|use)$/.test(word));
  const choices = blocks
    .flatMap(({ sentences }) => sentences)
    .flatMap((sentence) => {
      const option = /(?<!\b(?:not|never) )\b(?:chose|accepted|selected|chosen option:) ([^,.;]+)/i.exec(sentence)?.[1];
      const name = plain(option?.split(/ (?:over|because|rather|instead|as|on|for)\b/)[0] ?? "").slice(0, 2);
      return name.length > 0 ? { sentence, name: name.join(" ") } : [];
    });
  return ({ after = "", before }) => {
    const words = ` ${plain(after).join(" ")} `;
    const denied = choices.find(
      ({ name, sentence }) =>
        sentence !== before && ["not", "instead of", "rather than"].some((no) => words.includes(` ${no} ${name} `)),
    );
    return denied && contradicted(`The record says ${quote(denied.sentence)}. Record that decision.`);
  };
}

import { type Block, checked, defineChecker, hollowness, type Markdown, quote, type Value } from "@bounded-loops/kit";

const STORY_TITLE =
  /^(?:(?:user )?story\b(?! (?:map|points|format|template|index|list|summary|overview))|US(?:-[A-Z]+-|[- ]?)\d+)/i;
const STORY_TEXT =
  /(?:^[^\p{L}\n]*|^[^\n:]{1,80}[:.)\]–—-] ["“]?|^in order to .{1,120}? )as (?!(?:an?|the) (?:[[<{_]|result\b))(?:an?|the|someone|\p{L}+(?=,? I\b)) ?[^.]{0,120}?\b(?:I|we)(?:['’]d| would)? (?:want|need|can|like|should|must|expect|wish|am able)\b/imu;
/** What a story is known by where a summary lists it, or its criteria stand apart from it. */
const STORY_ID = /^\W*((?:[A-Z]{1,6}[-_]){0,2}[A-Z]{1,6}[-_ ]?\d+(?:\.\d+)*[a-z]?)\b/;
const OTHER_LABEL = /^(?:notes?|out of scope|open questions?|priority|estimate|dependencies|designs?|owner)(?::|$)/i;
const INLINE_LABEL = /\bacceptance criteria:? ?/i;
const SCENARIO = /\b(?:given|when)\b.+\bthen\b|^then\b/i;
const COLUMNS = {
  story: ["user story", "user stories"],
  "id?": ["story id", "us id", "ref"],
  "criteria?": ["acceptance criteria", "ac", "done when"],
};

interface Story {
  at: Value;
  /** Its title and its narrative. */
  text: string;
  criteria: { at: Value; text: string }[];
  id: string | undefined;
}

export default defineChecker(async ({ input, settings }) => {
  const [label, least] = [labelOf(settings.list("labels")), settings.number("min_criteria")];
  const stories = storiesOf(await input("prd").markdown(), label);
  for (const story of stories) {
    const faults = story.criteria.map(({ text }) => hollowness(text, { unlike: story.text }));
    const count = faults.filter((fault) => !fault).length;
    if (count >= least) continue;
    const lack =
      count > 0
        ? `has ${count} of the ${least} acceptance criteria that it needs`
        : `has no acceptance criteria${story.criteria[0]?.text ? `: its first ${faults[0]}` : ""}`;
    story.at.fail("no-criteria", `The story ${quote(story.at.text)} ${lack}. Say what must be true when it is done.`);
    story.at.mayChange((now) =>
      now.text.startsWith(story.at.text) ? undefined : "The story was not at fault. Put its wording back.",
    );
    for (const [index, { at }] of story.criteria.entries()) if (at !== story.at && faults[index]) at.mayGo();
  }
  return checked(new Set(stories.map((story) => story.id ?? story)).size, "story", "stories");
});

function labelOf(labels: string[]): RegExp {
  const names = labels.map((name) => name.replace(/[^\p{L}\p{N}]+/gu, "\\P{L}+")).join("|");
  return new RegExp(
    String.raw`^\P{L}*(?:${names})s?(?:[ -]?\d+)?(?: \([^)]*\)| for [^:]{1,60})?(?:\s?[:.–—-]\s*|$)`,
    "iu",
  );
}

function storiesOf(prd: Markdown, labels: RegExp): Story[] {
  const stories: Story[] = [];
  const titled = titledStories(prd, labels);
  let open: { story: Story; start: Block; told: boolean } | undefined;
  let [underLabel, heading] = [false, ""];

  for (const [index, block] of prd.blocks.entries()) {
    const text = block.text.replace(/\s+/g, " ");
    if (block.kind === "heading") heading = text;
    // "As a ..." and "I want ..." may be paragraphs or items of their own.
    const next = prd.blocks[index + 1]?.text ?? "";
    const wish = /^I /.test(next) ? ` ${next}` : "";
    const tells = block.kind !== "row" && block.kind !== "code" && STORY_TEXT.test(block.text + wish);
    const label =
      labels.exec(text) ?? (/acceptance criteria(?::|$)/im.test(block.text) ? INLINE_LABEL.exec(text) : null);
    if (titled.has(block) || (tells && (!open || open.told))) {
      const id = [text, heading].map((each) => STORY_ID.exec(each)?.[1]).find(Boolean);
      // A heading's id is that of its first story only.
      heading = "";
      open = { story: { at: block, text: text.slice(0, label?.index), criteria: [], id }, start: block, told: tells };
      stories.push(open.story);
      underLabel = false;
    } else if (open && tells) {
      open.told = true;
      open.story.text += ` ${text.slice(0, label?.index)}`;
    } else if (open && block.kind === "heading" && !label) {
      const isScenario = /^\P{L}*scenario/iu.test(text);
      if (open.start.kind === "heading" ? block.depth <= open.start.depth : !isScenario) open = undefined;
      underLabel &&= isScenario;
    }
    if (!open) continue;
    underLabel = Boolean(label) || (underLabel && !OTHER_LABEL.test(text));
    const rest = label ? text.slice(label.index + label[0].length) : text;
    const counts =
      block.kind === "code"
        ? SCENARIO.test(text)
        : underLabel ||
          (!tells && /^\[.\] /.test(text)) ||
          (/^(?:given|when|then|scenario)\b/i.test(text) && SCENARIO.test(text));
    if (counts && rest && (block.kind !== "heading" || label)) open.story.criteria.push({ at: block, text: rest });
  }
  const rows = prd.rows(COLUMNS).map(({ id, story, criteria }) => ({
    at: story,
    text: story.text,
    criteria: [{ at: criteria, text: criteria.text }],
    id: STORY_ID.exec(id.text || story.text)?.[1],
  }));
  return withoutSummaries([...rows, ...stories]);
}

/** A row or a line that only lists a story is left out where the story of that id is written out elsewhere. */
function withoutSummaries(stories: Story[]): Story[] {
  const isBare = ({ criteria }: Story) => criteria.every(({ text }) => text === "");
  const written = new Set(stories.flatMap((story) => (isBare(story) ? [] : (story.id ?? []))));
  return stories.filter((story) => !(isBare(story) && story.id && written.has(story.id)));
}

/** The headings of stories. One that only groups other stories, as an epic does, is not among them. */
function titledStories(prd: Markdown, labels: RegExp): Set<Block> {
  const { sections, blocks } = prd;
  const isTold = prd.rows(COLUMNS).length > 0 || blocks.some(({ text }) => STORY_TEXT.test(text));
  const isStoryPart = ({ kind, text }: Block) =>
    kind !== "row" && (STORY_TEXT.test(text) || labels.test(text) || /^(?:\[.\]|As an?) /.test(text));
  const listed = new Set(
    sections.filter(({ title }) => /^(?:user )?stories$/i.test(title)).flatMap(({ subsections }) => subsections),
  );
  const stories = sections.filter((section) => {
    if (STORY_TITLE.test(section.title)) return true;
    const groups = section.subsections.some(
      ({ title, heading, text }) => STORY_TITLE.test(title) || (heading.kind === "heading" && STORY_TEXT.test(text)),
    );
    return (
      listed.has(section) &&
      section.heading.kind === "heading" &&
      !groups &&
      // "As a player..." may head a list of that role's stories.
      section.blocks.filter(({ text }) => STORY_TEXT.test(text)).length < 2 &&
      // Among stories that are told in full, a heading with neither a story nor criteria is about something else.
      (!isTold || [section.heading, ...section.blocks].some(isStoryPart)) &&
      !labels.test(section.title) &&
      !OTHER_LABEL.test(section.title)
    );
  });
  // Under a story's own heading, a "Story:" line only brings in its narrative.
  const inner = new Set(
    stories.flatMap(({ subsections }) => subsections.filter(({ title }) => /^(?:user )?story$/i.test(title))),
  );
  return new Set(stories.filter((section) => !inner.has(section)).map(({ heading }) => heading));
}

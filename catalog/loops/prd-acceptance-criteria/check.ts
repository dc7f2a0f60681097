import { type Block, checked, defineChecker, hollowness, type Markdown, quote, type Value } from "@bounded-loops/kit";

const STORY_TITLE = /^(?:(?:user )?story\b(?! (?:map|points))|US(?:-[A-Z]+-|[- ]?)\d+)/i;
const STORY_TEXT =
  /^(?:[^:]{1,30}: )?as (?:an?|the) .{1,120}?\b(?:I|we)(?:'d| would)? (?:want|need|can|like|should|expect|wish|am able)\b/i;
const OTHER_LABEL = /^(?:notes?|out of scope|open questions?|priority|estimate|dependencies|designs?|owner)(?::|$)/i;
const SCENARIO = /\b(?:given|when)\b.+\bthen\b|^then\b/i;
const COLUMNS = { story: ["user story"], "criteria?": ["acceptance criteria", "ac", "done when"] };

interface Story {
  at: Value;
  /** Its title and its narrative. */
  text: string;
  criteria: { at: Value; text: string }[];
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
        : `has no acceptance criteria${faults[0] ? `: its first ${faults[0]}` : ""}`;
    story.at.fail("no-criteria", `The story ${quote(story.at.text)} ${lack}. Say what must be true when it is done.`);
    story.at.mayChange((now) =>
      now.text.startsWith(story.at.text) ? undefined : "The story was not at fault. Put its wording back.",
    );
    for (const [index, { at }] of story.criteria.entries()) if (at !== story.at && faults[index]) at.mayGo();
  }
  return checked(stories.length, "story", "stories");
});

function labelOf(labels: string[]): RegExp {
  const names = labels.map((name) => name.replace(/[^\p{L}\p{N}]+/gu, "\\P{L}+")).join("|");
  return new RegExp(String.raw`^\P{L}*(?:${names})s?(?:[ -]?\d+)?(?: \([^)]*\))?(?:\s?[:.–—-]\s*|$)`, "iu");
}

function storiesOf(prd: Markdown, labels: RegExp): Story[] {
  const stories: Story[] = prd
    .rows(COLUMNS)
    .map(({ story, criteria }) => ({ at: story, text: story.text, criteria: [{ at: criteria, text: criteria.text }] }));
  const titled = titledStories(prd, labels);
  let open: { story: Story; start: Block; told: boolean } | undefined;
  let underLabel = false;

  for (const block of prd.blocks) {
    const text = block.text.replace(/\s+/g, " ");
    const tells = block.kind !== "row" && STORY_TEXT.test(block.prose);
    const label = labels.exec(text) ?? /\bacceptance criteria: ?/i.exec(text);
    if (titled.has(block) || (tells && (!open || open.told))) {
      open = { story: { at: block, text: text.slice(0, label?.index), criteria: [] }, start: block, told: tells };
      stories.push(open.story);
      underLabel = false;
    } else if (open && tells) {
      open.told = true;
      open.story.text += ` ${text.slice(0, label?.index)}`;
    } else if (open && block.kind === "heading" && !label) {
      if (open.start.kind !== "heading" || block.depth <= open.start.depth) open = undefined;
      underLabel &&= /^scenario/i.test(text);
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
  return stories;
}

/** The headings of stories. One that only groups other stories, as an epic does, is not among them. */
function titledStories({ sections }: Markdown, labels: RegExp): Set<Block> {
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

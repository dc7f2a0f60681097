import {
  type Block,
  checked,
  contradicted,
  defineChecker,
  groupBy,
  type Markdown,
  supported,
  type Value,
} from "@bounded-loops/kit";
import { type Answer, answerTo, visit } from "./visit.ts";

const COLUMNS = { url: ["link", "address"], status: ["status code", "code"], "moved to?": ["new url", "redirect"] };
/** The last two are slips for an address, which a browser would take for a relative link. */
const WEB = /^(?:h[tp]{2,4}s?:|\/\/|www\.|https?\/\/)/i;
const BARE = /\bhttps?:\/\/(?:[^\s<>()[\]"“”]|\([^\s()]*\))*(?:[^\s<>()[\]"“”'’.,;:!?]|\([^\s()]*\))/g;
const MOST_REQUESTS = 500;
const HOSTS_AT_ONCE = 8;

interface Mention {
  written: string;
  /** Without its fragment. Undefined if it is malformed. */
  url: string | undefined;
  words: string;
  /** Absent for an address in bare text. */
  target?: Value;
  block: Block;
}

export default defineChecker(async ({ input, truth, settings }) => {
  const list = await truth("known").table(COLUMNS);
  const known = new Map(list.rows.map((row) => [urlOf(row.url.text), row]));
  const isSkipped = ({ url }: Mention) =>
    url && settings.list("skip_hosts").some((host) => `.${new URL(url).hostname}`.endsWith(`.${host.toLowerCase()}`));
  const mentions = mentionsIn(await input("article").markdown()).filter((mention) => !isSkipped(mention));
  const before = (await input("article").before(async (file) => mentionsIn(await file.markdown()))) ?? [];
  const original = new Set(before.map(({ url }) => url));
  const unlisted = [...new Set(mentions.flatMap(({ url }) => (url && !known.has(url) ? url : [])))];
  if (unlisted.length > MOST_REQUESTS) {
    input("article").fail("too-many", `The article has over ${MOST_REQUESTS} addresses to request. Split it.`);
    return checked(mentions.length, "link");
  }
  const answers = await visitAll(unlisted, new Set(before.flatMap(({ url }) => (url ? new URL(url).host : []))));
  const answerFor = (url: string | undefined): Answer =>
    url === undefined
      ? { state: "dead", why: "it is not a well-formed address" }
      : (answers.get(url) ?? answerTo(Number(known.get(url)?.status.decimal() ?? 0)));

  const unsure: string[] = [];
  const corrected = new Map<Block, string>();
  let faults = 0;
  for (const mention of mentions) {
    const { written, url, block, target } = mention;
    const { state, why } = answerFor(url);
    const moved = url && known.get(url)?.["moved to"].text;
    if (state === "alive") continue;
    if (state !== "dead" && original.has(url)) {
      unsure.push(`${written} could not be checked: ${why}`);
      continue;
    }
    faults++;
    const mend = moved ? `It has moved to ${moved}.` : "Give the address that the source has now.";
    (target ?? block).fail(
      "dead-link",
      `${written} ${state === "dead" ? "is dead" : "cannot be confirmed"}: ${why}. ${mend}`,
    );
    if (!target || mention.words === written) block.mayReplace(written);

    const fragment = /#.*/.exec(written)?.[0] ?? "";
    const right = moved || (url ? undefined : `https://${written.replace(/^[a-z]*:?\/+|#.*/gi, "")}`);
    if (!right) continue;
    target?.supportedBy(({ after = "" }) => {
      if (after === right + fragment || (moved && after === moved)) return supported;
      return moved && urlOf(after) !== urlOf(moved) ? contradicted(`The list says it moved to ${moved}.`) : undefined;
    });
    if (target && mention.words !== written) continue;
    const swap = (found: string) => (found === written ? right + fragment : found);
    corrected.set(block, (corrected.get(block) ?? block.text).replace(BARE, swap));
  }
  for (const [block, text] of corrected) block.supportedAs(text);
  // A doubt must not hide what a worker can mend, and must not pass either.
  if (unsure[0] && faults === 0) {
    const others = unsure.length > 1 ? ` (and ${unsure.length - 1} more)` : "";
    list.fail("unknown", `${unsure[0]}${others}. A link that you have tried yourself can go on this list.`);
  }
  return checked(mentions.length, "link");
});

function urlOf(written: string): string | undefined {
  const full = written.replace(/^\/\//, "https://").replace(/#.*/, "");
  return /^https?:\/\/[^\s/]/i.test(full) && URL.canParse(full) ? new URL(full).href : undefined;
}

function mentionsIn({ links, images, blocks }: Markdown): Mention[] {
  const marked = [...links, ...images]
    .filter(({ target }) => WEB.test(target.text))
    .map(({ target, text, block }) => ({ written: target.text, words: text.text, target, block }));
  const byBlock = groupBy(marked, ({ block }) => block);
  const unmarked = blocks.flatMap((block) =>
    (block.prose.match(BARE) ?? [])
      .filter((written) => !byBlock.get(block)?.some(({ words }) => words.includes(written)))
      .map((written) => ({ written, words: "", block })),
  );
  return [...marked, ...unmarked].map((mention) => ({ ...mention, url: urlOf(mention.written) }));
}

/** Hosts are asked side by side, and each of them for one page at a time. */
async function visitAll(urls: string[], trusted: Set<string>): Promise<Map<string, Answer>> {
  const answers = new Map<string, Answer>();
  const hosts = groupBy(urls, (url) => new URL(url).host).values();
  const work = async () => {
    for (const pages of hosts) for (const url of pages) answers.set(url, await visit(new URL(url), trusted));
  };
  await Promise.all(Array.from({ length: HOSTS_AT_ONCE }, work));
  const isOnline = [...answers.values()].some(({ state }) => state === "alive");
  for (const answer of answers.values()) if (isOnline && answer.state === "nameless") answer.state = "dead";
  return answers;
}

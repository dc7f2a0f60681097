import { type Block, checked, defineChecker, groupBy, type Markdown, quote, wordsOf } from "@bounded-loops/kit";

const NUMBER = /\d+(?:[.,]\d+)*/g;

interface Sentence {
  block: Block;
  text: string;
  key: string;
  length: number;
}

export default defineChecker(async ({ input, settings }) => {
  const limit = settings.number("max_mean_words");
  const post = await input("post").markdown();
  const sentences = sentencesOf(post);
  const before = await input("post").before(async (file) => sentencesOf(await file.markdown()));
  const [old, fresh] = before ? [without(before, sentences), without(sentences, before)] : [[], []];
  // Short sentences that are only added would bring the mean down with nothing split.
  const measured = old.length === 0 && before?.length ? before : sentences;
  const mean = measured.reduce((words, { length }) => words + length, 0) / measured.length;
  for (const { block, text, length } of mean > limit ? sentences.filter(({ length }) => length > limit) : []) {
    const measure = `${quote(text)} has ${length} words, and the mean is ${Math.ceil(mean * 10) / 10}, over ${limit}.`;
    block.fail("long-sentence", `${measure} Split it.`);
  }

  const numbers = new Set(fresh.flatMap(({ text }) => text.match(NUMBER) ?? []));
  for (const { text, length } of old) {
    const lost = text.match(NUMBER)?.find((number) => !numbers.has(number));
    if (length <= limit) post.fail(`changed:${quote(text)}`, `${quote(text)} was short enough. Put it back as it was.`);
    else if (lost) post.fail(`lost:${quote(text)}`, `${quote(text)} has lost ${lost}. Keep all that it says.`);
  }
  return checked(sentences.length, "sentence");
});

function sentencesOf({ blocks, sections }: Markdown): Sentence[] {
  // A bold or capitalised line is a heading in all but name.
  const titles = new Set(
    sections
      .filter(({ heading, title }) => heading.prose.length <= title.length + 1 && !heading.numbered)
      .map(({ heading }) => heading),
  );
  return blocks
    .filter((block) => (block.kind === "paragraph" || block.kind === "item") && !titles.has(block))
    .flatMap((block) =>
      block.sentences.map((text) => ({
        block,
        text,
        key: wordsOf(text).join(" "),
        length: text.split(/[ —]/).filter((word) => /[\p{L}\p{N}]/u.test(word)).length,
      })),
    );
}

function without(sentences: Sentence[], others: Sentence[]): Sentence[] {
  const left = groupBy(others, ({ key }) => key);
  return sentences.filter(({ key }) => !left.get(key)?.pop());
}

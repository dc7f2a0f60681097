import { checked, defineChecker, type Input, quote, type Value } from "@bounded-loops/kit";

interface Page {
  title: Value[];
  description: Value[];
  /** Lets the worker delete a second title or description. */
  release(value: Value): void;
}

export default defineChecker(async ({ input, settings }) => {
  const page = await pageOf(input("page"));
  for (const name of ["title", "description"] as const) {
    const [value, ...extras] = page[name];
    const [least, most] = [settings.number(`min_${name}`), settings.number(`max_${name}`)];
    if (!value) input("page").fail(`no-${name}`, `The page has no ${name}. Add one of at most ${most} characters.`);
    for (const extra of extras) {
      extra.fail("twice", `The page has a second ${name}. Keep only the first.`);
      page.release(extra);
    }
    const text = value?.required({ unlike: name === "title" ? "untitled document title" : "description" });
    if (!value || text === undefined) continue;
    const { length } = [...new Intl.Segmenter().segment(text.replace(/\s+/g, " "))];
    const limit = length > most ? `over the limit of ${most}` : length < least && `under the minimum of ${least}`;
    if (limit)
      value.fail(
        `bad-${name}`,
        `The ${name} ${quote(text)} has ${length} characters, ${limit}. Rewrite it from what the page says.`,
      );
  }
  return checked(2, "field");
});

async function pageOf(file: Input): Promise<Page> {
  if (/\.(?:mdx?|markdown|json|ya?ml)$/i.test(file.name)) return fieldsOf(file);
  const root = await file.html();
  // Front matter or a template's tag ends the head early, so the whole page is searched. An SVG has titles of its own.
  const drawn = new Set(root.find("svg").flatMap((svg) => svg.find("title")));
  const head = root.find("title", "meta").filter((each) => !drawn.has(each));
  const titles = head.filter(({ name }) => name === "title");
  const metas = head.filter(
    (each) => each.name === "meta" && each.attribute("name").text.toLowerCase() === "description",
  );
  const description = metas.map((meta) => meta.attribute("content"));
  return {
    title: titles.map(({ value }) => value),
    description,
    release: (value) =>
      (metas[description.indexOf(value)] ?? titles.find((each) => each.value === value.mayGo()))?.mayGo(),
  };
}

async function fieldsOf(file: Input): Promise<Page> {
  const document = /\.(?:json|ya?ml)$/i.test(file.name) ? undefined : await file.markdown();
  const data = document?.frontmatter ?? (await file.data());
  const field = (name: string) =>
    [...data.get("seo", "meta").getAll(name), ...data.getAll(`seo ${name}`, `meta ${name}`, name)].slice(0, 1);
  return { title: field("title"), description: field("description"), release: (value) => value.mayGo() };
}

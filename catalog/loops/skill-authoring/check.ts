import { checked, checkUnique, conform, defineChecker, type Field, forms } from "@bounded-loops/kit";

const TOOL = /(?:[A-Za-z*][\w*:.-]*(?:\([^()]+\))?)/.source;
const TOOLS = new RegExp(`^${TOOL}(?:(?:,\\s*|\\s+)${TOOL})*$`);

const tools: Field = {
  wanted: "tool names separated by spaces, such as Bash(git log:*) Read",
  accepts: (text) => TOOLS.test(text) && forms.text().accepts(text),
  split: (text) => text.match(/[^\s,;|()]+(?:\([^()]*\))?/g) ?? [],
};

export default defineChecker(async ({ input, settings }) => {
  const file = input("skill");
  const skills = await file.records({
    names: { name: [], description: [] },
    required: settings.list("required"),
    exact: true,
  });
  const blocks = /\.md$/i.test(file.name) ? (await file.markdown()).blocks : undefined;
  for (const skill of skills) {
    const title = blocks?.[0]?.kind === "heading" ? blocks[0].text : undefined;
    skill.check({
      name: {
        ...forms.slug(64),
        misnamed: ["skill name", "skill", "title"],
        given: { text: title, by: "its heading" },
      },
      description: { ...forms.text({ max: 1024 }), misnamed: ["desc", "summary"] },
      "allowed-tools": tools,
      license: { ...forms.text(), misnamed: ["licence"] },
      compatibility: forms.text({ max: 500 }),
    });
    for (const value of skill.data("metadata")?.fields.values() ?? [])
      if (value.text) conform(value, { wanted: "text", accepts: () => true, kind: "string", verbatim: true });
  }
  checkUnique(skills, "name");
  return checked(skills.length, "skill");
});

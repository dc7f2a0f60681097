import path from "node:path/posix";
import { checked, checkUnique, conform, defineChecker, type Field, forms, quote, type Value } from "@bounded-loops/kit";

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
  const folder = folderOf(file.name);
  for (const skill of skills) {
    const title = blocks?.[0]?.kind === "heading" ? blocks[0].text : undefined;
    const { name } = skill.check({
      name: {
        ...forms.slug(64),
        misnamed: ["skill name", "skill", "title"],
        given: folder ? { text: folder, by: "its folder" } : { text: title, by: "its heading" },
      },
      description: { ...forms.text({ max: 1024 }), misnamed: ["desc", "summary"] },
      "allowed-tools": tools,
      license: { ...forms.text(), misnamed: ["licence"] },
      compatibility: forms.text({ max: 500 }),
    });
    if (folder && name && name !== folder) reportFolder(skill.get("name"), name, folder);
    for (const value of skill.data("metadata")?.fields.values() ?? [])
      if (value.text) conform(value, { wanted: "text", accepts: () => true, kind: "string", verbatim: true });
  }
  checkUnique(skills, "name");
  return checked(skills.length, "skill");
});

/** Undefined where the path that was given does not name the folder. */
function folderOf(file: string): string | undefined {
  const folder = path.basename(path.dirname(file));
  return path.basename(file) === "SKILL.md" && !/^\.{0,2}$/.test(folder) ? folder : undefined;
}

function reportFolder(field: Value, name: string, folder: string): void {
  const fix = forms.slug(64).accepts(folder)
    ? `Write "${folder}".`
    : `The folder has to be renamed to "${name}", so report a blocker.`;
  field.fail("folder", `The name ${quote(name)} differs from that of the skill's folder, ${quote(folder)}. ${fix}`);
}

import { test } from "vitest";
import { fails, loop, passes, supports, waits } from "./loop.ts";

const skill = loop("skill-authoring");
const named = (name) => ({
  "SKILL.md": `---\n${name && `name: ${name}\n`}description: Tidies notes.\n---\n\nTidy them.\n`,
});
const inFolder = (folder) => ({ skill: `${folder}/SKILL.md` });

test("the name is that of the folder, where the path has one", async () => {
  await passes(skill.check(named("tidy"), inFolder("skills/tidy")));
  await passes(skill.check(named("tidy"), inFolder("..")));
  await fails(skill.check(named("tidy"), inFolder("notes")), 'Write "notes"');
  await fails(skill.check(named("tidy-notes"), inFolder("tidy_notes")), "has to be renamed");
});

test("the folder gives a missing name, and a changed one waits for a person", async () => {
  await supports(skill.attempt(named("notes"), named(""), inFolder("notes")));
  await waits(skill.attempt(named("notes"), named("tidy"), inFolder("notes")), "notes");
});

test("a colon in a description is named as the cause", () =>
  fails(skill.check({ "SKILL.md": "---\nname: a\ndescription: Use for: notes\n---\n\nTidy." }), "in quotes"));

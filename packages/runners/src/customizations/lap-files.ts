// What was gathered, as files for a lap's state folder.

import path from "node:path";
import type { LapFiles } from "../agent/define.ts";
import { fieldOf, splitMarkdown } from "./front-matter.ts";
import { type Gathered, SKILL_FILE } from "./gather.ts";
import type { Instruction } from "./instructions.ts";

/** Where the files go that an agent is only told of. */
export const LISTED = "customizations";
const MOST_DESCRIPTION = 1024;

export const skillFiles = ({ skills }: Gathered, folder: string): LapFiles =>
  Object.fromEntries(
    skills.flatMap(({ name, files }) =>
      files.map((file) => [`${folder}/${name}/${file.path}`, { bytes: file.read(), executable: file.executable }]),
    ),
  );

export const documentFiles = (documents: Map<string, string> | undefined, folder: string): LapFiles =>
  Object.fromEntries(Array.from(documents ?? [], ([name, text]) => [`${folder}/${name}`, text]));

export const joined = (instructions: Instruction[]): string =>
  instructions.map(({ source, text }) => `# Instructions from ${source}\n\n${text.trim()}\n`).join("\n");

/** One `file` with all the instructions, which lists where the skills and the deeper folders' instructions are. */
export function instructionFiles(gathered: Gathered, state: string, file: string): LapFiles {
  const nested = gathered.instructions.filter(({ folder }) => folder !== undefined);
  const copyOf = ({ folder }: Instruction) => `${LISTED}/instructions/${folder}/instructions.md`;
  const skills = gathered.skills.flatMap(({ name, files }) => {
    const skill = splitMarkdown(new TextDecoder().decode(files.find((each) => each.path === SKILL_FILE)?.read()));
    if (fieldOf(skill, "disable-model-invocation") === "true") return [];
    // An @ would be an import to the Gemini CLI.
    const description = fieldOf(skill, "description")?.replace(/(?<=^|\s)@[^\s`]+/g, "`$&`");
    return `- ${name}: ${description?.slice(0, MOST_DESCRIPTION) ?? ""} (${path.join(state, LISTED, "skills", name, SKILL_FILE)})`;
  });
  const list = (title: string, lead: string, lines: string[]) =>
    lines.length > 0 ? `# ${title}\n\n${lead}\n\n${lines.join("\n")}\n` : "";
  const text = [
    joined(gathered.instructions.filter((each) => !nested.includes(each))),
    list(
      "Instructions for folders",
      "Before you change anything in one of these folders, read its instructions at the path given here.",
      nested.map((each) => `- ${each.folder}/: ${path.join(state, copyOf(each))}`),
    ),
    list(
      "Skills",
      "When the task names a skill or fits its description, read its file and follow it. Paths in it start at its folder.",
      skills,
    ),
  ].filter(Boolean);
  return {
    ...(text.length > 0 && { [file]: text.join("\n") }),
    ...Object.fromEntries(nested.map((each) => [copyOf(each), each.text])),
    ...skillFiles(gathered, `${LISTED}/skills`),
  };
}

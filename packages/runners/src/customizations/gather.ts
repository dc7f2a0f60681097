// All that an agent is given of the user's and the project's set-up.

import { posix } from "node:path";
import type { Customizations, Customizing, FileReader } from "@bounded-loops/core";
import type { Env } from "../agent/define.ts";
import { homeOf } from "../agent/settings.ts";
import { findInstructions, type Instruction } from "./instructions.ts";
import { eitherReader, type Places, pathsOf, search } from "./places.ts";
import { type ChosenServers, chooseServers } from "./servers.ts";

export const SKILL_FILE = "SKILL.md";

export interface Gathered {
  instructions: Instruction[];
  skills: { name: string; files: ReturnType<FileReader["files"]> }[];
  /** The text of each, by its path in its folder. */
  commands: Map<string, string>;
  /** Present if the user asked for sub-agents. */
  subAgents?: Map<string, string>;
  servers: ChosenServers;
  /** For the preview. Absent if the agent is to have nothing. */
  shown?: Customizations;
}

export function gather(customizing: Customizing | undefined, places: Places, env: Env): Gathered {
  if (!customizing) return { instructions: [], skills: [], commands: new Map(), servers: chooseServers([], [], env) };
  const home = homeOf(env);
  const reader = eitherReader(customizing);
  const foldersOf = (some: string[] = []) => some.flatMap((place) => pathsOf(customizing, place));

  function documentsIn(
    folders: string[] | undefined,
    ending: string,
    keep = (text: string): string | undefined => text,
  ) {
    const documents = new Map<string, string>();
    for (const folder of foldersOf(folders)) {
      for (const file of search(reader, folder, (path) => path.endsWith(ending))) {
        const [name, text] = [file.slice(folder.length + 1), reader.text(file)];
        const kept = text && !documents.has(name) && keep(text);
        if (kept) documents.set(name, kept);
      }
    }
    return documents;
  }

  const skills: Gathered["skills"] = [];
  const isSkill = (path: string) => reader.names(path).includes(SKILL_FILE);
  for (const folder of foldersOf(places.skills).flatMap((each) => search(reader, each, isSkill))) {
    const name = posix.basename(folder);
    if (places.disabledSkills?.includes(name) || skills.some((skill) => skill.name === name)) continue;
    const files = reader.files(folder, SKILL_FILE);
    if (files.some(({ path }) => path === SKILL_FILE)) skills.push({ name, files });
  }

  const instructions = findInstructions(customizing, places, home);
  const commands = documentsIn(places.commands, ".md");
  const own = customizing.subAgents ? places.subAgents : undefined;
  const subAgents = own && documentsIn(own.folders, own.ending, own.keep);
  const servers = chooseServers(places.servers ?? [], customizing.mcpServers, env);
  const show = (path: string) => (path.startsWith(`${home}/`) ? `~${path.slice(home.length)}` : path);
  const namesOf = (documents: Map<string, string>) => [...documents.keys()].map((file) => posix.parse(file).name);
  const shown = {
    instructions: instructions.map(({ source }) => show(source)),
    skills: [...skills.map(({ name }) => name), ...namesOf(commands)],
    subAgents: subAgents && namesOf(subAgents),
    mcpServers: servers.all.map((server) => ({ ...server, source: show(server.source) })),
  };
  const named = instructions.map((each) => ({ ...each, source: show(each.source) }));
  return { instructions: named, skills, commands, subAgents, servers, shown };
}

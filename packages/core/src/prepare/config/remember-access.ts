// Adds access to the `[defaults]` of a project's config.toml, and keeps the rest of the file as the user wrote it.
import path from "node:path";
import type { RecordedJudgement } from "../../model/state.ts";
import { isWithin, textOrNothing, writeAtomically } from "../../system/disk.ts";
import type { Project } from "../../system/project.ts";
import { configFileIn, readConfigFile } from "./config.ts";
import { filesRunBy, trustProject } from "./config-trust.ts";
import { withDefaultsSet } from "./edit-defaults.ts";
import { whyUntrusted } from "./trust.ts";

/**
 * Returns a function that writes the file, trusts it and returns its path. Undefined if the file has settings that the
 * user has not trusted, or is formatted so that it cannot be edited line by line.
 */
export async function rememberAccess(
  project: Project,
  needs: NonNullable<RecordedJudgement["needs"]>,
): Promise<(() => Promise<string>) | undefined> {
  const file = configFileIn(project.dir);
  const before = textOrNothing(file);
  const config = readConfigFile(project.dir);
  if (before.trim() !== "" && whyUntrusted(project, project.root, await filesRunBy(config, project.root)))
    return undefined;
  const had = config.defaults;
  const share = needs.share?.map((each) => (isWithin(project.root, each) ? path.relative(project.root, each) : each));
  const added = (old: string[] = [], more: string[] = []) =>
    more.length > 0 ? [...new Set([...old, ...more])] : undefined;
  const wanted = { gate_network: needs.gate_network, env: added(had.env, needs.env), share: added(had.share, share) };
  const text = withDefaultsSet(before, wanted);
  if (text === undefined) return undefined;
  return async () => {
    writeAtomically(file, text);
    await trustProject(project, project.root);
    return file;
  };
}

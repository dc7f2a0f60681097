// MCP servers. A definition is passed on in the agent's own format, and read here only for what the sandbox must allow.

import { statSync } from "node:fs";
import path from "node:path";
import type { Customizations, Customizing, Needs } from "@bounded-loops/core";
import * as z from "zod";
import type { Env } from "../agent/define.ts";
import { hostOf, parseJsonc, readSettings } from "../agent/settings.ts";
import { pathsOf } from "./places.ts";

const Definition = z.record(z.string(), z.unknown());
type Definition = z.infer<typeof Definition>;
/** One entry that is no server, such as a comment, does not lose the others. */
export const Definitions = z.record(z.string(), Definition.optional().catch(undefined)).optional().catch(undefined);

export interface Servers {
  source: string;
  /** False if they came with the repository. */
  isUsers: boolean;
  definitions: z.infer<typeof Definitions>;
}

/** The settings in the project's files of this name. One that cannot be read has none, since a run may need nothing of it. */
export function projectSettings<T>(
  customizing: Customizing | undefined,
  place: string,
  schema: z.ZodType<T>,
  parse = parseJsonc,
): { source: string; isUsers: boolean; settings: T }[] {
  if (!customizing) return [];
  const { project } = customizing;
  return pathsOf(customizing, place).flatMap((source) => {
    // An ignored file tends to hold a server's token, for which `text` would leave it out.
    const own = project.isPrivate(source) && project.checkout && path.join(project.checkout, source);
    try {
      const settings = own ? readSettings(own, schema, parse) : schema.parse(parse(project.text(source) ?? ""));
      return settings ? [{ source, isUsers: Boolean(own), settings }] : [];
    } catch {
      return [];
    }
  });
}

const texts = z.union([z.string().transform((one) => [one]), z.array(z.string())]).catch([]);
const table = z.record(z.string(), z.coerce.string()).catch({});
/** The keys that matter here, from every agent's format. */
const Known = z.object({
  ...{ command: texts, args: texts, url: texts, httpUrl: texts },
  ...{ env: table, environment: table, headers: table, http_headers: table },
  ...{ env_vars: texts, bearer_token_env_var: texts, env_http_headers: table },
});
const REFERENCE = /\$\{(\w+)(?::-([^}]*))?\}|\$(\w+)|\{env:(\w+)\}/g;
const SCRIPT = /\.([cm]?[jt]s|py|rb|sh|jar)$/;
const SECRET_FLAG = /^-.*(key|token|secret|password)/i;
const SHORTEST_SECRET = 12;

const isFile = (file: string) => path.isAbsolute(file) && statSync(file, { throwIfNoEntry: false })?.isFile();

function needsOf(name: string, definition: Definition, env: Env): Required<Needs> & { secrets: string[] } {
  const known = Known.parse(definition);
  const expand = (text: string) =>
    text.replace(REFERENCE, (_, braced, fallback, bare, prefixed) => env[braced ?? bare ?? prefixed] ?? fallback ?? "");
  const referred = Array.from(
    JSON.stringify(definition).matchAll(REFERENCE),
    (match) => match[1] ?? match[3] ?? match[4],
  );
  const variables = [
    ...referred.flatMap((each) => each ?? []),
    ...[...known.env_vars, ...known.bearer_token_env_var, ...Object.values(known.env_http_headers)],
  ];
  const urls = [...known.url, ...known.httpUrl].map(expand);
  const words = [...known.command, ...known.args].map(expand);
  const values = [known.env, known.environment, known.headers, known.http_headers].flatMap(Object.values).map(expand);
  const secrets = [
    ...values.flatMap((value) => [value, ...value.split(" ").slice(1)]),
    ...variables.flatMap((each) => env[each] ?? []),
    ...words.filter((word, index) => SECRET_FLAG.test(words[index - 1] ?? "") && !word.startsWith("-")),
    ...words.filter((word) => SECRET_FLAG.test(word)).flatMap((word) => word.split("=").slice(1).join("=")),
    ...urls.flatMap((url) => [url, ...(URL.parse(url)?.searchParams.values() ?? [])]),
  ];
  return {
    env: variables,
    hosts: urls.map((url) => hostOf(url, `the address of the MCP server ${name}`)),
    reads: words.filter((word, index) => (index === 0 || SCRIPT.test(word)) && isFile(word)),
    secrets: secrets.filter((secret) => secret.length >= SHORTEST_SECRET && !secret.startsWith("/")),
  };
}

export interface ChosenServers extends Required<Needs> {
  /** Those that the user named. */
  definitions: Record<string, Definition>;
  secrets: string[];
  all: Customizations["mcpServers"];
}

export function chooseServers(lists: Servers[], names: readonly string[], env: Env): ChosenServers {
  const chosen: ChosenServers = { definitions: {}, env: [], hosts: [], reads: [], secrets: [], all: [] };
  for (const { source, isUsers, definitions = {} } of lists.toSorted((a, b) => Number(b.isUsers) - Number(a.isUsers))) {
    for (const [name, definition] of Object.entries(definitions)) {
      if (!definition || chosen.all.some((each) => each.name === name)) continue;
      const needs = names.includes(name) ? needsOf(name, definition, env) : undefined;
      chosen.all.push({ name, source, wants: needs && !isUsers ? { env: needs.env, hosts: needs.hosts } : undefined });
      if (!needs) continue;
      // Naming a server starts it, even if the agent's own settings have it switched off.
      const { enabled, ...rest } = definition;
      chosen.definitions[name] = rest;
      chosen.secrets.push(...needs.secrets);
      if (isUsers) for (const kind of ["env", "hosts", "reads"] as const) chosen[kind].push(...needs[kind]);
    }
  }
  return chosen;
}

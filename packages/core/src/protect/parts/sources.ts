import { isSample } from "../ecosystems/common.ts";
import { shown } from "../paths/paths.ts";
import { anyOf } from "../paths/wildcard.ts";
import { UNREADABLE } from "./fields.ts";
import { type Field, readManifest } from "./manifest.ts";
import { comparing } from "./part.ts";

/** Fields that give the project itself, or one of its commands, a name. */
const OWN_NAME = /^((package|lib|project|tool\.poetry)\.)?name$/;
const OWN_COMMANDS = /^(bin|(project|tool\.poetry)\.scripts)$/;
const DEPENDENCIES =
  /dependenc|overrides|resolutions|requirements|sources|^(patch|replace|catalog|packages?|importers)/i;
/** Keys under a dependency that say where it comes from. */
const ORIGIN =
  /^(path|git|url|file|package|index|registry|link|name|systemPath|source\.(?!registry).*|resolution\.(tarball|directory|repo))$/;
/** Keys under a dependency, and the dependency itself, whose value is usually a version. */
const VERSION = /^(|\.|version|specifier|resolved|source)$/;
const NOT_A_VERSION = /^(?!catalog:|registry\+)([\w+]+:|[.~]?\.?\/|\.\.?$|[\w.@-]+\/|\S+\.(tgz|tar|gz)$)/;

/** The packages in `names` may change version, but not origin, and nothing in the project may take their names. */
export const sources = comparing(({ path, before, after }, { names = [] }) => {
  const isTool = anyOf(names);
  const [old, now] = [readManifest(path, before), readManifest(path, after)];
  // A template, a broken sample or a lockfile past the size limit had nothing to compare in the first place.
  if (!now) return old && !isSample(path) ? UNREADABLE : undefined;
  const claimsIn = (fields: Field[]) => fields.flatMap((field) => claim(field, isTool, before) ?? []);
  const known = new Set(claimsIn(old ?? []).map(({ id }) => id));
  const tool = claimsIn(now).find(({ id }) => !known.has(id))?.tool;
  return (
    tool &&
    `it would put something else in the place of ${shown(tool)}, which the gate relies on. Versions may change and other dependencies may be added`
  );
});

function claim(field: Field, isTool: (name: string) => boolean, before: string) {
  const tool = toolReplacedBy(field, isTool, before);
  return tool ? { tool, id: `${tool} ${field.value.replace(/\d+(\.\d+)+/g, "")}` } : undefined;
}

function toolReplacedBy({ keys, value }: Field, isTool: (name: string) => boolean, before: string) {
  const last = keys.at(-1) ?? "";
  if (OWN_NAME.test(keys.join("."))) return isTool(packageIn(value)) ? value : undefined;
  if (OWN_COMMANDS.test(keys.slice(0, -1).join("."))) return isTool(last) ? last : undefined;
  if (keys.includes("bin") || !(last === "resolved" || keys.some((key) => DEPENDENCIES.test(key)))) return undefined;

  const [, required] =
    /^(?:-e\s+\S*#egg=|\s*(?=[\w.-]+(?:\[[^\]]*\])?\s*@\s*(?:[\w+]+:|[./$])))([\w.-]+)/.exec(value) ?? [];
  if (required && isTool(packageIn(required))) return required;

  const at = keys.findLastIndex((key) => isTool(packageIn(key)));
  if (at < 0) return undefined;
  const [tool, under] = [packageIn(keys[at] ?? ""), keys.slice(at + 1).join(".")];
  if (under === "name" && packageIn(value) === tool) return undefined;
  const moved = ORIGIN.test(under) || (VERSION.test(under) && NOT_A_VERSION.test(value));
  return moved && !isFromRegistry(tool, value, before) ? tool : undefined;
}

/** The package that a key names, as in `node_modules/vitest`, `vite>rollup`, `jest@29` or `Pytest_Cov`. */
const packageIn = (key: string) =>
  (key.split(/node_modules\/|\*\*\/|>(?![=\d])/).at(-1) ?? "")
    .replace(/(?<=.)@.*/s, "")
    .toLowerCase()
    .replaceAll("_", "-");

/** Whether a lockfile's address is the package's own archive, at npm or at a registry that was already in use. */
function isFromRegistry(tool: string, address: string, before: string): boolean {
  const [registry = "", archive] = address.split(`/${tool}/-/`);
  const isKnown = /^https:\/\/registry\.(npmjs\.org|yarnpkg\.com)$/.test(registry) || before.includes(`"${registry}/`);
  return archive !== undefined && !archive.includes("..") && /^https?:/.test(registry) && isKnown;
}

import { existsSync, realpathSync } from "node:fs";
import path from "node:path";
import { Refusal } from "@bounded-loops/core";
import { showCount } from "@bounded-loops/core/internal/model";
import {
  type Environment,
  isFolder,
  type KeyPath,
  parseYaml,
  readTextFile,
  redactor,
  validate,
  type Where,
} from "@bounded-loops/core/internal/system";
import type * as z from "zod";
import { graphDigest } from "./digest.ts";
import type { Declared } from "./node.ts";
import { GraphRefusal, type Location, refuse, within } from "./problem.ts";
import { ListedManifest, MAX_NODES, type ManifestContents, MappedManifest } from "./schema.ts";

export const GRAPH_BYTES = 4 * 1024 * 1024;
const NAMES = ["graph.yaml", "graph.yml", "graph.json"];

export interface Manifest extends Omit<ManifestContents, "nodes" | "name"> {
  name: string;
  digest: string;
  /** These two are as in `GraphPlan`. */
  title?: string;
  sharesCaps?: boolean;
  /** The folder that its paths start from. */
  dir: string;
  place: Location;
  nodes: { declared: Declared; place: Location }[];
}

/** The manifest in a folder, if it has one. */
export const manifestIn = (dir: string): string | undefined =>
  NAMES.map((name) => path.join(dir, name)).find((file) => existsSync(file));

/** Reads a manifest, given it or its folder. It looks at nothing else. */
export function readManifest(given: string, env: Environment): Manifest {
  if (!manifestIn(given) && existsSync(path.join(given, "loop.yaml")))
    throw new GraphRefusal("unreadable", undefined, `${given} is a loop package.`, `Run it with: bl run ${given}`);
  const file = isFolder(given) ? (manifestIn(given) ?? path.join(given, "graph.yaml")) : given;
  const text = unlessUnreadable(() => readTextFile(file, GRAPH_BYTES));
  return parseManifest(text, { file, dir: realpathSync(path.dirname(file)) }, env);
}

/** `file` is only what to call the text in messages. */
export function parseManifest(text: string, { file, dir }: { file: string; dir: string }, env: Environment): Manifest {
  if (Buffer.byteLength(text) > GRAPH_BYTES)
    throw new GraphRefusal("unreadable", undefined, `${file} is over ${showCount(GRAPH_BYTES)} bytes.`);
  // In YAML 1.1, a route named `no` or a node named `y` would be a boolean.
  const { data, where } = unlessUnreadable(() => parseYaml(text, file, "1.2"));
  const place = { where, path: [] };
  checkShareable(data, place, redactor(env));

  const isListed = typeof data === "object" && data !== null && "nodes" in data && Array.isArray(data.nodes);
  const contents = isListed ? checked(ListedManifest, data, where) : checked(MappedManifest, data, where);
  const nodes = Array.isArray(contents.nodes)
    ? contents.nodes.map((declared, index) => ({ declared, place: within(place, "nodes", index) }))
    : Object.entries(contents.nodes).map(([id, node]) => ({
        declared: { id, ...node },
        place: within(place, "nodes", id),
      }));
  if (nodes.length === 0 || nodes.length > MAX_NODES)
    refuse("invalid_value", within(place, "nodes"), `has ${nodes.length} nodes`, `Give it from 1 to ${MAX_NODES}.`);

  const byFile = NAMES.includes(path.basename(file)) ? path.basename(dir) : path.parse(file).name;
  const name = contents.graph_id ?? contents.name ?? byFile;
  return { ...contents, name, digest: graphDigest(data), dir, place, nodes };
}

function unlessUnreadable<Result>(read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw error instanceof Refusal ? new GraphRefusal("unreadable", undefined, error.message) : error;
  }
}

function checked<Output>(schema: z.ZodType<Output>, data: unknown, where: Where): Output {
  let first: KeyPath | undefined;
  try {
    return validate(schema, data, (keys) => {
      first ??= keys;
      return where(keys);
    });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const code = /^.* is not a known key/.test(error.message) ? "unknown_key" : "invalid_value";
    throw new GraphRefusal(code, { where, path: first ?? [] }, error.message);
  }
}

// A manifest is shared and recorded, so it may hold neither a secret nor a path of one machine.

const MAX_DEPTH = 40;
const SECRET_KEY = /api[_-]?key|credential|password|secret|token|^authorization$/i;
const ABSOLUTE = /^(\/[\w.]|~\/|[A-Za-z]:\\)/;
/** The keys of these mappings are names that the author chose, such as the node `secret-scan`. */
const NAMED = ["nodes", "inputs", "outputs", "from", "files", "routes"];
/** Prose, and globs, in which a leading slash means the top of the repository. */
const NOT_PATHS = ["task", "do", "prompt", "description", "scope", "forbid", "allow", "held_out", "for_each", "items"];

/** It runs before the schema does, whose messages repeat the value at fault. */
function checkShareable(value: unknown, place: Location, redact: (text: string) => string): void {
  const key = String(place.path.findLast((each) => typeof each === "string"));
  if (typeof value === "string") {
    if (redact(value) !== value)
      refuse("secret", place, "holds a secret", "Put it in a variable, and name that under env or key_env.");
    if (ABSOLUTE.test(value) && !NOT_PATHS.includes(key))
      refuse(
        "absolute_path",
        place,
        "is an absolute path",
        "Write it from the manifest's folder, or name a program on PATH.",
      );
  }
  if (typeof value !== "object" || value === null) return;
  if (place.path.length > MAX_DEPTH)
    refuse(
      "unreadable",
      place,
      `is nested more than ${MAX_DEPTH} deep`,
      "Flatten it, and see that no alias holds itself.",
    );
  for (const [name, inner] of Object.entries(value)) {
    const at = within(place, Array.isArray(value) ? Number(name) : name);
    const isLimit = name === "max_tokens" && (inner === null || /^\d[\d,._ ]*[km]?$/i.test(String(inner)));
    if (SECRET_KEY.test(name) && !isLimit && !NAMED.includes(String(place.path.at(-1))))
      refuse(
        "secret",
        at,
        "is a key for a secret",
        "Put the secret in a variable, and name that under env or key_env.",
      );
    checkShareable(inner, at, redact);
  }
}

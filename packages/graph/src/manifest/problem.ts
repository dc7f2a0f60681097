import { Refusal } from "@bounded-loops/core";
import type { KeyPath, Where } from "@bounded-loops/core/internal/system";

/** Why a graph can be refused before anything runs, and what each code means. */
export const PROBLEMS = {
  unreadable: "the file is missing, too large, or not YAML or JSON",
  unknown_key: "a key that this place does not take",
  invalid_value: "a value that is missing or out of range",
  secret: "a credential, or a key that is meant to hold one",
  absolute_path: "a path that means something only on one machine",
  duplicate: "an id that is used twice",
  unknown_node: "a name that is not a node's",
  cycle: "nodes that wait for each other",
  port_mismatch: "a port that is not there, or two of different types",
  unreachable: "a condition or a repair that could never apply",
  unsafe_effect: "an effect that could fire twice, or outside a sandbox",
  package_not_found: "a loop or a graph that is not there with that digest",
  connection: "a node that has no fit connection",
  isolation: "isolation that this machine cannot enforce",
  audit: "a review that is missing, or not independent",
  node: "a node whose gate, worker or files cannot work as given",
} as const;
export type ProblemCode = keyof typeof PROBLEMS;

export interface Location {
  where: Where;
  path: KeyPath;
}

export const within = ({ where, path }: Location, ...keys: KeyPath): Location => ({
  where,
  path: [...path, ...keys],
});

export interface ManifestProblem {
  code: ProblemCode;
  /** A JSON pointer into the manifest. */
  pointer: string;
  line: number | null;
  /** The place, what is wrong there, and the fix. */
  message: string;
  means: string;
  fix: string;
}

/** A refusal that a program can read too. */
export class GraphRefusal extends Refusal {
  readonly problem: ManifestProblem;

  constructor(code: ProblemCode, place: Location | undefined, message: string, fix = "") {
    super(`${[message, fix].filter(Boolean).join(" ")} [${code}]`);
    const line = place && /:(\d+) /.exec(place.where(place.path))?.[1];
    const pointer = (place?.path ?? []).map((key) => `/${String(key).replaceAll("~", "~0").replaceAll("/", "~1")}`);
    const means = PROBLEMS[code];
    this.problem = { code, pointer: pointer.join(""), line: Number(line) || null, message: this.message, means, fix };
  }
}

/** `what` continues from the name of the place, as in "graph.yaml:7 nodes.a.needs names no node". */
export function refuse(code: ProblemCode, place: Location, what: string, fix: string): never {
  throw new GraphRefusal(code, place, `${place.where(place.path)} ${what}.`, fix);
}

// `instanceof` is true of every refusal, since Refusal recognises its kind by a mark.
export const problemIn = (error: unknown): ManifestProblem | undefined =>
  error instanceof GraphRefusal && "problem" in error ? error.problem : undefined;

/** Adds a manifest location to a refusal from the engine. */
export function located(error: unknown, code: ProblemCode, place: Location): unknown {
  if (!(error instanceof Refusal) || problemIn(error)) return error;
  const name = place.where(place.path);
  // A graph that was made for the user has no file to point to.
  if (name === "") return error;
  const file = name.slice(0, name.search(/:\d+ /) + 1);
  return new GraphRefusal(code, place, error.message.startsWith(file) ? error.message : `${name}: ${error.message}`);
}

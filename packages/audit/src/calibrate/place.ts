// Where in a loop's tree the files of a case go.
import { posix } from "node:path";
import { Refusal } from "@bounded-loops/core";
import type { Trial } from "@bounded-loops/core/internal/engine";
import { FileTree, someOf } from "@bounded-loops/core/internal/model";
import { isWithin, suggest } from "@bounded-loops/core/internal/system";
import { editable } from "../targets.ts";
import type { Case } from "./cases.ts";

export interface PlacedCase extends Case {
  /** From a path in the tree to the file on disk. */
  overlay: Map<string, string>;
  /** For a single file, the file or folder of the loop that it stands for. */
  standsFor?: string;
}

export interface PlaceOptions {
  /** An input's name or a path, for the cases that are single files. */
  at?: string;
  attempts?: boolean;
}

export function placeCases(trial: Trial, cases: Case[], { at, attempts }: PlaceOptions): PlacedCase[] {
  const { plan, base } = trial.workspace;
  const places = at === undefined ? placesOfWork(trial) : [named(trial, at)];
  const inSeed = (path: string) => (plan.repository || path.startsWith("seed/") ? path : `seed/${path}`);

  function placeFolder({ name }: Case, files: Map<string, string>) {
    const overlay = new Map(Array.from(files, ([path, file]) => [inSeed(path), file]));
    const paths = [...overlay.keys()];
    const holdsWork = paths.some((path) => plan.repository || places.some((place) => isBeside(path, place)));
    // With the work under another name, the gate would judge the loop's sample, and its verdict be put down to the case.
    if (holdsWork || (paths.length > 0 && paths.every((path) => base.leaf(path)))) return { overlay };
    throw new Refusal(
      `${name} holds none of the files that this loop works on. Name its files as the loop does: ${someOf(places)}.`,
    );
  }

  function placeFile({ name, file }: Case) {
    const sameName = places.filter((place) => posix.basename(place) === posix.basename(file));
    const sameKind = places.filter((place) => posix.extname(place) === posix.extname(file));
    const [standsFor] = [places, sameName, sameKind].find(({ length }) => length === 1) ?? [];
    const path =
      standsFor && base.at(standsFor) instanceof FileTree ? `${standsFor}/${posix.basename(file)}` : standsFor;
    if (path && (!attempts || path === standsFor || base.leaf(path)))
      return { standsFor, overlay: new Map([[path, file]]) };
    const choices = someOf(standsFor ? editable(trial, base) : places);
    throw new Refusal(`which file does ${name} stand for? Say so with --at${choices && `, from ${choices}`}.`);
  }

  return cases.map((each) => ({ ...each, ...(each.files ? placeFolder(each, each.files) : placeFile(each)) }));
}

/** True for the place itself, for what is in it, and for a new file in the same folder beneath seed/. */
const isBeside = (path: string, place: string) =>
  isWithin(place, path) || (posix.dirname(path) !== "seed" && posix.dirname(path) === posix.dirname(place));

/** What a worker is there to change or write: the inputs that it may edit or, if there is none, such files. */
function placesOfWork(trial: Trial): string[] {
  const { plan, base, guard } = trial.workspace;
  const files = editable(trial, base);
  const inputs = Object.values(plan.package?.inputs ?? {}).map(({ path }) => path);
  const ports = inputs.filter((port) =>
    base.at(port) ? files.some((file) => isWithin(port, file)) : !guard.freezes(port),
  );
  const unwritten = plan.protection.scope.filter((glob) => !/[*?[{]/.test(glob) && !base.at(glob));
  return ports.length > 0 ? ports : [...files, ...unwritten];
}

function named({ workspace: { plan, base } }: Trial, at: string): string {
  const inputs = new Map(Object.entries(plan.package?.inputs ?? {}));
  const typed = posix.normalize(at).replace(/\/$/, "");
  const known = inputs.get(at)?.path ?? [typed, `seed/${typed}`].find((path) => base.at(path));
  if (known) return known;
  // A file that the worker is to write is not there yet, but its folder is.
  if (typed.includes("/") && base.at(posix.dirname(typed)) instanceof FileTree) return typed;
  throw new Refusal(`--at ${at} is no input or file of this loop. ${suggest(at, [...inputs.keys(), ...base.paths()])}`);
}

// A manifest is shared and recorded, so it may hold neither a secret nor a path of one machine.
import { type Location, refuse, within } from "./problem.ts";

const MAX_DEPTH = 40;
const SECRET_KEY = /api[_-]?key|credential|password|secret|token|^authorization$/i;
const ABSOLUTE = /^(\/[\w.]|~\/|[A-Za-z]:\\)/;
/** The keys of these mappings are names that the author chose, such as the node `secret-scan`. */
const NAMED = ["nodes", "inputs", "outputs", "from", "files", "routes"];
/** Prose, and globs, in which a leading slash means the top of the repository. */
const NOT_PATHS = ["task", "prompt", "description", "scope", "forbid", "allow", "held_out", "for_each", "items"];

/** It runs before the schema does, whose messages repeat the value at fault. */
export function checkShareable(value: unknown, place: Location, redact: (text: string) => string): void {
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

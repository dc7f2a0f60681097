const REFUSAL = Symbol.for("bounded-loops.refusal");

/** A request that cannot be carried out as given. The message says why, and how to fix it. */
export class Refusal extends Error {
  override readonly name = "Refusal";
  readonly [REFUSAL] = true;

  // A plugin brings its own copy of this class, and its refusals must still be recognised.
  static override [Symbol.hasInstance](value: unknown): boolean {
    return typeof value === "object" && value !== null && REFUSAL in value;
  }
}

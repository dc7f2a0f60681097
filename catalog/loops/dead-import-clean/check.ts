import { checked, defineChecker, type Input, supported, unverifiable } from "@bounded-loops/kit";
import { readModule, SCRIPT } from "./imports.ts";
import { actingIn, loadedBy, onlyRemoves } from "./review.ts";

export default defineChecker(async ({ input, settings }) => {
  const read = (file: Input) => readModule(file, settings.list("keep"));
  const files = input("source").files(SCRIPT);
  for (const file of files) {
    const { script, imports, used } = await read(file);
    const before = await file.before(read);
    const usedBefore =
      before &&
      new Set(
        before.imports
          .flatMap(({ bindings }) => bindings.map(({ name }) => name))
          .filter((name) => before.used.has(name)),
      );
    script.seal();
    for (const { statement, bindings } of imports) {
      const dead = bindings.filter(({ name }) => !used.has(name) || usedBefore?.has(name) === false);
      for (const { name, node } of dead) {
        const fault = used.has(name)
          ? "was not needed before, and making up a use is not a fix"
          : "is imported but never used";
        script.at(node).mayGo().fail("unused", `${name} ${fault}. Remove the import.`);
      }
      if (dead.length > 0 && dead.length === bindings.length) script.at(statement).mayGo();
    }
    const after = before && file.changed ? await file.after(read) : undefined;
    if (!before || !after) continue;
    const acting = await actingIn(file, before);
    const effects = acting.find((source) => !loadedBy(after).includes(source));
    const isExact = onlyRemoves(before, after, acting);
    const support = effects ? unverifiable(`Loading ${effects} does something. Keep it as a bare import`) : supported;
    // Comments are not code, and wait for a person.
    if (isExact) file.supportedBy(({ was, now }) => ("node" in (was ?? now ?? {}) ? support : undefined));
  }
  return checked(files.length, "module");
});

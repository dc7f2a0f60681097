import type { Input } from "../input.ts";
import { MAX_FILE_MB } from "../limits.ts";
import type { RulePass } from "../run/pass.ts";
import { isWithin } from "../run/tree.ts";
import { wordsOf } from "../values/words.ts";

/** Reports on `now` whatever the changed files have lost since `base`. */
export async function keepFiles(base: RulePass, now: RulePass, changed: string[]): Promise<void> {
  const roots = [...base.roots, ...now.roots];
  for (const path of changed.filter((each) => base.tree.has(each) && roots.some((root) => isWithin(root, each)))) {
    const [before, after] = [base.open(path), now.open(path)];
    if (before.permission?.go) continue;
    const readings = await readingsOf(before);
    if (!now.tree.read(path)) after.fail("gone", "The file is gone. Put it back: deleting it is not a fix.");
    else if (before.permission?.change) {
      const objection = before.permission.only?.(after);
      if (objection) after.fail("bad-mend", objection);
    } else if (readings.length === 0) {
      if (wordsOf(roughText(base, path)).join(" ") === wordsOf(roughText(now, path)).join(" ")) continue;
      after.fail("changed", "The file has changed, but it was not at fault. Put it back.");
    } else {
      for (const { format, reader, was } of readings)
        await now.attempt(async () => was.guard(await after.read(format, reader)));
    }
  }
}

/** A rule may catch the error of a file that it cannot read. Such a file is kept like one that it never opened. */
export async function readingsOf({ readings }: Input) {
  const settled = [...readings].map(([format, { reader, reading }]) =>
    reading.then(
      (was) => [{ format, reader, was }],
      () => [],
    ),
  );
  return (await Promise.all(settled)).flat();
}

function roughText({ tree }: RulePass, path: string): string {
  return new TextDecoder().decode(
    tree
      .read(path)
      ?.bytes()
      .subarray(0, MAX_FILE_MB * 2 ** 20),
  );
}

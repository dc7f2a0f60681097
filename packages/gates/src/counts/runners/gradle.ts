import { writeFile } from "node:fs/promises";
import path from "node:path";
import { classFile } from "../../junit/places.ts";
import { expectEvents } from "../hooks/events.ts";
import { INIT_SCRIPT } from "../hooks/gradle.ts";
import { quoted, shim } from "../hooks/shim.ts";
import { SKIPS } from "../skip-markers.ts";
import type { TestRunner } from "../test-runner.ts";
import { javaPatterns } from "./java.ts";

/** The wrapper, as a command of a shell. */
const WRAPPER = /(?<=(?:^|[;&|(\n]) *(?:exec |\w+=\S* )*)[\w./-]*\/gradlew(?=\s)/g;

/** The wrapper is not on PATH, so it gets the script only where the command itself names it. */
function withScript(argv: string[], script: string): string[] | undefined {
  const at = argv.findIndex((word) => /^gradlew?$/.test(path.basename(word)) && word.includes("/"));
  if (at === 0 || (at === 1 && /^(?:ba)?sh$/.test(argv[0] ?? ""))) return argv.toSpliced(at + 1, 0, "-I", script);
  const text = /^-\w*c$/.test(argv[1] ?? "") && argv[2]?.replace(WRAPPER, (word) => `${word} -I ${quoted(script)}`);
  return text && text !== argv[2] ? argv.with(2, text) : undefined;
}

export const gradle: TestRunner = {
  source: "Gradle",
  skipMarker: SKIPS.java,

  reporter: {
    sign: /(?:^|\/)(?:build|settings)\.gradle(?:\.kts)?$/,
    async ask(run, context) {
      const read = await expectEvents(run, "gradle", (name) => classFile(name, context));
      const script = path.join(run.folder, "gradle", "report.gradle");
      await writeFile(script, INIT_SCRIPT);
      const patterns = run.only && javaPatterns(run.only, ".");
      if (patterns) await writeFile(path.join(run.folder, "gradle", "patterns.txt"), patterns.join("\n"));
      return {
        ...(await shim(run, "gradle", `set -- -I ${quoted(script)} "$@"`)),
        argv: withScript(run.argv, script),
        narrows: patterns !== undefined,
        quieten: (next) => ({ ...next, add: (line) => /^\S.* > .* PASSED$/.test(line) || next.add(line) }),
        report: read,
      };
    },
  },

  // Its text has a count only when tests fail, so all that it can tell is that there were none.
  read(on, tally) {
    const statuses = new Set<string>();
    on(/^> Task \S*:test(?: (\S+))?$/, (status) => statuses.add(status));
    return () => {
      if (statuses.size === 1 && statuses.has("NO-SOURCE")) tally.add({});
    };
  },
};

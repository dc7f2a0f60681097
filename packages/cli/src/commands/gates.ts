import { EXIT, type ExitCode } from "../exit.ts";
import { programProblem } from "../health.ts";
import type { CommonOptions } from "../locate.ts";
import { engineFor } from "../plugins.ts";
import { table } from "../terminal/layout.ts";
import { printNote, printResult } from "../terminal/print.ts";

export async function gates(options: CommonOptions): Promise<ExitCode> {
  const { registry, env, untrusted } = await engineFor(options);
  if (untrusted) printNote(untrusted.note);
  const rows = Array.from(
    registry.gates,
    ([
      kind,
      {
        kind: { description, programs = [] },
        origin,
        version,
      },
    ]) => {
      const fix = programProblem(programs, env) ?? null;
      return {
        kind,
        available: fix === null,
        description,
        dependencies: programs.map(({ name }) => name),
        origin,
        version: version ?? null,
        mend: fix,
      };
    },
  );
  printResult(options, { gates: rows }, () => [
    ...table(
      ["KIND", "READY", "ORIGIN", "VERSION", "DESCRIPTION"],
      rows.map((row) => [row.kind, row.available ? "yes" : "no", row.origin, row.version ?? "", row.description]),
    ),
    ...(rows.some(({ mend: fix }) => fix) ? [""] : []),
    ...rows.flatMap(({ kind, mend: fix }) => (fix ? `${kind}: ${fix}` : [])),
  ]);
  return EXIT.done;
}

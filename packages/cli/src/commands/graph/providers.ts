import { missingProgram } from "@bounded-loops/core/internal/plugin";
import type { Engine } from "@bounded-loops/core/internal/prepare";
import { messageOf } from "@bounded-loops/core/internal/system";
import { type KnownProvider, providersOf, withProviders } from "@bounded-loops/graph";
import { EXIT, type ExitCode } from "../../exit.ts";
import type { CommonOptions } from "../../locate.ts";
import { engineFor } from "../../plugins.ts";
import { table } from "../../terminal/layout.ts";
import { printResult } from "../../terminal/print.ts";

/** It starts none of them. */
export async function providers(options: CommonOptions & { providers?: string }): Promise<ExitCode> {
  const engine = withProviders(await engineFor(options), options.providers);
  const listed = await Promise.all(Array.from(providersOf(engine), ([name, known]) => describe(engine, name, known)));
  printResult(options, { providers: listed }, () =>
    table(
      ["PROVIDER", "FROM", "REPORTS", "READY"],
      listed.map(({ name, origin, meters, problem }) => [name, origin, meters ?? "", problem ?? "yes"]),
    ),
  );
  return EXIT.done;
}

async function describe({ registry, env }: Engine, name: string, { runner: spec, origin }: KnownProvider) {
  const about = { name, origin, runner: spec.kind };
  try {
    const request = { spec, where: (keys: readonly PropertyKey[]) => [name, ...keys].join(".") };
    const { made, programs } = await registry.runner(request, { env, packageDir: undefined, inputs: {} });
    const problem = missingProgram(programs, env) ?? (made.lacksAccount ? made.account : undefined) ?? null;
    return { ...about, command: made.label, meters: made.meters, ready: problem === null, problem };
  } catch (error) {
    return { ...about, command: null, meters: null, ready: false, problem: messageOf(error) };
  }
}

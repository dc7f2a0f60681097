import { EXIT, type ExitCode } from "../../exit.ts";
import { listGraphs } from "../../graphs.ts";
import { type CommonOptions, projectFor } from "../../locate.ts";
import { table } from "../../terminal/layout.ts";
import { printResult } from "../../terminal/print.ts";

export function list(options: CommonOptions): ExitCode {
  const graphs = listGraphs({ project: projectFor(options), env: process.env });
  printResult(options, graphs, () =>
    table(
      ["NAME", "FROM", "NODES", "DESCRIPTION"],
      graphs.map(({ name, origin, node_ids, description, error }) =>
        error ? [name, origin, "", `error: ${error}`] : [name, origin, String(node_ids.length), description],
      ),
    ),
  );
  return EXIT.done;
}

import { Refusal } from "@bounded-loops/core";
import { blobFile, blobOf, readBlob, refuseIfBroken } from "@bounded-loops/core/internal/ledger";
import { artifactsOf, showCount } from "@bounded-loops/core/internal/model";
import { findNode } from "@bounded-loops/core/internal/runs";
import { suggest } from "@bounded-loops/core/internal/system";
import type { CommonOptions } from "../../locate.ts";
import { table } from "../../terminal/layout.ts";
import { print, printResult } from "../../terminal/print.ts";
import { locateGraph } from "./run.ts";

export function artifacts(given: string | undefined, options: CommonOptions & { node?: string; show?: string }): void {
  const run = refuseIfBroken(locateGraph(given, options));
  const nodes = options.node === undefined ? [...run.state.nodes.values()] : [findNode(run, options.node)];
  // What a join forwards is listed only for a join that was named, since all of it is listed where it came from.
  const isNamed = (id: string) => options.node !== undefined || options.show?.startsWith(`${id}.`);
  const all = nodes.flatMap(({ node, outcome }) =>
    Object.entries(isNamed(node.id) ? artifactsOf(run.state, node.id) : (outcome?.artifacts ?? {})).map(
      ([port, artifact]) => ({
        node_id: node.id,
        port,
        ...artifact,
        file: blobFile(run.dir, blobOf(artifact)),
      }),
    ),
  );
  const nameOf = ({ node_id, port }: (typeof all)[number]) => `${node_id}.${port}`;

  if (options.show === undefined) {
    const rows = all.map((each) => [nameOf(each), each.folder ? "folder" : showCount(each.bytes), each.digest]);
    printResult(options, { run_id: run.state.id, artifacts: all }, () =>
      rows.length > 0 ? table(["ARTIFACT", "BYTES", "DIGEST"], rows) : ["No node has an artifact yet."],
    );
    return;
  }
  const found = all.find((each) => nameOf(each) === options.show);
  if (!found) throw new Refusal(`there is no artifact ${options.show}. ${suggest(options.show, all.map(nameOf))}`);
  const bytes = readBlob(run.dir, blobOf(found));
  // A pipe gets the bytes as they are. A terminal gets them sanitized.
  if (options.json) printResult(options, { ...found, text: bytes.toString() }, () => []);
  else if (process.stdout.isTTY) print(bytes.toString().trimEnd());
  else process.stdout.write(bytes);
}

import { Refusal, showCommand } from "@bounded-loops/core";
import { writeRecords } from "@bounded-loops/core/internal/engine";
import { markdownOf, publicKeyFile, statementFor, verify, verifyingKey } from "@bounded-loops/core/internal/ledger";
import { inline, someOf } from "@bounded-loops/core/internal/model";
import { exportReceipt } from "@bounded-loops/core/internal/runs";
import { type ExportOptions, locateExport } from "../deliver/open-result.ts";
import { locateRun } from "../locate.ts";
import { printResult } from "../terminal/print.ts";

interface ReceiptOptions extends ExportOptions {
  format?: "md" | "json";
  export?: string;
  include?: string[];
  redact?: boolean;
  write?: boolean;
}

export function receipt(given: string | undefined, flags: ReceiptOptions): void {
  if (flags.format === "md" && flags.json)
    throw new Refusal("--json and --format md ask for different things. Give one.");
  if (flags.include && flags.export === undefined) throw new Refusal("--include is for an export. Add --export FILE.");
  const options = { ...flags, json: flags.json || flags.format === "json" };
  const exported = locateExport(given, options);
  if (exported) {
    if (options.export !== undefined || options.write || options.redact)
      throw new Refusal(`${exported.file} is an exported receipt, which only its author can sign in another form`);
    printResult(options, exported.statement.predicate, () => [
      markdownOf(exported.statement, showCommand([exported.file])).trimEnd(),
    ]);
    return;
  }
  const { run, project } = locateRun(given, options);
  const statement = statementFor(run, options.redact);
  // A fresh signature must not be put on a ledger that has been altered since the last one.
  const { checks } = verify(run.dir, { key: verifyingKey(project, undefined) });
  const isOurs = options.write || options.export !== undefined;
  const failed = checks.find(
    ({ passed, status }) => !passed && status !== "NO_RECEIPT" && (isOurs || status !== "UNKNOWN_KEY"),
  );
  if (failed) throw new Refusal(`the record of run ${run.state.id} does not verify: ${failed.detail}`);
  if (options.write) writeRecords(project, run);

  const file = options.export;
  if (file === undefined) {
    printResult(options, statement.predicate, () => [markdownOf(statement).trimEnd()]);
    return;
  }
  const { left_out, carried, hasWork } = exportReceipt(project, run, statement, { file, include: options.include });
  const check = `bl verify ${file} --key signing-key.pub${hasWork ? " --rerun" : ""}`;
  printResult(options, { subcommand: "receipt", file, public_key: publicKeyFile(project), left_out, carried }, () => [
    `Wrote ${file}. Your public key is ${publicKeyFile(project)}.`,
    ...(carried.length > 0
      ? [
          "It carries these files, which are untracked or from a rewritten commit:",
          ...carried.map((each) => `  ${inline(each)}`),
        ]
      : []),
    ...(left_out.length > 0
      ? [
          `It names these untracked files, and leaves out their content: ${someOf(left_out, 20)}`,
          "If the gate needs one of them, export again with --include GLOB.",
        ]
      : []),
    `A reviewer checks it, in their own clone, with: ${check}`,
    ...(hasWork ? ["bl receipt, bl diff and bl apply take that file in place of a run."] : []),
  ]);
}

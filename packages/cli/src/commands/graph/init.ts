import { existsSync } from "node:fs";
import path from "node:path";
import { Refusal } from "@bounded-loops/core";
import { egressFile, saveEgress } from "@bounded-loops/core/internal/sandbox";
import { printResult } from "../../terminal/print.ts";

interface InitFlags {
  egress?: string;
  allowHost?: string[];
  posture?: string;
  allowlist?: string[];
  config?: string;
  yes?: boolean;
  json?: boolean;
}

export function graphInit(flags: InitFlags): void {
  const byDefault = path.resolve(egressFile(process.env));
  const file = flags.config === undefined ? byDefault : path.resolve(flags.config);
  if (existsSync(file) && !flags.yes) throw new Refusal(`${file} exists already. Edit it, or add --yes to replace it.`);
  const saved = saveEgress(file, {
    posture: flags.egress ?? flags.posture,
    allowlist: flags.allowHost ?? flags.allowlist,
  });
  const reach = ["their runner's own hosts", ...saved.allowlist].join(", ");
  printResult(flags, { ...saved, path: file }, () => [
    `wrote ${file}`,
    saved.posture === "open" ? "Workers' network is open." : `Workers can reach only ${reach}.`,
    ...(file === byDefault ? [] : ["It takes effect where BOUNDED_LOOPS_EGRESS_CONFIG names it."]),
  ]);
}

import { rm } from "node:fs/promises";
import path from "node:path";
import type { GateContext, Host } from "@bounded-loops/core";
import * as z from "zod";
import type { ScanCopy } from "./copy.ts";
import { digest } from "./digest.ts";
import { scannerGate } from "./gate.ts";
import { GitleaksLog } from "./gitleaks-log.ts";
import type { GitleaksOptions } from "./options.ts";
import { locate } from "./paths.ts";
import { readReport, toolFailure } from "./report.ts";
import type { ScanResult } from "./scanner.ts";

/** By default a leak and an error both exit 1. */
const LEAKS = 10;
const IGNORE_FILE = ".gitleaksignore";

const Report = z.array(
  z.object({
    RuleID: z.string(),
    File: z.string(),
    StartLine: z.int(),
    EndLine: z.int(),
    Match: z.string(),
    Secret: z.string(),
  }),
);

export function gitleaks(options: GitleaksOptions, host: Host) {
  const config = options.config && locate("config", options.config, host);
  return scannerGate(
    {
      name: "gitleaks",
      unit: "file",
      settings: ["./.gitleaks.toml", `./${IGNORE_FILE}`],
      given: config ? [config] : [],
      references: (context) => extended(context, config ?? ".gitleaks.toml"),
      suppression: /gitleaks:allow|^\.gitleaksignore$/,
      scan: (copy) => scan(copy, config),
    },
    options,
  );
}

async function scan(copy: ScanCopy, config: string | undefined): Promise<ScanResult> {
  // No flag stops gitleaks from reading this file. It names findings by line, so another secret can be put under one.
  if (!copy.useSuppressions) await rm(path.join(copy.dir, IGNORE_FILE), { force: true });
  const out = path.join(copy.scratch, "report.json");
  const log = new GitleaksLog();
  const { code } = await copy.run(
    [
      ...["gitleaks", "dir", ".", "--no-banner", "--no-color", `--exit-code=${LEAKS}`],
      ...["--report-format=json", `--report-path=${out}`, "--log-level=trace"],
      ...(config ? [`--config=${config}`] : []),
      ...(copy.useSuppressions ? [] : ["--ignore-gitleaks-allow"]),
    ],
    { env: { GITLEAKS_CONFIG: undefined, GITLEAKS_CONFIG_TOML: undefined }, onLine: (line) => log.add(line) },
  );
  const exit = { code, output: log.quotable.join("\n") };
  if (code !== 0 && code !== LEAKS) throw toolFailure("gitleaks", exit, "Fix its config, or install 8.30 or later");
  const report = await readReport("gitleaks", exit, out, Report);
  const files = copy.files.filter((file) => file !== IGNORE_FILE);
  const unread = files.filter((file) => !log.wasRead(file) || copy.binary.has(file));
  return {
    exitReportsFindings: code === LEAKS,
    checked: files.length - unread.length,
    unread,
    hits: report.map((leak) => ({
      rule: leak.RuleID,
      file: copy.relative(leak.File),
      line: leak.StartLine,
      endLine: leak.EndLine,
      subject: leak.Secret && leak.Match !== leak.Secret ? digest(leak.Match.replaceAll(leak.Secret, "")) : "",
      secret: leak.Secret,
      message: `Remove this secret (${leak.RuleID}), and read it from the environment or a secret store instead.`,
    })),
  };
}

/** The files that a config builds on through `[extend] path`. */
async function extended(context: GateContext, config: string) {
  const chain = new Set([config]);
  for (const file of chain) {
    const toml = path.isAbsolute(file) ? "" : String((await context.read(file, "base")) ?? "");
    for (const [, next] of toml.matchAll(/\bpath\s*=\s*["']+([^"'\n]+\.toml)["']/g)) {
      if (next && !next.startsWith("..")) chain.add(path.normalize(next));
    }
  }
  return [...chain].slice(1);
}

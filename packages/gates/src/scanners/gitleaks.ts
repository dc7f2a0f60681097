import { rm } from "node:fs/promises";
import path from "node:path";
import { stripVTControlCharacters } from "node:util";
import type { GateContext, Host } from "@bounded-loops/core";
import * as z from "zod";
import type { ScanCopy } from "./copy.ts";
import { scannerGate } from "./gate.ts";
import type { GitleaksOptions } from "./options.ts";
import { locate } from "./paths.ts";
import { loggedPath, readReport, toolFailure } from "./report.ts";
import { digest, type ScanResult } from "./scanner.ts";

const OPENED = /^\S+ TRC scanning path /;
/** An allowlist of a single rule leaves the file to the others. */
const SKIPPED = /^\S+ [A-Z]{3} skipping (?:binary file|archive|unknown archive|file: (?!rule allowlist))/;
const WARNING = /^(?:\S+ (?:WRN|ERR|FTL) |panic: )/;

// The report is the same for a clean file as for one that was skipped. Only the log, at trace level, tells them apart.
class GitleaksLog {
  /** The lines that an error may repeat. Once a file is open, trace and debug lines quote its secrets. */
  readonly quotable: string[] = [];
  readonly #opened = new Set<string | undefined>();
  readonly #skipped = new Set<string | undefined>();

  add(coloured: string) {
    const line = stripVTControlCharacters(coloured);
    if (OPENED.test(line)) this.#opened.add(loggedPath(line, "path"));
    if (SKIPPED.test(line)) this.#skipped.add(loggedPath(line, "path"));
    if (this.#opened.size === 0 || WARNING.test(line)) this.quotable.push(line);
  }

  wasRead(file: string) {
    return this.#opened.has(file) && !this.#skipped.has(file);
  }
}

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

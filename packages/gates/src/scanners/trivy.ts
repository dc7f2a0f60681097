import { existsSync } from "node:fs";
import { readFile, symlink, writeFile } from "node:fs/promises";
import path from "node:path";
import type { GateContext, Host } from "@bounded-loops/core";
import * as z from "zod";
import type { ScanCopy } from "./copy.ts";
import { scannerGate } from "./gate.ts";
import type { TrivyOptions } from "./options.ts";
import { homeOf, locate, Paths, settingsIn } from "./paths.ts";
import { loggedPath, readReport, toolFailure } from "./report.ts";
import { CannotJudge, type ScanResult, unreadable } from "./scanner.ts";
import { hitsOf, lost, Report, type TrivyHit } from "./trivy-report.ts";

/** By default findings exit 0. */
const FOUND = 10;
const IGNORE_COMMENT = /\b(?:trivy|tfsec):(?=\S{0,200}ignore)/;
const WILL_NOT_PARSE =
  /\t(?:ERROR\t.*? pars(?:e|ing) file|DEBUG\tWalk error(?=.*err="parse error))\t.*?file_path="(.+?)"/;
/** Logged for each file that is searched for secrets. Nothing is logged for one that is skipped. */
const SEARCHING = "\t[secret] scanStream called\t";
/** Unless told otherwise, trivy overlooks secrets in these places, so one could be moved there. */
const SECRET_CONFIG = "disable-allow-rules: [tests, examples, markdown, vendor]\n";
const NO_DATABASE =
  "trivy has no vulnerability database. Download it (trivy fs --download-db-only), " +
  "name its cache with database=FOLDER, or do without: scanners=misconfig,secret";

/** The settings that point to other files. */
const Pointers = z.object({
  ignorefile: Paths,
  "ignore-policy": Paths,
  secret: z.object({ config: Paths }).prefault({}),
  rego: z.object({ check: Paths, data: Paths }).prefault({}),
});

export function trivy(options: TrivyOptions, host: Host) {
  const config = options.config && locate("config", options.config, host);
  const cache = options.database ? locate("database", options.database, host) : usualCache(host);
  const pointers = (context: GateContext) => settingsIn(context, [config ?? "trivy.yaml"], Pointers);

  async function scan(copy: ScanCopy): Promise<ScanResult<TrivyHit>> {
    const database = cache && path.resolve(copy.dir, cache, "db");
    const hasDatabase = database !== undefined && existsSync(path.join(database, "trivy.db"));
    const scanners = options.scanners ?? ["misconfig", "secret", ...(hasDatabase || options.database ? ["vuln"] : [])];
    if (scanners.includes("vuln")) {
      if (!hasDatabase) throw new CannotJudge(NO_DATABASE);
      await symlink(database, path.join(copy.scratch, "db"));
      const java = path.join(database, "../java-db");
      if (existsSync(java)) await symlink(java, path.join(copy.scratch, "java-db"));
    }
    const flags = [
      `--scanners=${scanners}`,
      `--severity=${options.severity}`,
      ...(config ? [`--config=${config}`] : []),
    ];
    if (!copy.files.includes("trivy-secret.yaml") && (await pointers(copy.context)).secret.config.length === 0) {
      await writeFile(path.join(copy.scratch, "secret.yaml"), SECRET_CONFIG);
      flags.push(`--secret-config=${path.join(copy.scratch, "secret.yaml")}`);
    }
    if (!copy.useSuppressions) await disableIgnoreComments(copy);

    const { results, broken, searched, exitReportsFindings } = await run(copy, flags);
    const lockfiles = results.filter((result) => result.Packages.length > 0);
    if (lockfiles.length > 0 && !options.scanners && !hasDatabase) throw new CannotJudge(NO_DATABASE);
    const hits: TrivyHit[] = [...broken].map((file) => unreadable("trivy", file));
    for (const result of results) hits.push(...(await hitsOf(result, copy)));

    // A clean secret scan lists nothing, and an empty Terraform file passes dozens of checks for its folder.
    const targets = new Set(
      results.flatMap((result) => (result.Class === "lang-pkgs" && !scanners.includes("vuln") ? [] : result.Target)),
    );
    const listed = (file: string) =>
      targets.has(file) || (/\.(tf|tofu)(\.json)?$/.test(file) && targets.has(path.dirname(file)));
    const wasRead = (file: string) => listed(file) || (searched.has(file) && !copy.binary.has(file));
    const unread = scanners.includes("secret") ? copy.files.filter((file) => !wasRead(file)) : [];
    return {
      exitReportsFindings,
      checked: copy.files.filter(wasRead).length,
      unread,
      hits,
      lost: (hit) => lost(hit, results, copy),
    };
  }

  return scannerGate(
    {
      name: "trivy",
      unit: "file",
      settings: ["./trivy.yaml", "./trivy-secret.yaml", "./.trivyignore"],
      given: [config, cache].flatMap((file) => file ?? []),
      async references(context) {
        const { secret, rego, ...rest } = await pointers(context);
        return [secret.config, rego.check, rego.data, rest.ignorefile, rest["ignore-policy"]].flat();
      },
      suppression: IGNORE_COMMENT,
      scan,
    },
    options,
  );
}

async function run(copy: ScanCopy, flags: string[]) {
  const out = path.join(copy.scratch, "report.json");
  const broken = new Set<string>();
  const searched = new Set<string | undefined>();
  const exit = await copy.run(
    [
      ...["trivy", "fs", ...flags, "--format=json", `--output=${out}`, `--exit-code=${FOUND}`, "--list-all-pkgs"],
      ...[`--cache-dir=${copy.scratch}`, "--cache-backend=memory", "--quiet=false", "--debug", "--offline-scan"],
      ...["--skip-db-update", "--skip-java-db-update", "--skip-check-update", "--skip-version-check"],
      // By itself it passes over development dependencies, and gives up after five minutes whatever time the gate has.
      ...["--include-dev-deps", "--timeout=504h", "--disable-telemetry", "."],
    ],
    {
      // A file that will not parse is reported as passing, or left out; only the log tells.
      onLine(line) {
        const [, file] = line.match(WILL_NOT_PARSE) ?? [];
        if (file) broken.add(file);
        if (line.includes(SEARCHING)) searched.add(loggedPath(line, "file_path"));
      },
    },
  );
  if (exit.code !== 0 && exit.code !== FOUND) throw toolFailure("trivy", exit);
  const { Results: results } = await readReport("trivy", exit, out, Report);
  return { results, broken, searched, exitReportsFindings: exit.code === FOUND };
}

/** No flag turns ignore comments off, so they are misspelled in the copy. Lines and columns stay where they are. */
async function disableIgnoreComments(copy: ScanCopy) {
  for (const file of copy.marked.map((name) => path.join(copy.dir, name))) {
    const text = await readFile(file, "latin1");
    await writeFile(file, text.replace(new RegExp(IGNORE_COMMENT, "g"), "inert:"), "latin1");
  }
}

/** Where trivy keeps what it downloads, if it has downloaded anything. */
function usualCache(host: Host) {
  const home = homeOf(host);
  const caches = process.platform === "darwin" ? `${home}/Library/Caches` : `${home}/.cache`;
  const cache = path.resolve(host.env.TRIVY_CACHE_DIR || path.join(host.env.XDG_CACHE_HOME || caches, "trivy"));
  return existsSync(cache) ? cache : undefined;
}

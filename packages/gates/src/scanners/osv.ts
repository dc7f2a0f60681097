import path from "node:path";
import type { Host } from "@bounded-loops/core";
import * as z from "zod";
import type { ScanCopy } from "./copy.ts";
import { lineOf, stillNeeded, upgrade } from "./dependencies.ts";
import { scannerGate } from "./gate.ts";
import type { OsvOptions } from "./options.ts";
import { offlineDatabase } from "./osv-database.ts";
import { locate } from "./paths.ts";
import { listOf, readReport, toolFailure } from "./report.ts";
import { CannotJudge, type Hit, noLongerScanned, type ScanResult, UNREADABLE, unreadable } from "./scanner.ts";

const Advisory = z.object({
  id: z.string(),
  summary: z.string().optional(),
  affected: listOf(
    z.object({
      package: z.object({ name: z.string() }).optional(),
      ranges: listOf(z.object({ type: z.string(), events: z.array(z.object({ fixed: z.string().optional() })) })),
    }),
  ),
});
const Package = z.object({
  package: z.object({ name: z.string(), version: z.string() }),
  vulnerabilities: listOf(Advisory),
});
const Report = z.object({
  results: z.array(z.object({ source: z.object({ path: z.string() }), packages: z.array(Package) })),
});

const DATABASE_VARIABLE = "OSV_SCANNER_LOCAL_DB_CACHE_DIRECTORY";
const EXIT = { clean: 0, found: 1, error: 127, noPackages: 128 };

export function osv(options: OsvOptions, host: Host) {
  const config = options.config && locate("config", options.config, host);
  const typed = options.database ?? host.env[DATABASE_VARIABLE];
  const database = typed ? locate("database", typed, host) : undefined;
  return scannerGate(
    {
      name: "osv-scanner",
      unit: "package",
      settings: ["osv-scanner.toml"],
      given: [config, database].flatMap((file) => file ?? []),
      needs: { hosts: database ? [] : ["api.osv.dev"] },
      scan: (copy) => scan(copy, config, database),
    },
    options,
  );
}

async function scan(copy: ScanCopy, config: string | undefined, database: string | undefined): Promise<ScanResult> {
  const out = path.join(copy.scratch, "report.json");
  const broken: Hit[] = [];
  const errors: string[] = [];
  const exit = await copy.run(
    [
      ...["osv-scanner", "scan", "source", "--recursive", "--format=json", `--output=${out}`],
      // Call analysis would build the worker's code, and resolving would need further hosts.
      ...["--no-ignore", "--all-packages", "--all-vulns", "--no-call-analysis=all", "--no-resolve"],
      ...(config ? [`--config=${config}`] : []),
      ...(database ? ["--offline"] : []),
      ".",
    ],
    {
      env: { [DATABASE_VARIABLE]: database && (await offlineDatabase(copy, database)) },
      // The report says nothing of a lockfile that would not parse or a database that is missing.
      onLine(line) {
        const [, file] = line.match(/^Error during extraction: \(.*?\) \/?(.+?): /) ?? [];
        if (file) broken.push(unreadable("osv-scanner", copy.relative(`/${file}`)));
        else if (/^could not load db|^error|^failed to|^ignored invalid config/i.test(line)) errors.push(line);
      },
    },
  );
  const [, ecosystem] = errors.join("\n").match(/could not load db for (.+?) ecosystem/) ?? [];
  if (ecosystem) {
    const download = `${DATABASE_VARIABLE}=FOLDER osv-scanner scan -r --offline-vulnerabilities --download-offline-databases .`;
    throw new CannotJudge(`osv-scanner has no ${ecosystem} database in ${database}. Download one: ${download}`);
  }
  const expected = [EXIT.clean, EXIT.found, EXIT.noPackages, ...(broken.length > 0 ? [EXIT.error] : [])];
  if (errors.length > 0 || !expected.some((code) => code === exit.code)) {
    const output = [exit.output.trimEnd(), ...errors.slice(0, 1)].join("\n");
    throw toolFailure("osv-scanner", { ...exit, output }, "Fix its config, or work offline with database=FOLDER");
  }
  const { results } =
    exit.code === EXIT.noPackages ? { results: [] } : await readReport("osv-scanner", exit, out, Report);

  const hits = broken;
  const listed = new Map<string | undefined, Set<string>>();
  for (const { source, packages } of results) {
    const file = copy.relative(source.path);
    const lines = (await copy.text(file)).split("\n");
    listed.set(file, new Set(packages.flatMap(({ package: { name, version } }) => (version ? name : []))));
    for (const entry of packages) hits.push(...hitsOf(entry, file, lines));
  }
  return {
    exitReportsFindings: exit.code === EXIT.found,
    checked: [...listed.values()].reduce((sum, names) => sum + names.size, 0),
    hits,
    lost({ rule, file = "", subject: name }) {
      const names = listed.get(file);
      if (!names) return noLongerScanned("osv-scanner");
      return rule === UNREADABLE || names.has(name) ? undefined : stillNeeded(copy, file, name);
    },
  };
}

function hitsOf(
  { package: { name, version }, vulnerabilities }: z.infer<typeof Package>,
  file: string,
  lines: string[],
) {
  return vulnerabilities.map(({ id, summary, affected }): Hit => {
    const ranges = affected.flatMap((entry) => (entry.package?.name === name ? entry.ranges : []));
    const fixed = ranges.flatMap(({ type, events }) =>
      type === "GIT" ? [] : events.flatMap((event) => event.fixed ?? []),
    );
    const message = upgrade(name, version, id, fixed.join(", "), summary);
    return { rule: id, file, line: lineOf(lines, name, version), subject: name, message, rewritable: true };
  });
}

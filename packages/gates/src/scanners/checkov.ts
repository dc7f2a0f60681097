import { createHash } from "node:crypto";
import { rm, writeFile } from "node:fs/promises";
import path from "node:path";
import type { Host } from "@bounded-loops/core";
import * as z from "zod";
import type { ScanCopy } from "./copy.ts";
import { scannerGate } from "./gate.ts";
import type { CheckovOptions } from "./options.ts";
import { locate, Paths, settingsIn } from "./paths.ts";
import { listOf, readReport, toolFailure } from "./report.ts";
import { type Hit, noLongerScanned, resourceGone, type ScanResult, unreadable } from "./scanner.ts";

const Check = z.object({
  check_id: z.string(),
  check_name: z.string(),
  file_path: z.string(),
  file_line_range: z.array(z.int().nullable()).nullish(),
  resource: z.string(),
});
type Check = z.infer<typeof Check>;
const Section = z.object({
  check_type: z.string(),
  results: z.object({
    passed_checks: z.array(Check),
    failed_checks: z.array(Check),
    skipped_checks: z.array(Check),
    parsing_errors: listOf(z.string()),
  }),
});
/** Several frameworks, one, or a bare summary when nothing was scanned. */
const Report = z.union([
  z.array(Section),
  Section.transform((section) => [section]),
  z.object({ passed: z.literal(0), failed: z.literal(0) }).transform(() => []),
]);

const GRAPH_CHECK = "CKV2_";
/** Checkov also flags passwords such as "postgres", which may stay in a file as ordinary words. */
const SECRET_SHAPES = [/[^\s"']{16,}/g, /[\w+/.-]{16,}=*/g, /[\w-]{16,}/g];
const FILES = [".checkov.yaml", ".checkov.yml"];
/** The settings that say what to check. The others, such as `quiet` and `soft-fail`, would hide the evidence. */
const Policy = z.object({
  check: Paths,
  "skip-check": Paths,
  "skip-path": Paths,
  framework: Paths,
  "skip-framework": Paths,
  "external-checks-dir": Paths,
  "var-file": Paths,
});
type Policy = z.infer<typeof Policy>;

interface CheckovHit extends Hit {
  /** What must still be among the checked things afterwards. */
  anchor?: string;
}

export function checkov(options: CheckovOptions, host: Host) {
  const config = options.config && locate("config", options.config, host);
  const policy = (context: ScanCopy["context"]) => settingsIn(context, config ? [config] : FILES, Policy);
  const chosen = {
    ...(options.frameworks.length > 0 && { framework: options.frameworks }),
    ...(options.checks.length > 0 && { check: options.checks }),
  };
  return scannerGate(
    {
      name: "checkov",
      unit: "resource",
      settings: FILES,
      given: config ? [config] : [],
      references: async (context) => (await policy(context))["external-checks-dir"],
      scan: async (copy) => scan(copy, { ...(await policy(copy.context)), ...chosen }),
    },
    options,
  );
}

async function scan(copy: ScanCopy, policy: Policy): Promise<ScanResult<CheckovHit>> {
  // Checkov reads these even when it is given another file.
  for (const file of FILES) await rm(path.join(copy.dir, file), { force: true });
  const config = path.join(copy.scratch, "config.yaml");
  const set = Object.entries(policy).filter(([, values]) => values.length > 0);
  await writeFile(config, JSON.stringify(Object.fromEntries(set)));
  const exit = await copy.run(
    [
      ...["checkov", "--directory", ".", "--config-file", config, "--skip-download", "--compact"],
      ...["--output", "json", "--output-file-path", `${path.join(copy.scratch, "report.json")},`],
    ],
    { env: { CKV_SKIP_PACKAGE_UPDATE_CHECK: "true", CKV_IGNORE_HIDDEN_DIRECTORIES: "false" } },
  );
  // What it prints is the report again, which is no help to a person and may quote the files.
  const quiet = { ...exit, output: exit.output.replace(/^[[{]$[\s\S]*/m, "") };
  if (exit.code !== 0 && exit.code !== 1) throw toolFailure("checkov", quiet);
  const sections = await readReport("checkov", quiet, path.join(copy.scratch, "report.json"), Report);

  const hits: CheckovHit[] = [];
  const resources = new Set<string>();
  const anchors = new Set<string | undefined>();
  for (const { check_type: framework, results } of sections) {
    const hit = (check: Check) => hitOf(framework, check);
    for (const check of [...results.passed_checks, ...results.failed_checks, ...results.skipped_checks]) {
      const { file = "", anchor } = hit(check);
      anchors.add(anchor).add(anchorOf(framework, file, GRAPH_CHECK, check.resource));
      resources.add(framework === "dockerfile" ? check.file_path : `${check.file_path}:${check.resource}`);
    }
    for (const check of results.failed_checks) {
      const found = hit(check);
      hits.push(framework === "secrets" ? { ...found, secret: await secretOf(found, check.resource, copy) } : found);
    }
    for (const check of results.skipped_checks) {
      const message = `Remove the skip of ${check.check_id} from ${check.resource}, and meet it: ${check.check_name}`;
      hits.push({ ...hit(check), message, waived: true });
    }
    // Checkov tries every JSON file as a Terraform plan, and many unrelated ones have comments.
    const broken = results.parsing_errors.filter((file) => !/(?<!\.tf)\.json$/.test(file));
    for (const file of broken) hits.push(unreadable("checkov", copy.relative(file)));
  }
  return {
    exitReportsFindings: exit.code === 1,
    checked: resources.size,
    hits,
    lost({ anchor, file, subject }) {
      if (!anchor || anchors.has(anchor)) return undefined;
      return anchor === file ? noLongerScanned("checkov") : resourceGone(subject);
    },
  };
}

function hitOf(
  framework: string,
  { check_id: rule, check_name, file_path, file_line_range, resource }: Check,
): CheckovHit {
  const file = file_path.replace(/^\//, "");
  const line = file_line_range?.[0] ?? undefined;
  // A secret's resource is a hash of the secret, and a file with none is not listed at all.
  if (framework === "secrets")
    return { rule, file, line, endLine: line, subject: "", message: `Remove this secret: ${check_name}` };
  const hit = { rule, file, line, subject: resource, message: `Make ${resource} meet ${rule}: ${check_name}` };
  return { ...hit, anchor: anchorOf(framework, file, rule, resource) };
}

/** The word on a hit's line whose SHA-1 Checkov reports. */
async function secretOf({ file = "", line = 0 }: Hit, hash: string, copy: ScanCopy) {
  const text = (await copy.text(file)).split("\n", line).at(-1) ?? "";
  const words = SECRET_SHAPES.flatMap((shape) => text.match(shape) ?? []);
  return words.find((word) => createHash("sha1").update(word).digest("hex") === hash);
}

function anchorOf(framework: string, file: string, rule: string, resource: string) {
  // With `count = 0` a resource still shows in the graph checks, but in none of the others.
  const family = rule.startsWith(GRAPH_CHECK) ? "any" : "own";
  if (framework === "terraform") return `${file}:${family}:${resource.replace(/\[.*?\]/g, "")}`;
  if (framework === "cloudformation") return `${file}:${resource}`;
  // Kind.namespace.name, where a fix may change the namespace.
  if (framework === "kubernetes") return `${file}:${resource.split(".", 3).toSpliced(1, 1)}`;
  return file;
}

import { appendFile, readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import type { GateContext, Host } from "@bounded-loops/core";
import * as z from "zod";
import type { ScanCopy } from "./copy.ts";
import { scannerGate } from "./gate.ts";
import type { SemgrepOptions } from "./options.ts";
import { locate } from "./paths.ts";
import { readReport, toolFailure } from "./report.ts";
import { CannotJudge, digest, type Hit, noLongerScanned, type ScanResult, unreadable } from "./scanner.ts";
import { excerpt } from "./verdict.ts";

const Line = z.object({ line: z.int() });
const Position = Line.extend({ offset: z.int() });
const Span = z.object({ start: Position, end: Position });
const Report = z.object({
  results: z.array(Span.extend({ check_id: z.string(), path: z.string(), extra: z.object({ message: z.string() }) })),
  errors: z.array(
    z.object({
      level: z.string(),
      /** A name, or a name and its details. */
      type: z.union([z.string(), z.tuple([z.string()], z.unknown()).transform(([name]) => name)]),
      message: z.string().optional(),
      long_msg: z.string().optional(),
      path: z.string().optional(),
      spans: z.array(z.object({ start: Line, end: Line })).optional(),
    }),
  ),
  paths: z.object({ scanned: z.array(z.string()) }),
});
type Report = z.infer<typeof Report>;

const REGISTRY = /^[prs]\/(?!.*\.ya?ml$)/;
const SYNTAX_ERROR = /^(PartialParsing|Syntax error|Lexical error|Other syntax error|AST builder error)$/;

export function semgrep(options: SemgrepOptions, host: Host) {
  // Semgrep's own `auto` works only with metrics on, which tells its makers about the project.
  const typed = options.config.map((config) => (config === "auto" ? "p/default" : config));
  const remote = typed.filter((config) => REGISTRY.test(config) || /^https?:\/\//.test(config));
  const local = typed.filter((config) => !remote.includes(config)).map((config) => locate("config", config, host));
  const flags = [
    ...[...remote, ...local].map((config) => `--config=${config}`),
    ...(options.severity ?? []).map((severity) => `--severity=${severity}`),
  ];
  return scannerGate(
    {
      name: "semgrep",
      unit: "file",
      settings: [".semgrepignore"],
      given: local,
      references: included,
      suppression: /nosem/i,
      needs: { hosts: remote.map((config) => (REGISTRY.test(config) ? "semgrep.dev" : new URL(config).host)) },
      scan: (copy) => scan(copy, flags, options.severity?.[0] ?? "INFO"),
    },
    options,
  );
}

async function scan(copy: ScanCopy, flags: string[], severity: string): Promise<ScanResult> {
  // Without this file semgrep skips folders such as test/ and vendor/, and code could be moved there.
  await appendFile(path.join(copy.dir, ".semgrepignore"), "");
  const out = path.join(copy.scratch, "report.json");
  const probe = path.join(copy.scratch, "probe.yml");
  const rules = probeRules(copy.fixed, severity);
  await writeFile(probe, JSON.stringify({ rules }));
  const exit = await copy.run(
    [
      ...["semgrep", "scan", ...flags, "--json", `--output=${out}`, "--error", "--metrics=off"],
      ...["--disable-version-check", "--no-git-ignore", "--no-rewrite-rule-ids", "--max-target-bytes=0"],
      ...(rules.length > 0 ? [`--config=${probe}`] : []),
      ...(copy.useSuppressions ? [] : ["--disable-nosem"]),
      ".",
    ],
    // Its settings and its log go here, because HOME cannot be written.
    { env: { XDG_CONFIG_HOME: copy.scratch, XDG_CACHE_HOME: copy.scratch } },
  );
  const report = await readReport("semgrep", exit, out, Report);
  const fix = "Fix the rules, or name local ones with config=PATH";
  const fatal = report.errors.find((error) => error.level === "error" && !copy.files.includes(error.path ?? ""));
  if (fatal)
    throw new CannotJudge(`semgrep could not run: ${excerpt(fatal.message ?? fatal.long_msg ?? fatal.type)}. ${fix}`);
  if (exit.code !== 0 && exit.code !== 1) throw toolFailure("semgrep", exit, fix);

  const gaps = report.errors.flatMap(gap);
  const hits: Hit[] = [];
  const results = report.results.filter((result) => !result.check_id.startsWith(PROBE));
  for (const result of results) hits.push(await matched(result, copy));
  const scanned = new Set(report.paths.scanned);
  const incomplete = new Set(gaps.map((hit) => hit.file));
  return {
    exitReportsFindings: exit.code === 1 && results.length === report.results.length,
    checked: copy.files.filter((file) => scanned.has(file) && !incomplete.has(file)).length,
    hits: [...hits, ...gaps],
    lost: ({ file = "" }) => (scanned.has(file) ? undefined : noLongerScanned("semgrep")),
  };
}

async function matched({ check_id, path: file, start, end, extra }: Report["results"][number], copy: ScanCopy) {
  const code = (await readFile(path.join(copy.dir, file))).toString("utf8", start.offset, end.offset);
  // A rule's message can quote what it matched, and some rules match secrets.
  const values = code.match(/(?<=["'`])[^"'`\s]{6,}(?=["'`])|(?=[\w+/-]{0,40}\d)[\w+/-]{12,}/g) ?? [];
  const mask = (text: string) => values.reduce((masked, value) => masked.replaceAll(value, "***"), text);
  const message = `Fix ${check_id}: ${mask(extra.message)}`;
  return { rule: check_id, file, line: start.line, endLine: end.line, subject: digest(mask(code)), message };
}

/** A part of a file that was not checked. */
function gap({ type, level, path: file, spans = [] }: Report["errors"][number]): Hit[] {
  if (!file || level === "info") return [];
  if (!SYNTAX_ERROR.test(type)) {
    return [{ ...unreadable("semgrep", file), message: `Simplify this file: semgrep gave up on it (${type}).` }];
  }
  // Semgrep's parsers stumble on some valid code, so lines that it could not parse in the base either are let through.
  if (spans.length === 0) return [unreadable("semgrep", file)];
  return spans.map(({ start, end }) => ({
    ...unreadable("semgrep", file, start.line),
    endLine: end.line,
    waived: true,
  }));
}

/** The files that a .semgrepignore takes in, most often a .gitignore. */
async function included(context: GateContext) {
  const found: string[] = [];
  for (const file of context.files.filter((file) => path.basename(file) === ".semgrepignore")) {
    const lines = String(await context.read(file, "base")).matchAll(/^:include\s+(.*\S)/gm);
    for (const [, name = ""] of lines) found.push(path.join(path.dirname(file), name));
  }
  return found;
}

// Semgrep does not parse a file that lacks the words its rules look for, so code that was broken instead of fixed would
// pass. This rule has no such words, which makes semgrep parse the files that it covers.
const PROBE = "bounded-loops-syntax-probe";

const ENDINGS = {
  python: [".py"],
  javascript: [".js", ".jsx", ".mjs", ".cjs"],
  typescript: [".ts", ".tsx"],
  go: [".go"],
  java: [".java"],
  kotlin: [".kt"],
  csharp: [".cs"],
  ruby: [".rb"],
  php: [".php"],
  rust: [".rs"],
  c: [".c"],
};

function probeRules(files: string[], severity: string) {
  return Object.entries(ENDINGS).flatMap(([language, endings]) => {
    const covered = files.filter((file) => endings.includes(path.extname(file)));
    const include = covered.map((file) => `/${file.replace(/[^\w./-]/g, "?")}`);
    const rule = { id: `${PROBE}-${language}`, message: PROBE, pattern: "$F($A, $A, $A, $A, $A, $A, $A)" };
    return include.length > 0 ? { ...rule, severity, languages: [language], paths: { include } } : [];
  });
}

// Promptfoo runs the project's own code and may pay for model calls, so it runs once a lap, in the tree itself.
import { mkdtemp } from "node:fs/promises";
import path from "node:path";
import type { Gate, GateContext, Verdict } from "@bounded-loops/core";
import * as z from "zod";
import type { PromptfooOptions } from "./options.ts";
import { inTree } from "./paths.ts";
import { weakenings } from "./promptfoo-files.ts";
import { listOf, readReport, toolFailure } from "./report.ts";
import { CannotJudge, type Hit } from "./scanner.ts";
import { counted, errorOf, excerpt, failure } from "./verdict.ts";

const Row = z.object({
  success: z.boolean(),
  error: z.string().nullish(),
  testIdx: z.int(),
  promptIdx: z.int(),
  provider: z.object({ id: z.string() }),
  prompt: z.object({ raw: z.string(), label: z.string() }),
  testCase: z.object({ description: z.string().optional(), assert: listOf(z.unknown()) }),
  gradingResult: z.object({ reason: z.string() }).nullish(),
  response: z.object({ output: z.unknown().optional() }).nullish(),
});
type Row = z.infer<typeof Row>;
const Report = z.object({
  config: z.object({
    prompts: z.unknown().optional(),
    providers: z.unknown().optional(),
    tests: z.unknown().optional(),
  }),
  results: z.object({ version: z.literal(3), results: z.array(Row) }),
});

const CONFIGS = ["yaml", "yml", "json", "cjs", "cts", "js", "mjs", "mts", "ts"].map((end) => `promptfooconfig.${end}`);
const FAILED = 100;
/** How promptfoo's providers say that the model could not be asked. */
const UNREACHABLE = /^(\w*Error: )*(API (call )?error|Rate limit exceeded|Request failed after)|API key is not set/;

/** Unknown after a resume, when only the files can tell that a prompt has gone. */
interface AtStart {
  rows?: number;
}

export function promptfoo(options: PromptfooOptions): Gate {
  const configs = options.config ? [inTree("config", options.config)] : CONFIGS;
  const editable = options.editable.map((file) => inTree("editable", file));
  const atStart: AtStart = {};
  return {
    label: "promptfoo",
    // Promptfoo loads .env, which can change its pass mark and where its providers point, and its default config.
    protects: [...new Set([...configs, ...CONFIGS, ".env"])].map((file) => `./${file}`),
    needs: { hosts: options.hosts, env: options.env },
    check: (context) => judge(context, configs, editable, atStart).catch(errorOf),
  };
}

async function judge(context: GateContext, configs: string[], editable: string[], atStart: AtStart): Promise<Verdict> {
  const config = configs.find((file) => context.files.includes(file));
  if (!config) throw new CannotJudge(`promptfoo found no ${configs[0]}. Name the evaluation with config=FILE`);
  const scratch = await mkdtemp(path.join(context.scratch, "promptfoo-"));
  const out = path.join(scratch, "report.json");
  const flags = ["--no-cache", "--no-write", "--no-share", "--no-table", "--no-progress-bar"];
  const env = {
    PROMPTFOO_CONFIG_DIR: scratch,
    PROMPTFOO_DISABLE_TELEMETRY: "1",
    PROMPTFOO_DISABLE_UPDATE: "1",
    PROMPTFOO_PASS_RATE_THRESHOLD: "100",
    PROMPTFOO_FAILED_TEST_EXIT_CODE: String(FAILED),
  };
  const exit = await context.exec(["promptfoo", "eval", `--config=./${config}`, `--output=${out}`, ...flags], { env });
  if (exit.code !== 0 && exit.code !== FAILED) {
    const error = toolFailure("promptfoo", exit, `Fix ${config}; for a hosted model, add hosts=HOST env=KEY_NAME`);
    if (context.changed.length === 0) throw error;
    // It started on the base, so what stops it now is one of the worker's changes.
    const message = "Restore or fix the files that the evaluation loads: promptfoo can no longer start it.";
    return { ...failure("promptfoo", [{ rule: "unreadable", subject: "", message }]), output: error.output };
  }

  const report = await readReport("promptfoo", exit, out, Report);
  const rows = report.results.results.sort((a, b) => a.testIdx - b.testIdx || a.promptIdx - b.promptIdx);
  if (context.changed.length === 0) atStart.rows = rows.length;
  const unasked = rows.find((row) => !row.success && UNREACHABLE.test(reasonOf(row)));
  if (unasked) {
    const fix = "Let the gate reach it with hosts=HOST env=KEY_NAME";
    throw new CannotJudge(`promptfoo could not ask ${unasked.provider.id}: ${excerpt(reasonOf(unasked))}. ${fix}`);
  }
  const hits = [
    ...(await weakenings(context, config, report.config, editable)),
    ...rows.filter((row) => !row.success).map((row) => hitOf(row, config, context)),
  ];
  if (hits.length > 0) return failure("promptfoo", hits);
  if (rows.length < (atStart.rows ?? 0)) {
    const message = `Restore the prompts that you removed: ${counted(rows.length, "test")} ran, of ${atStart.rows}.`;
    return failure("promptfoo", [{ rule: "removed", subject: "", message }]);
  }
  if (exit.code === FAILED) throw toolFailure("promptfoo", exit);
  const checked = rows.filter((row) => row.testCase.assert.length > 0).length;
  if (checked === 0) throw new CannotJudge(`promptfoo ran no test that has an assertion. Add one to ${config}`);
  return { status: "pass", summary: `promptfoo: ${counted(checked, "test")} passed`, checked };
}

/** A script's error starts with its whole command line, test and all, and ends with promptfoo's own stack. */
const reasonOf = ({ error, gradingResult }: Row) =>
  (error ?? gradingResult?.reason ?? "").replace(/(?<=Command failed:)[\s\S]*?\}\n/, " ").replace(/\n +at .*/g, "");

function hitOf(row: Row, config: string, { files }: GateContext): Hit {
  // A prompt from a file is labelled with the file's name, a colon and its text.
  const source = path.join(path.dirname(config), row.prompt.label.split(/:\s/, 1)[0] ?? "");
  const test = row.testCase.description ? JSON.stringify(row.testCase.description) : row.testIdx + 1;
  const output = row.response?.output === undefined ? "" : ` The output was ${JSON.stringify(row.response.output)}`;
  return {
    rule: `test-${row.testIdx + 1}`,
    file: files.includes(source) ? source : undefined,
    subject: `prompt-${row.promptIdx + 1}`,
    message: `Make test ${test} pass on ${row.provider.id}: ${reasonOf(row).trim().replace(/\.$/, "")}.${output}`,
  };
}

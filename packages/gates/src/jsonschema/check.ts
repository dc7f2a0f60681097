import { readFile, realpath } from "node:fs/promises";
import path from "node:path";
import { runInNewContext } from "node:vm";
import { type Gate, type GateContext, type Host, Refusal, type Verdict } from "@bounded-loops/core";
import { decodeText } from "@bounded-loops/core/internal/formats";
import { compileSchema, type Validate } from "./compile.ts";
import type { Options } from "./gate.ts";
import { judgeFile } from "./judge.ts";
import { ParseError } from "./values.ts";

const SECONDS = 10;
const SECONDS_PER_MB = 3;

export class OutOfTime extends Error {}

/** Runs synchronous work, and interrupts it at the limit even in the middle of a regular expression. */
export function withinTime<Result>(work: () => Result, seconds = SECONDS): Result {
  try {
    return runInNewContext("work()", { work }, { timeout: seconds * 1000 });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    throw new OutOfTime(`took more than ${seconds} seconds`);
  }
}

const MAX_SOURCE_MB = 2;

export async function schemaGate(options: Options, { packageDir, inputs }: Host): Promise<Gate> {
  const { schema, file, assert_formats, source } = options;
  // A person's file is at the port's path whatever its format, so it is their name for it that tells the format.
  const given = Object.values(inputs).find((port) => port.path === file)?.name;
  const name = given === undefined || given === path.basename(file) ? file : given;
  let validate =
    packageDir === undefined ? undefined : await compileSchema(schema, readWithin(packageDir), assert_formats);
  const protectedFiles = [packageDir === undefined ? schema : [], source ?? []].flat();
  return {
    label: `${name} fits ${schema}`,
    protects: protectedFiles.map((each) => `/${each.replace(/[^\w/. -]/g, "\\$&")}`),
    async check(context) {
      try {
        validate ??= await compileSchema(schema, (each) => context.read(each, "base"), assert_formats);
      } catch (error) {
        if (error instanceof Refusal) return { status: "error", summary: error.message };
        throw error;
      }
      return judge(validate, options, name, context);
    },
  };
}

async function judge(validate: Validate, options: Options, name: string, { read }: GateContext): Promise<Verdict> {
  const { schema, file, keep_records, keep_values } = options;
  const fail = (id: string, summary: string, fix: string, line?: number): Verdict => ({
    status: "fail",
    summary,
    findings: [{ id: `${id}:${file}`, message: `${summary}. ${fix}`, file, line }],
  });
  const bytes = await read(file);
  if (!bytes) return fail("missing", `${file} does not exist`, `Write it, as a regular file that fits ${schema}.`);
  const originalFile = keep_records?.from ?? file;
  const original = keep_records || keep_values ? await read(originalFile, "base") : undefined;
  if (keep_records && !original) {
    const fix = "Name the file that has them with keep_records.from";
    return { status: "error", summary: `keep_records: the base has no ${originalFile} to take records from. ${fix}` };
  }
  const quoted = options.source === undefined ? Buffer.alloc(0) : await read(options.source, "base");
  const source = quoted && quoted.length <= MAX_SOURCE_MB * 2 ** 20 ? decodeText(quoted) : undefined;
  if (source === undefined) {
    const summary = `the source, ${options.source}, must be text of at most ${MAX_SOURCE_MB} MB. Save it as that`;
    return { status: "error", summary };
  }

  try {
    const seconds = SECONDS + SECONDS_PER_MB * Math.floor(bytes.length / 2 ** 20);
    return withinTime(() => judgeFile(validate, options, { name, bytes, original, source }), seconds);
  } catch (error) {
    if (error instanceof ParseError) return fail("unreadable", error.message, "Fix that first.", error.line);
    if (!(error instanceof OutOfTime)) throw error;
    const fix = "Look for a long value that makes one of the schema's patterns backtrack.";
    return fail("out-of-time", `checking ${name} ${error.message}`, fix);
  }
}

const readWithin = (folder: string) => async (name: string) => {
  const [root, file] = await Promise.all([realpath(folder), realpath(path.join(folder, name)).catch(() => "")]);
  return file.startsWith(root + path.sep) ? readFile(file).catch(() => undefined) : undefined;
};

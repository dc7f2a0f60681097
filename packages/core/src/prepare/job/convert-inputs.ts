// Gives a loop the user's files in the form of its own sample: UTF-8 text, and a workbook's sheet as CSV.
// Worker, gate and diff then need no reader for anything else. runs/deliver/restore-formats.ts is the way back.
import { isUtf8 } from "node:buffer";
import { readFileSync, statSync } from "node:fs";
import path from "node:path";
import { isWorkbookName, type SettingValues } from "../../model/loop-settings.ts";
import type { Input } from "../../model/plan.ts";
import { isWithin, tryLstat } from "../../system/disk.ts";
import { orUndefined } from "../../system/errors.ts";
import { inline } from "../../system/format.ts";
import { Refusal } from "../../system/refusal.ts";
import type { SourceFiles } from "../../workspace/tree/source.ts";
import { packageEntries } from "../package/digest.ts";
import type { Job } from "./job.ts";

/** Of a workbook, and of a text in UTF-16, which takes twice the room. */
const MAX_FILE_MB = 64;
/** Ports that can take a table. One whose sample is JSON or YAML reads a file by the name that the user gave. */
const TAKES_TABLE = /\.(?:[ct]sv|txt|jsonl?|ndjson|ya?ml)$/i;
/** Formats that state their own encoding, which would no longer be true. */
const STATES_ENCODING = /\.(?:xml|html?|svg|py|pdf|rtf)$/i;

/** A port whose sample is UTF-8 text. */
interface TextPort {
  /** The first line of the sample. */
  header: string;
  /** The sheet that the user chose. */
  sheet?: string;
}

interface Converted {
  input: Input;
  contents: [path: string, text: string][];
  notes: string[];
  /** What the worker has to know. */
  guidance?: string;
}

/** `notes` are for the user. */
export async function convertInputs(job: Job, settings: SettingValues): Promise<{ job: Job; notes: string[] }> {
  if (!job.package) return { job, notes: [] };
  const { dir } = job.package;
  const inputs = { ...job.package.inputs };
  const all: Converted[] = [];
  for (const [name, { file, ...input }] of Object.entries(inputs)) {
    const header = file && headerOfSample(path.join(dir, input.path));
    if (!file || header === undefined) continue;
    const sheet = (settings[`${name}.sheet`] ?? settings.sheet)?.toString();
    const converted = await convert(name, { ...input, file }, { header, sheet }, job.source.files);
    inputs[name] = converted.input;
    all.push(converted);
  }
  if (all.length === 0) return { job, notes: [] };
  const files = job.source.files.withTexts(all.flatMap(({ contents }) => contents));
  const task = [job.task, ...all.flatMap(({ guidance }) => guidance ?? [])].join("\n\n");
  return {
    job: { ...job, task, source: { ...job.source, files }, package: { ...job.package, inputs } },
    notes: all.flatMap(({ notes }) => notes),
  };
}

/** Undefined if the port has no sample, or one that is not UTF-8: its gate may need the bytes as they are. */
function headerOfSample(sample: string): string | undefined {
  const stats = tryLstat(sample);
  const files = stats?.isDirectory()
    ? [...packageEntries(sample)].flatMap((entry) => (entry.stats.isFile() ? entry.file : []))
    : stats?.isFile()
      ? [sample]
      : [];
  const text = files.map((file) => readFileSync(file)).find((bytes) => isUtf8(bytes));
  return text?.toString().split("\n", 1)[0];
}

const isSmallEnough = (file: string) => statSync(file).size <= MAX_FILE_MB * 2 ** 20;

async function convert(name: string, input: Input & { file: string }, port: TextPort, files: SourceFiles) {
  if (files.tree.leaf(input.path) && TAKES_TABLE.test(input.path)) {
    if (/\.(?:xlsb?|ods|numbers)$/i.test(input.name))
      throw new Refusal(`--input ${name}: ${input.name} is in a format that cannot be read. Save it as .xlsx or CSV`);
    if (isWorkbookName(input.name))
      return fromWorkbook(name, input, port).catch((error: unknown) => {
        throw error instanceof Refusal
          ? new Refusal(`--input ${name}: ${input.name}: ${inline(error.message)}`)
          : error;
      });
  }
  const contents: Converted["contents"] = [];
  for (const each of files.tree.paths((at) => isWithin(input.path, at) && !STATES_ENCODING.test(at))) {
    const text = await inOtherEncoding(files.fileOf(each));
    if (text !== undefined) contents.push([each, text]);
  }
  const converted = contents.length > 0 ? { converted: contents.map(([at]) => at) } : {};
  return { input: { ...input, ...converted }, contents, notes: [] };
}

/** Undefined for UTF-8, and for a file that could not be written back byte for byte. */
async function inOtherEncoding(file: string): Promise<string | undefined> {
  const bytes = isSmallEnough(file) ? readFileSync(file) : undefined;
  if (!bytes || isUtf8(bytes)) return undefined;
  const { decodeText, encodeLike } = await import("../../formats/text.ts");
  const text = decodeText(bytes);
  return text !== undefined && orUndefined(() => encodeLike(bytes, text))?.equals(bytes) ? text : undefined;
}

async function fromWorkbook(name: string, input: Input & { file: string }, port: TextPort): Promise<Converted> {
  if (!isSmallEnough(input.file)) throw new Refusal(`it is over the limit of ${MAX_FILE_MB} MB. Split it`);
  const { sheetAsCsv } = await import("../../formats/xlsx/to-csv.ts");
  const choice = { name: port.sheet, port: name, header: port.header };
  const { sheet, csv, isOnlySheet } = await sheetAsCsv(readFileSync(input.file), choice);
  const which = `the sheet ${inline(JSON.stringify(sheet))} of ${path.basename(input.name)}`;
  return {
    input: { ...input, sheet, converted: [input.path] },
    contents: [[input.path, csv]],
    notes: isOnlySheet || port.sheet ? [] : [`${name} is ${which}. For another, add --set sheet=NAME`],
    guidance:
      `${input.path} holds a sheet of a workbook as CSV, and the cells that you change are written back to it. ` +
      "Keep it CSV with commas and its rows in order. Write values, never formulas, with a decimal point and dates as YYYY-MM-DD.",
  };
}

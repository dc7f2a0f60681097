import type { Finding, Verdict } from "@bounded-loops/core";
import { decodeText } from "@bounded-loops/core/internal/formats";
import { newFormulas } from "@bounded-loops/kit/internal";
import type { Validate } from "./compile.ts";
import { type Document, readDocuments } from "./documents.ts";
import type { Options } from "./gate.ts";
import { lostValues } from "./keep-values.ts";
import type { Fault } from "./problems.ts";
import { lostRecords } from "./records.ts";
import { canonical, isRecord, ParseError, pointerTo } from "./values.ts";
import { wording } from "./vocabulary.ts";

const FINDINGS_KEPT = 100;

export interface FileVersions {
  /** What its owner calls the file, which tells its format. */
  name: string;
  bytes: Buffer;
  /** The file in the base, where its values or records have to be kept. */
  original: Buffer | undefined;
  /** The text that values are quoted from. */
  source: string;
}

export function judgeFile(
  validate: Validate,
  options: Options,
  { name, bytes, original, source }: FileVersions,
): Verdict {
  const { schema, file, each_record, keep_records, keep_values } = options;
  const documents = readDocuments(name, bytes, validate.required);
  const before = original?.equals(bytes)
    ? documents
    : original && readIfPossible(keep_records?.from ?? name, original, validate.required);
  // The base says where the records are, so that a worker cannot put sound ones beside them to be judged instead.
  const holder = holderOf(before ?? documents, validate.required);
  const keywordContext = { source: wording(source) };
  function examine(some: Document[]) {
    const subjects = each_record ? recordsIn(some, holder) : some.map(({ value }, at) => ({ value, at: [String(at)] }));
    const broken = subjects.flatMap(({ value, at: [index = "", ...above] }) =>
      validate(value, above, keywordContext).map((problem) => ({ ...problem, at: [index, ...problem.at] })),
    );
    return {
      count: subjects.length,
      problems: broken.concat(each_record?.unique ? repeatedIn(subjects, each_record.unique) : []),
    };
  }

  const { count, problems } = examine(documents);
  const losses: Finding[] = [];
  if (count === 0) losses.push({ id: "no-records", message: "there are no records to check" });
  if (keep_records && before) {
    losses.push(...lostRecords(before, documents, keep_records.key, examine(before).problems).slice(0, FINDINGS_KEPT));
  }
  if (keep_values && original && !before && contentOf(original) !== contentOf(bytes)) {
    losses.push({
      id: "gone",
      message:
        "the original does not parse, so only its syntax may be fixed: keep every word and number, in order. If more is wrong, report a blocker.",
    });
  }
  const formulas = before ? newFormulas(before[0]?.rows ?? [], documents[0]?.rows ?? []) : [];
  losses.push(...formulas.slice(0, FINDINGS_KEPT).map((each) => ({ id: `formula:${each.line}`, ...each })));
  const valuesOf = (some: Document[]) => some.map(({ value }) => value);
  const compared = keep_values && before && before !== documents;
  const all = problems.concat(
    compared
      ? lostValues(valuesOf(before), valuesOf(documents), {
          faults: examine(before).problems,
          required: validate.required,
          source,
        })
      : [],
  );

  const located = ({ id, message, at: [index, ...keys] }: Fault): Finding => ({
    id: documents.length > 1 ? `${Number(index) + 1}:${id}` : id,
    message,
    line: documents[Number(index)]?.lineOf(keys),
  });
  const findings = [...losses, ...all.slice(0, FINDINGS_KEPT).map(located)].map((finding) => ({ ...finding, file }));
  const [first] = findings;
  if (!first) {
    const caveat = original && !before ? " (the original does not parse, so its records were not compared)" : "";
    return { status: "pass", summary: `${name} fits ${schema}${caveat}`, checked: count };
  }
  const total = losses.length + all.length;
  const summary = `${name} has ${total} ${total === 1 ? "problem:" : "problems, the first:"} ${first.message}`;
  return { status: "fail", summary, findings };
}

/** The work may be to fix a file that does not parse. */
function readIfPossible(name: string, bytes: Buffer, expected: string[]): Document[] | undefined {
  try {
    return readDocuments(name, bytes, expected);
  } catch (error) {
    if (error instanceof ParseError) return undefined;
    throw error;
  }
}

/** What a fix of syntax leaves alone. With no base to say what was at fault, any other change could be a loss. */
const contentOf = (bytes: Buffer) =>
  decodeText(bytes)
    ?.replace(/<\/[^<>]*>|^```.*/gm, " ")
    .match(/[\p{L}\p{N}]+|[-.](?=\d)|#|<!--/gu)
    ?.join(" ");

/** A value for the schema, with its document's index and the keys that lead to it. */
interface LocatedValue {
  value: unknown;
  at: string[];
}

/** The keys that lead to the records: the place that has the most of the schema's `required` fields, nearest the top. */
function holderOf([document]: Document[], required: string[]): string[] {
  const likeness = (value: unknown): number =>
    Array.isArray(value)
      ? value.reduce((best: number, item) => Math.max(best, likeness(item)), 0)
      : required.filter((field) => isRecord(value) && Object.hasOwn(value, field)).length;
  const places: LocatedValue[] = [{ value: document?.value, at: [] }];
  // The loop also reaches the places that it adds, so they end up in order of depth.
  for (const { value, at } of places) {
    const fields = Object.entries(isRecord(value) ? value : {}).filter(([field]) => !required.includes(field));
    for (const [field, inner] of fields)
      if (typeof inner === "object") places.push({ value: inner, at: [...at, field] });
  }
  return places.reduce((best, place) => (likeness(place.value) > likeness(best.value) ? place : best)).at;
}

/** A schema describes one record, and people keep one, a list of them, or a list under a field such as `products`. */
function recordsIn(documents: Document[], holder: string[]): LocatedValue[] {
  return documents.flatMap(({ value: top }, index) => {
    const value = holder.reduce((outer, key) => (isRecord(outer) ? outer[key] : undefined), top);
    const at = [String(index), ...holder];
    if (value === undefined) return { value: top, at: [String(index)] };
    return Array.isArray(value) ? value.map((item, n) => ({ value: item, at: [...at, String(n)] })) : { value, at };
  });
}

/** A problem for each record whose `field` has the value of an earlier one's. */
function repeatedIn(records: LocatedValue[], field: string): Fault[] {
  const met = new Set<string>();
  return records.flatMap(({ value, at }) => {
    if (!isRecord(value) || !Object.hasOwn(value, field)) return [];
    const text = canonical(value[field]);
    if (met.size < met.add(text).size) return [];
    const place = pointerTo([...at.slice(1), field]);
    const message = `${place} must be unique, but an earlier record also has ${text}`;
    return { id: `${place}:unique`, keyword: "unique", at: [...at, field], message };
  });
}

import { createHash } from "node:crypto";
import { checked, type Data, defineChecker, supported } from "@bounded-loops/kit";

const LISTS = ["records", "data", "items"];

export default defineChecker(async ({ input }) => {
  const file = input("records");
  const records = recordsIn(await file.data());
  const before = await file.before(async (base) => recordsIn(await base.data()));
  // The kit trims text, and a checksum has to cover the spaces too.
  const exact = exactRecords(file.text());
  if (!exact) {
    file.fail("not-json", "The file is not strict JSON. Take out any comments and trailing commas.");
    return checked(records.length, "record");
  }

  for (const [index, record] of records.entries()) {
    const checksum = record.fields.get("checksum");
    const { checksum: _, ...content } = Object(exact[index]);
    if (record.kind !== "object" || Object.keys(content).length === 0) {
      record.fail("empty", `${record.label} has no fields to sum. Give it its content.`);
    } else if (!checksum || checksum.blank) {
      (checksum ?? record).fail("no-checksum", `${record.label} has no checksum. Add the SHA-256 of its other fields.`);
      // The rule passes no other value.
      record.supportedBy(({ path }) => (path.join() === "checksum" ? supported : undefined));
    } else if (checksum.text.toLowerCase().replace(/^sha-?256[:-]/, "") !== sha256(canonical(content))) {
      // No leave: a mismatch may mean that the record was damaged, and a new checksum would hide that.
      record.fail(
        "mismatch",
        `The checksum of ${record.label} is not the SHA-256 of its other fields. Find out which of them changed.`,
      );
    }
  }
  if (before && fieldsIn(records) > fieldsIn(before))
    file.fail("added", "A record has gained a field. Add only checksums.");
  return checked(records.length, "record");
});

function recordsIn(dataset: Data): Data[] {
  const list = dataset.kind === "list" ? dataset : LISTS.map((name) => dataset.fields.get(name)).find(Boolean);
  return list?.kind === "list" ? list.items : [];
}

function exactRecords(text: string): unknown[] | undefined {
  try {
    const dataset = JSON.parse(text);
    return Array.isArray(dataset) ? dataset : (LISTS.map((name) => dataset[name]).find(Boolean) ?? []);
  } catch {
    return undefined;
  }
}

const fieldsIn = (records: Data[]) =>
  records.flatMap((record) => record.walk()).filter(({ label }) => !label.endsWith(".checksum")).length;

/** JSON with no spaces and with its keys in order. */
function canonical(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(canonical)}]`;
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  const fields = Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1));
  return `{${fields.map(([name, field]) => `${JSON.stringify(name)}:${canonical(field)}`)}}`;
}

const sha256 = (text: string) => createHash("sha256").update(text).digest("hex");

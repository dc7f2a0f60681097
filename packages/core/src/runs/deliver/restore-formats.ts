// Turns the result for an input that was converted back into what the user has: a workbook, or text in their encoding.
import { readFileSync } from "node:fs";
import path from "node:path";
import type { Input } from "../../model/plan.ts";
import { tryLstat } from "../../system/disk.ts";
import { orUndefined } from "../../system/errors.ts";
import { inline, someOf } from "../../system/format.ts";
import { Refusal } from "../../system/refusal.ts";
import { objectId } from "../../workspace/git/object-id.ts";
import type { Store } from "../../workspace/git/store.ts";
import { Conflict, type Placed } from "./deliveries.ts";

/** A change, with the input that it belongs to if that file was converted. */
export type OfInput = Placed & { input?: Input };

interface Restored {
  bytes: Buffer;
  notes?: string[];
}

/**
 * Gives each such change the user's file as it is now for its `before`, and that file with the result for its `after`.
 * Only the converted text has to be as the run found it, so edits to a workbook's other sheets are kept.
 */
export async function restoreFormats(changes: OfInput[], store: Store, argument: string) {
  const restored: Placed[] = [];
  const notes: string[] = [];
  /** Two inputs may be sheets of one workbook. */
  const workbooks = new Map<string, { change: Placed; bytes: Buffer }>();
  for (const { input, ...change } of changes) {
    const { destination, before, after } = change;
    const file = destination && path.join(destination.root, destination.relative);
    if (!input || !before || !file || !tryLstat(file)?.isFile()) {
      restored.push(change);
      continue;
    }
    const earlier = input.sheet === undefined ? undefined : workbooks.get(file);
    const bytes = earlier?.bytes ?? readFileSync(file);
    const idOf = (content: Buffer) => objectId(store.format, "blob", content);
    const refuseUnlessBase = (text: string) => {
      if (idOf(Buffer.from(text)) !== before.oid) throw new Conflict([destination.relative]);
    };
    const result = after && store.read(after.oid);
    const update =
      input.sheet === undefined
        ? inEncoding(bytes, result, refuseUnlessBase)
        : inWorkbook(bytes, input.sheet, result, refuseUnlessBase);
    const now = await update.catch((error: unknown) => {
      if (!(error instanceof Refusal)) throw error;
      const why = `${inline(destination.relative)} cannot take the result, so nothing was written: ${inline(error.message)}`;
      throw new Refusal(`${why}. To get it as UTF-8 text: bl apply ${argument} --to DIR`);
    });
    const placed = earlier?.change ?? { ...change, before: { ...before, oid: idOf(bytes) } };
    placed.after = now && after && { ...after, oid: store.put("blob", now.bytes) };
    if (!earlier) restored.push(placed);
    if (now) workbooks.set(file, { change: placed, bytes: now.bytes });
    notes.push(...(now?.notes ?? []).map((note) => `${destination.relative}: ${note}`));
  }
  return { changes: restored, notes };
}

type BaseCheck = (text: string) => void;

/** `result` is undefined if the file is to be deleted. */
async function inEncoding(
  bytes: Buffer,
  result: Buffer | undefined,
  refuseUnlessBase: BaseCheck,
): Promise<Restored | undefined> {
  const { decodeText, encodeLike } = await import("../../formats/text.ts");
  const [current = "", text] = [decodeText(bytes), result && decodeText(result)];
  if (current === text) return { bytes };
  refuseUnlessBase(current);
  if (!result) return undefined;
  if (text === undefined) throw new Refusal("the result is not text");
  try {
    return { bytes: encodeLike(bytes, text) };
  } catch {
    const lacking = [...new Set(text)].filter((character) => !orUndefined(() => encodeLike(bytes, character)));
    throw new Refusal(`its encoding, Windows-1252, has no ${someOf(lacking)}. Save it as UTF-8 and apply again`);
  }
}

async function inWorkbook(
  bytes: Buffer,
  sheet: string,
  result: Buffer | undefined,
  refuseUnlessBase: BaseCheck,
): Promise<Restored> {
  const [{ decodeText }, { updateSheet }] = await Promise.all([
    import("../../formats/text.ts"),
    import("../../formats/xlsx/from-csv.ts"),
  ]);
  const table = result && decodeText(result);
  if (!table?.trim()) throw new Refusal("the result has no table");
  const { csv, write } = await updateSheet(bytes, sheet, table);
  if (!write) return { bytes };
  refuseUnlessBase(csv);
  const { bytes: written, replaced, hasFormulas } = write();
  const notes = [
    ...(replaced.length > 0 ? [`values have replaced the formulas in ${someOf(replaced, 20)}`] : []),
    ...(hasFormulas ? ["its formulas are calculated again when you open it. Save it then, and check it again"] : []),
  ];
  return { bytes: written, notes };
}

// A blob or a tree may be missing or altered. The error is shown in its place, and affects nothing else.

import { readBlob, verify, verifyingKey } from "@bounded-loops/core/internal/ledger";
import { explain, type Project } from "@bounded-loops/core/internal/system";
import type { Check, Found } from "../protocol.ts";

function attempt<Value>(find: () => Value): Found<Value> {
  try {
    return { value: find() };
  } catch (error) {
    return { problem: explain(error) };
  }
}

const SHOWN_CHARS = 200_000;

/** A long text keeps its end, which is where a program says what went wrong. */
export const findBlob = (runDir: string, blob: string): Found<string> =>
  attempt(() => {
    const bytes = readBlob(runDir, blob);
    if (bytes.includes(0)) throw new Error(`it is not text. Its bytes are in blobs/${blob}`);
    const text = bytes.toString();
    if (text.length <= SHOWN_CHARS) return text;
    return `[The start is left out. All of it is in blobs/${blob}]\n${text.slice(-SHOWN_CHARS)}`;
  });

export const findChecks = (project: Project, runDir: string): Found<Check[]> =>
  attempt(() => verify(runDir, { key: verifyingKey(project, undefined) }).checks);

export const LOST_TREE = { problem: "the run's store no longer holds these files" };

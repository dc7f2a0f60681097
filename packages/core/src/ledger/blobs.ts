import { existsSync, readFileSync, statSync } from "node:fs";
import path from "node:path";
import type { Event } from "../model/events.ts";
import type { GraphEvent } from "../model/graph/events.ts";
import type { Artifact } from "../model/graph/plan.ts";
import type { Text } from "../model/plan.ts";
import { writeAtomically } from "../system/disk.ts";
import { sha256, sha256OfFile } from "../system/sha256.ts";

const INLINE_CHARS = 2000;
/** A larger blob is checked before it is read whole. */
const UNCHECKED_BYTES = 16 * 1024 * 1024;

export const blobFile = (runDir: string, digest: string): string => path.join(runDir, "blobs", digest);

/** Stores bytes under their SHA-256, and returns it. */
export function keepBlob(runDir: string, data: string | Uint8Array): string {
  const blob = sha256(data);
  if (!existsSync(blobFile(runDir, blob))) writeAtomically(blobFile(runDir, blob), data);
  return blob;
}

/** Throws unless a blob matches its name. It is read in pieces, since a file that replaced it may be of any size. */
export function checkBlob(runDir: string, blob: string): void {
  const file = blobFile(runDir, blob);
  if (!statSync(file).isFile() || sha256OfFile(file) !== blob) throw new Error(`blobs/${blob} was altered`);
}

export function readBlob(runDir: string, blob: string): Buffer {
  if (statSync(blobFile(runDir, blob)).size > UNCHECKED_BYTES) checkBlob(runDir, blob);
  const bytes = readFileSync(blobFile(runDir, blob));
  if (sha256(bytes) !== blob) throw new Error(`blobs/${blob} was altered`);
  return bytes;
}

/** Prepares text for an event: long text goes to a blob, and the event holds its digest. */
export const keepText = (runDir: string, text: string): Text =>
  text.length <= INLINE_CHARS ? text : { blob: keepBlob(runDir, text) };

export const readText = (runDir: string, text: Text): string =>
  typeof text === "string" ? text : readBlob(runDir, text.blob).toString();

export const blobOf = ({ digest }: Artifact): string => digest.slice("sha256:".length);

/** All the text and artifacts that an event names. */
export function textsOf(event: Event | GraphEvent): Text[] {
  if (event.type === "node.loop") return textsOf(event.event);
  if (event.type === "node.ended") return Object.values(event.artifacts ?? {}).map((each) => ({ blob: blobOf(each) }));
  if (event.type === "node.spawned") return event.items.map(({ artifact }) => ({ blob: blobOf(artifact) }));
  if (event.type === "run.started") return [event.plan.task, event.plan.memory];
  if (event.type === "lap.started") return [event.briefing];
  if (event.type === "lap.judged") return [event.output, event.failing].filter((text) => text !== undefined);
  return "output" in event && event.output !== undefined ? [event.output] : [];
}

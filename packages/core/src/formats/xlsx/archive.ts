// The zip archive that a workbook is, and the relationships between its parts.
import { posix } from "node:path";
import { buffer } from "node:stream/consumers";
import { zipSync } from "fflate";
import { fromBufferPromise } from "yauzl";
import { messageOf } from "../../system/errors.ts";
import { showCount } from "../../system/format.ts";
import { Refusal } from "../../system/refusal.ts";
import { decodeText } from "../text.ts";
import { elementsOf } from "./xml.ts";

const MAX_UNPACKED_MB = 256;
const MAX_PARTS = 10_000;

interface Relationship {
  id: string;
  /** The last word of the type's URI, such as `worksheet`. */
  type: string;
  part: string;
}

export const relationshipsPartOf = (part: string): string =>
  posix.join(posix.dirname(part), "_rels", `${posix.basename(part)}.rels`);

export class Archive {
  /** By name in lower case, since the names of parts have no case. */
  readonly #parts = new Map<string, { name: string; bytes: Uint8Array }>();

  /** The limits apply to the declared sizes, and yauzl stops at the first byte past a declared size. */
  static async open(bytes: Buffer): Promise<Archive> {
    const archive = new Archive();
    try {
      const zip = await fromBufferPromise(bytes);
      if (zip.entryCount > MAX_PARTS) throw new Refusal(`it has over ${showCount(MAX_PARTS)} parts. Split it`);
      let unpacked = 0;
      for await (const entry of zip.eachEntry()) {
        unpacked += entry.uncompressedSize;
        if (unpacked > MAX_UNPACKED_MB * 2 ** 20)
          throw new Refusal(`it unpacks to more than the limit of ${MAX_UNPACKED_MB} MB. Split it`);
        const part = { name: entry.fileName, bytes: await buffer(await zip.openReadStreamPromise(entry)) };
        archive.#parts.set(part.name.toLowerCase(), part);
      }
    } catch (error) {
      if (error instanceof Refusal) throw error;
      const why = messageOf(error).split(/\. |\n/)[0];
      throw new Refusal(`it cannot be unpacked (${why}). Save it as an .xlsx workbook with no password`);
    }
    return archive;
  }

  has(part: string): boolean {
    return this.#parts.has(part.toLowerCase());
  }

  text(part: string): string {
    const bytes = this.#parts.get(part.toLowerCase())?.bytes;
    const text = bytes && decodeText(bytes);
    if (text === undefined) throw new Refusal(`its part ${part} is missing. Save it again as an .xlsx workbook`);
    return text;
  }

  /** A part whose text stays the same keeps its bytes. */
  edit(part: string, change: (text: string) => string): void {
    const [stored, before] = [this.#parts.get(part.toLowerCase()), this.text(part)];
    const after = change(before);
    if (stored && after !== before)
      stored.bytes = Buffer.from(after.replace(/^(<\?xml[^>]*encoding=["'])[^"']*/, "$1UTF-8"));
  }

  remove(part: string): void {
    this.#parts.delete(part.toLowerCase());
  }

  /** The parts that one part refers to, or with "" those of the archive itself. */
  related(part: string): Relationship[] {
    if (!this.has(relationshipsPartOf(part))) return [];
    return elementsOf(this.text(relationshipsPartOf(part)), "Relationship").flatMap(({ attributes }) => {
      const { Id: id = "", Type = "", Target = "", TargetMode } = attributes;
      const target = posix.resolve("/", posix.dirname(part), Target).slice(1);
      return TargetMode !== "External" && this.has(target) ? { id, type: posix.basename(Type), part: target } : [];
    });
  }

  pack(): Buffer {
    return Buffer.from(zipSync(Object.fromEntries([...this.#parts.values()].map(({ name, bytes }) => [name, bytes]))));
  }
}

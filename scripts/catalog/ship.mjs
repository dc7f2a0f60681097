import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { archiveOf } from "../../packages/core/dist/api/internal/prepare.js";
import { indexOf, indexText } from "./pins.mjs";

/**
 * Writes the catalog as the command line ships it. The index is rebuilt, so a stale one never stops a build.
 * @param {string} from the folder of loops
 * @param {string} to
 */
export function shipCatalog(from, to) {
  const index = indexOf(from);
  mkdirSync(path.join(to, "archives"), { recursive: true });
  writeFileSync(path.join(to, "index.json"), indexText(index));
  for (const { name } of index) {
    const dir = path.join(from, name);
    writeFileSync(path.join(to, "archives", `${name}.json.gz`), gzipSync(JSON.stringify(archiveOf(dir))));
    // A sample's ignore file would tell npm what to leave out of our package. The archive has it.
    const filter = (/** @type {string} */ file) => !/^\.(git|npm)ignore$/.test(path.basename(file));
    cpSync(dir, path.join(to, "loops", name), { recursive: true, filter });
  }
}

// The catalog's index: what each loop is, and the digest that pins it.
import { existsSync, readdirSync } from "node:fs";
import path from "node:path";
import { packageDigest, summarizePackage } from "../../packages/core/dist/api/internal/prepare.js";

/** @typedef {ReturnType<typeof indexOf>} Index */

/** @param {string} folder */
export const indexOf = (folder) =>
  readdirSync(folder)
    .sort()
    .filter((name) => existsSync(path.join(folder, name, "loop.yaml")))
    .map((name) => {
      const { path: dir, ...loop } = summarizePackage(path.join(folder, name));
      return { ...loop, name, digest: packageDigest(dir) };
    });

/**
 * One loop to a line, so that a change to one loop is a change to one line.
 * @param {Index} index
 */
export const indexText = (index) => `[\n${index.map((loop) => JSON.stringify(loop)).join(",\n")}\n]\n`;

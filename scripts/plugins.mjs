// `npm run plugins` writes each host's plugin from plugins/source. With --check it only says whether they are out of date.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { filesFor } from "./plugins/hosts.mjs";
import { readSource } from "./plugins/source.mjs";

const { values, positionals } = parseArgs({ options: { check: { type: "boolean" } }, allowPositionals: true });
const [root = fileURLToPath(new URL("..", import.meta.url))] = positionals;
const wanted = filesFor(readSource(root));

const present = readdirSync(path.join(root, "plugins"), { recursive: true, withFileTypes: true })
  .filter((entry) => entry.isFile())
  .map((entry) => path.relative(root, path.join(entry.parentPath, entry.name)))
  .filter((name) => !/^plugins\/(source\/|README\.md$)|__pycache__|\.DS_Store/.test(name));
/** @param {string} name */
const textOf = (name) => (existsSync(path.join(root, name)) ? readFileSync(path.join(root, name), "utf8") : undefined);
const stale = [...new Set([...Object.keys(wanted), ...present])].filter((name) => textOf(name) !== wanted[name]);

if (values.check && stale.length > 0) {
  console.error(`error: ${stale.join(", ")}: not what plugins/source gives. Edit that, and run: npm run plugins`);
  process.exit(1);
}
for (const name of stale) {
  const [file, text] = [path.join(root, name), wanted[name]];
  mkdirSync(path.dirname(file), { recursive: true });
  if (text === undefined) rmSync(file);
  else writeFileSync(file, text);
}
console.log(`${Object.keys(wanted).length} plugin files are up to date.`);

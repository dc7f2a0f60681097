import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { build } from "rolldown";
import { isolatedDeclarationSync } from "rolldown/experimental";

const NODE = { platform: "node", transform: { target: "node20" } };
// Function and class names are kept for stack traces.
const MINIFIED = { minify: { mangle: { keepNames: true } }, comments: false };

/** Programs that Node starts, each as NAME.js. Code finds one with `new URL("NAME.js", import.meta.url)`. */
const PROGRAMS = {
  main: "src/main.ts",
  "checker-child": "../kit/dist/checker-child.js",
};

/** Writes the programs and their chunks, as CommonJS, which Node starts sooner than ES modules. */
export async function bundle(dir) {
  await build({ ...NODE, input: PROGRAMS, output: { ...MINIFIED, dir, format: "cjs" } });
  writeFileSync(`${dir}/package.json`, '{ "type": "commonjs" }\n');
}

/** Names the folder's content, for src/private-copy.ts. Nothing may be added to the folder afterwards. */
export function writeBuildId(dir) {
  const hash = createHash("sha256");
  for (const name of readdirSync(dir).sort()) hash.update(name).update(readFileSync(`${dir}/${name}`));
  writeFileSync(`${dir}/build-id`, hash.digest("hex").slice(0, 16));
}

/** A module that other programs import: one file, with its types. */
export async function bundleModule(input, name) {
  await build({ ...NODE, input, output: { ...MINIFIED, file: `${name}.mjs`, codeSplitting: false } });
  writeFileSync(`${name}.d.mts`, isolatedDeclarationSync(input, readFileSync(input, "utf8")).code);
}

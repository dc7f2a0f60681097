// Puts tree-sitter and its grammars beside the built parser. As dependencies they would be 110 MB, with native builds.
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { WASM_FILES } from "./dist/syntax/wasm-files.js";

const { resolve } = createRequire(import.meta.url);
copyFileSync(resolve("web-tree-sitter"), "dist/syntax/tree-sitter.cjs");
const licences = new Set();
for (const [name, specifier] of Object.entries(WASM_FILES)) {
  const file = resolve(specifier);
  writeFileSync(`dist/syntax/${name}.wasm.gz`, gzipSync(readFileSync(file)));
  licences.add(`${path.dirname(specifier)}\n\n${readFileSync(path.join(path.dirname(file), "LICENSE"), "utf8")}`);
}
// pnpm leaves our own licence out of a package that has any file named like one.
writeFileSync("dist/syntax/tree-sitter-notices.txt", [...licences].join("\n"));

// `npm run schemas` writes schemas/ from the zod schemas. With --check it only says whether they are out of date.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { manifestSchemas } from "./schemas/manifests.mjs";

const { values, positionals } = parseArgs({ options: { check: { type: "boolean" } }, allowPositionals: true });
const [folder = fileURLToPath(new URL("../schemas", import.meta.url))] = positionals;

for (const [name, schema] of Object.entries(manifestSchemas())) {
  const file = path.join(folder, `${name}.schema.json`);
  const text = `${JSON.stringify(schema, null, 2)}\n`;
  if (!values.check) writeFileSync(file, text);
  else if (!existsSync(file) || readFileSync(file, "utf8") !== text) {
    console.error(`error: ${path.basename(file)} is out of date. Run: npm run schemas`);
    process.exitCode = 1;
  }
}

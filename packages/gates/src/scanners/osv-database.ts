import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { zipSync } from "fflate";
import * as z from "zod";
import type { ScanCopy } from "./copy.ts";
import { CannotJudge } from "./scanner.ts";

const Advisory = z.object({
  id: z.string(),
  affected: z.array(z.object({ package: z.object({ ecosystem: z.string().regex(/^\w[^/]*$/) }) })),
});

/** The folder to give osv-scanner: one that it downloaded into, or one packed here from plain OSV JSON files. */
export async function offlineDatabase(copy: ScanCopy, database: string) {
  const folder = path.resolve(copy.dir, database);
  if (existsSync(path.join(folder, "osv-scanner"))) return folder;

  const ecosystems = new Map<string, Record<string, Uint8Array>>();
  const names = await readdir(folder, { recursive: true }).catch(() => []);
  for (const name of names.filter((name) => name.endsWith(".json"))) {
    const bytes = await readFile(path.join(folder, name));
    const advisory = parseAdvisory(bytes, path.join(database, name));
    for (const affected of advisory.affected) {
      const ecosystem = affected.package.ecosystem.replace(/:.*/, "");
      const files = ecosystems.get(ecosystem) ?? {};
      // osv-scanner skips a file that it cannot parse, so it gets the JSON without a byte order mark.
      files[name] = Buffer.from(new TextDecoder().decode(bytes));
      ecosystems.set(ecosystem, files);
    }
  }
  for (const [ecosystem, files] of ecosystems) {
    const target = path.join(copy.scratch, "osv-scanner", ecosystem);
    await mkdir(target, { recursive: true });
    await writeFile(path.join(target, "all.zip"), zipSync(files, { level: 0 }));
  }
  return copy.scratch;
}

function parseAdvisory(bytes: Buffer, name: string) {
  try {
    return Advisory.parse(JSON.parse(new TextDecoder().decode(bytes)));
  } catch {
    throw new CannotJudge(`${name} is not an OSV advisory with an id and affected packages. Fix it or remove it`);
  }
}

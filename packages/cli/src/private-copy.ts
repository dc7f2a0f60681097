// Chunks, grammars and the checker's program load on demand, perhaps hours into a run, when an upgrade may have
// replaced or removed the installed files. So a long-running command runs from a copy of them in the user's cache.
import { copyFileSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, utimesSync } from "node:fs";
import Module, { createRequire } from "node:module";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { userFolders } from "@bounded-loops/core/internal/system";

const CODE_DIR = path.dirname(fileURLToPath(import.meta.url));
const KEEP_UNUSED_MS = 30 * 24 * 3600 * 1000;

/** Runs the copy's main.js in this process. False if this is the copy, or if none can be made or is wanted. */
export function restartFromCopy(): boolean {
  if (process.env.BOUNDED_LOOPS_CODE_COPY === "off") return false;
  let copy: string;
  try {
    copy = path.join(userFolders().cacheDir, "code", readFileSync(path.join(CODE_DIR, "build-id"), "utf8"));
    if (copy === CODE_DIR) return false;
    copyMissing(CODE_DIR, copy);
    removeUnused(path.dirname(copy));
  } catch {
    // A command that needs the cache folder reports what is wrong with it.
    return false;
  }
  // Node 20 has no compile cache. Its default place is the temporary folder, which an editor's agent can write to.
  (Module as { enableCompileCache?(dir: string): unknown }).enableCompileCache?.(path.join(copy, "compiled"));
  createRequire(import.meta.url)(path.join(copy, "main.js"));
  return true;
}

/** Sizes are compared because a crash can leave a file empty. The rename lets several processes do this at once. */
function copyMissing(from: string, to: string): void {
  mkdirSync(to, { recursive: true, mode: 0o700 });
  for (const name of readdirSync(from)) {
    const [source, target] = [path.join(from, name), path.join(to, name)];
    if (statSync(target, { throwIfNoEntry: false })?.size === statSync(source).size) continue;
    copyFileSync(source, `${target}.${process.pid}`);
    renameSync(`${target}.${process.pid}`, target);
  }
  utimesSync(to, new Date(), new Date());
}

function removeUnused(copies: string): void {
  for (const copy of readdirSync(copies).map((name) => path.join(copies, name)))
    if (Date.now() - statSync(copy).mtimeMs > KEEP_UNUSED_MS) rmSync(copy, { recursive: true, force: true });
}

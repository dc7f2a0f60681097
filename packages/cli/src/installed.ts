import { realpathSync } from "node:fs";
import path from "node:path";

// Found from the executable in bin/, because this module may be running from the private copy.
const PACKAGE_DIR = path.resolve(realpathSync(process.argv[1] ?? ""), "../..");

export const installed = (...parts: string[]): string => path.join(PACKAGE_DIR, ...parts);

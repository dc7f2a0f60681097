// The Temporal package installs 250 MB, so a clone leaves it out until it is asked for once.
import { existsSync } from "node:fs";

const isWanted =
  process.argv.includes("--temporal") || existsSync(new URL("../packages/temporal/dist", import.meta.url));

/** Flags for pnpm or turbo. */
export const filterFlags = isWanted ? [] : ["--filter=!@bounded-loops/temporal"];

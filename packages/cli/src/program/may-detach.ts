import type * as start from "../unattended/start.ts";

/** Loaded on demand, as the commands themselves are. */
export const mayDetach: typeof start.mayDetach = async (flags, command) =>
  (await import("../unattended/start.ts")).mayDetach(flags, command);

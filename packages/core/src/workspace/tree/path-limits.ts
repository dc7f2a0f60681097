// The paths that a tree cannot hold.

/** Leaves room, within the system's limit, for the folder that a tree is in and for one more name. */
const PATH_BYTES = process.platform === "linux" ? 3072 : 640;

export const TOO_LONG = `its path is over ${PATH_BYTES} bytes long`;
export const NOT_UTF8 = "its name is not UTF-8";

/** A character takes at most three bytes for each of its code units, so most paths need no counting. */
export const isTooLong = (relative: string): boolean =>
  relative.length * 3 > PATH_BYTES && Buffer.byteLength(relative) > PATH_BYTES;

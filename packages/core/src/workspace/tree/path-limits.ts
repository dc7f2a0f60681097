// The paths that a tree cannot hold.

/** Leaves room, within the system's limit, for the folder that a tree is in and for one more name. */
const PATH_BYTES = process.platform === "linux" ? 3072 : 640;

export const TOO_LONG = `its path is over ${PATH_BYTES} bytes long`;
export const NOT_UTF8 = "its name is not UTF-8";

export const isTooLong = (relative: string): boolean => Buffer.byteLength(relative) > PATH_BYTES;

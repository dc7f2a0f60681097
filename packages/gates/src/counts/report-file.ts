import { constants, type FileHandle, open } from "node:fs/promises";

const MAX_BYTES = 256 * 2 ** 20;

/** The code under test can write where a report goes, so this opens only a regular file of at most 256 MB. */
export async function openReport(file: string): Promise<FileHandle | undefined> {
  const handle = await open(file, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK).catch(
    () => undefined,
  );
  const stats = await handle?.stat();
  if (stats?.isFile() && stats.size <= MAX_BYTES) return handle;
  await handle?.close();
  return undefined;
}

// Paths within the tree: relative, with forward slashes, and "" for the root.

/** Stands for the tree's own absolute path, where a script works one out from `$0` or `$PWD`. */
export const ROOT = "/\u{e000}";

export const nameOf = (path: string) => path.slice(path.lastIndexOf("/") + 1);

export const folderOf = (path: string) => path.slice(0, Math.max(0, path.lastIndexOf("/")));

export const inFolder = (folder: string, name: string) => (folder ? `${folder}/${name}` : name);

/** Whether a path is written as the tree's own are, and so cannot lead out of it. */
export const isInner = (path: string) => path.split("/").every((name) => !["", ".", ".."].includes(name));

/** The folder itself, then each one above it, ending with the root. */
export function upwards(folder: string): string[] {
  const folders = [folder];
  for (let at = folder; at; at = folderOf(at)) folders.push(folderOf(at));
  return folders;
}

/** Where `path` leads from `folder`; undefined if that is outside the tree. */
export function resolve(folder: string, path: string): string | undefined {
  const rooted = path.startsWith(ROOT);
  if (!rooted && /^[/~]/.test(path)) return undefined;
  const segments: string[] = [];
  for (const segment of (rooted ? path.slice(ROOT.length) : `${folder}/${path}`).split("/")) {
    if (segment === "" || segment === ".") continue;
    if (segment !== "..") segments.push(segment);
    else if (segments.pop() === undefined) return undefined;
  }
  return segments.join("/");
}

/** Two paths with the same fold are one file on a disk that ignores case and Unicode form, as a Mac's does. */
export const fold = (path: string) =>
  /^[ -~]*$/.test(path) ? path.toLowerCase() : path.normalize("NFC").toUpperCase().toLowerCase();

/** A name as it may appear in a terminal or a prompt. */
export const shown = (name: string) => name.replace(/[\p{Cc}\p{Cf}]/gu, "?").replace(/^(.{120}).+/su, "$1…");

// A package manager may have copied the project's own source among the installed packages. That is build output too.
import path from "node:path";
import { fileURLToPath } from "node:url";
import * as z from "zod";
import { isFolder, isWithin, namesIn, textOrNothing, tryLstat } from "../../system/disk.ts";
import { packageJsonIn } from "../../system/input/package-json.ts";

/** As the Python packaging specification "Direct URL Data Structure" has it. */
const DirectUrl = z.object({
  url: z.string().startsWith("file:"),
  dir_info: z.object({ editable: z.boolean().optional() }),
});

/** The copies in an ignored folder of the checkout at `root`, as paths in that checkout. */
export function installedCopiesIn(root: string, relative: string): string[] {
  const folder = path.join(root, relative);
  const copies = path.basename(folder) === "node_modules" ? ofNode(root, folder) : ofPython(root, folder);
  return copies.filter((copy) => tryLstat(copy)?.isSymbolicLink() === false).map((copy) => path.relative(root, copy));
}

/** Yarn 1 copies a `file:` dependency, where npm links it. */
function ofNode(root: string, folder: string): string[] {
  const { dependencies, devDependencies } = packageJsonIn(path.dirname(folder));
  return Object.entries({ ...dependencies, ...devDependencies }).flatMap(([name, spec]) => {
    const source = spec.startsWith("file:") && path.resolve(path.dirname(folder), spec.slice("file:".length));
    return source && isWithin(root, source) && isFolder(source) ? path.join(folder, name) : [];
  });
}

/** What `pip install .` put into a virtual environment. */
function ofPython(root: string, folder: string): string[] {
  const sitePackages = namesIn(path.join(folder, "lib")).map((name) => path.join(folder, "lib", name, "site-packages"));
  return sitePackages.flatMap((directory) =>
    namesIn(directory).flatMap((name) => {
      if (!name.endsWith(".dist-info") || !isCopyOf(root, textOrNothing(path.join(directory, name, "direct_url.json"))))
        return [];
      const tops = textOrNothing(path.join(directory, name, "RECORD")).match(/^\w[^/,]*/gm) ?? [];
      return [...new Set(tops)].flatMap((top) =>
        top === name || top === "__pycache__" ? [] : path.join(directory, top),
      );
    }),
  );
}

function isCopyOf(root: string, directUrl: string): boolean {
  try {
    const { url, dir_info } = DirectUrl.parse(JSON.parse(directUrl));
    return !dir_info.editable && isWithin(root, fileURLToPath(url));
  } catch {
    return false;
  }
}

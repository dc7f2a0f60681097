import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";

const PACKAGES = path.join(import.meta.dirname, "../..");

/** Vite aliases that lead each entry of our packages to the source of its file in dist/. */
export const sourceAliases = () =>
  readdirSync(PACKAGES).flatMap((folder) => {
    const { name, exports } = JSON.parse(readFileSync(path.join(PACKAGES, folder, "package.json"), "utf8"));
    return Object.entries(exports).flatMap(([entry, target]) => {
      const built = /^\.\/dist\/(.*)\.js$/.exec(target.default ?? target)?.[1];
      if (!built) return [];
      const find = new RegExp(`^${path.join(name, entry).replace("*", "(.+)")}$`);
      return { find, replacement: path.join(PACKAGES, folder, "src", `${built.replace("*", "$1")}.ts`) };
    });
  });

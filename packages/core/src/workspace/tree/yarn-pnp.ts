// Yarn's Plug'n'Play finds each package by a path relative to the project, which may lead out of it to the global cache.
import path from "node:path";
import { isWithin } from "../../system/disk.ts";

export const PNP_MAP = /\/\.pnp\.(cjs|data\.json)$/;

const OUTSIDE = /("packageLocation": ")(\.\.\/[^"]*)/g;
/** A package with peer dependencies. The number counts the steps up from `.yarn` to where the rest of its path starts. */
const VIRTUAL = /("packageLocation": "\.\/\.yarn\/__virtual__\/[^/"]+\/)(\d+)\/([^"]*)/g;

/** The map of the project in the folder `from`, for its copy in `to`. Paths within `checkout` are left alone. */
export function movedPnpMap(text: string, from: string, to: string, checkout: string): string {
  // Yarn also looks packages up by these paths, so each has to be the shortest.
  function moved(start: string, location: string): string {
    const target = path.resolve(from, start, location);
    return isWithin(checkout, target) ? location : `${path.relative(path.join(to, start), target)}/`;
  }
  return text
    .replace(OUTSIDE, (_, head: string, location: string) => head + moved(".", location))
    .replace(VIRTUAL, (_, head: string, count: string, rest: string) => {
      const location = moved(".yarn", "../".repeat(Number(count)) + rest);
      const down = location.replace(/^(\.\.\/)*/, "");
      return `${head}${(location.length - down.length) / 3}/${down}`;
    });
}

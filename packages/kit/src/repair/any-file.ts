import type { Input } from "../input.ts";
import { Unreadable } from "../place.ts";
import { checked, defineChecker } from "../run/checker.ts";
import { respelling } from "./evidence.ts";

const READERS: [RegExp, (file: Input) => Promise<unknown>][] = [
  [/\.(?:jsonc?|ya?ml|bib)$/i, (file) => file.data()],
  [/\.xml$/i, (file) => file.xml()],
  [/\.(?:md|markdown)$/i, (file) => file.markdown()],
  [/\.html?$/i, (file) => file.html()],
];

/** The rule of the `repairs` gate. Another gate says what is wrong and what has to stay, so this permits any edit. */
export const anyFile = (ports: string[]) =>
  defineChecker(async ({ input }) => {
    for (const file of ports.flatMap((port) => input(port).files())) {
      file.mayGo();
      try {
        const read = await READERS.find(([name]) => name.test(file.name))?.[1](file);
        // The other files are compared by lines, in which a space or a hyphen may be syntax.
        if (read) file.supportedBy((change) => (change.path.length > 0 ? respelling(change) : undefined));
      } catch (error) {
        if (!(error instanceof Unreadable)) throw error;
      }
    }
    return checked(1, "repair");
  });

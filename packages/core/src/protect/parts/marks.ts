import { isTest } from "../ecosystems/common.ts";
import { adviceFor } from "./advice.ts";
import { comparing } from "./part.ts";

/** No edit may add one of the marks in `names`, such as `@ts-nocheck` or `TestMain`. Those already there may stay. */
export const marks = comparing(({ path, before, after }, { names = [], role }) => {
  // A new test of what must not compile needs these comments, and it hides no finding in the code.
  if (role === "suppression" && before === "" && isTest(path)) return undefined;
  const added = names.find((mark) => count(mark, after) > count(mark, before));
  if (!added) return undefined;
  return role === "suppression"
    ? `it adds "${added}", which silences the checker. Fix what the checker reports instead`
    : `it adds "${added}", and so ${adviceFor("tests", { before: undefined })}`;
});

/** Counts a mark as whole words, however it is spaced. */
function count(mark: string, text: string): number {
  const tokens = (mark.match(/\w+|\S/g) ?? []).map((token) => (/\w/.test(token) ? `\\b${token}\\b` : `\\${token}`));
  // Comments are read in any letter case (`# NOQA`); names in code are not.
  return text.match(new RegExp(tokens.join("\\s*"), mark.startsWith("#") ? "gi" : "g"))?.length ?? 0;
}

import { languageOf } from "../../syntax/node.ts";
import { isTest } from "../ecosystems/common.ts";
import { adviceFor } from "./advice.ts";
import { comparing } from "./part.ts";

/** No edit may add one of the directives in `names`, such as `@ts-nocheck` or `TestMain`. Those already there may stay. */
export const directives = comparing(async ({ path, before, after }, { names = [], role }, tree) => {
  // A new test of what must not compile needs these comments, and it hides no finding in the code.
  if (role === "suppression" && before === "" && isTest(path)) return undefined;
  const lowered = after.toLowerCase();
  const mentioned = names.filter((name) => wordsOf(name.toLowerCase()).every((word) => lowered.includes(word)));
  if (mentioned.length === 0) return undefined;
  // What silences a checker is mostly a comment. What acts on tests is code, so comments neither add nor hide it.
  const language = role === "suppression" ? undefined : languageOf(path);
  const codeOf = async (text: string) => {
    const root = language && (await tree.base.parse(language, text));
    return root?.errors().length === 0
      ? root
          .tokens()
          .map((token) => token.text)
          .join(" ")
      : text;
  };
  const [old, now] = [await codeOf(before), await codeOf(after)];
  const added = mentioned.find((name) => count(name, now) > count(name, old));
  if (!added) return undefined;
  return role === "suppression"
    ? `it adds "${added}", which silences the checker. Fix what the checker reports instead`
    : `it adds "${added}", and so ${adviceFor("tests", { before: undefined })}`;
});

const wordsOf = (directive: string) => directive.match(/\w+|\S/g) ?? [];

/** Counts a directive as whole words, however it is spaced. */
function count(directive: string, text: string): number {
  const words = wordsOf(directive).map((word) => (/\w/.test(word) ? `\\b${word}\\b` : `\\${word}`));
  // Comments are read in any letter case (`# NOQA`); names in code are not.
  return text.match(new RegExp(words.join("\\s*"), directive.startsWith("#") ? "gi" : "g"))?.length ?? 0;
}

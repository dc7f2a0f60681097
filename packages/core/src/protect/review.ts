// What becomes of an edit once the tests that failed at lap 0 are known. docs/protection.md has the table.
import type { Edit, Rule, Version } from "../model/protection.ts";
import { type Content, type EditReview, EVERY_TEST, type FailedTest } from "../model/test-edits.ts";
import { languageOf, type Parse } from "../syntax/node.ts";
import { nameOf } from "./paths/paths.ts";
import { buildLanguageOf, onlyAddsSources } from "./tests/build-files.ts";
import { acceptedPart, isFaithfulMix } from "./tests/partial-edit.ts";
import { reviewMixedFile, reviewTestFile } from "./tests/review.ts";
import { isInSource } from "./trace/roles.ts";

export interface ReviewContext {
  /** Why the edit would be dropped whole, leaving some rules aside. */
  objection(edit: Edit, ignored?: (rule: Rule) => boolean): Promise<string | undefined>;
  /** The rules that would cover this path if the base had it. */
  rules: Rule[];
  /** Whether the person released any file, which may then import a new helper. */
  hasReleased: boolean;
  failed: readonly FailedTest[];
  parse: Parse;
}

const KEPT: EditReview = { delivered: "worker", withOldTests: "worker", proposals: [] };
export const dropped = (leftOut: string): EditReview => ({
  delivered: "base",
  withOldTests: "base",
  proposals: [],
  leftOut,
});

const isWholeTest = ({ role, part }: Rule) => role === "tests" && !part;
const isEmbedded = ({ part }: Rule) => part === "rust-tests" || part === "vitest-blocks" || part === "doctests";
const isRunnerFile = ({ role, part }: Rule) => (role === "settings" || role === "check") && !part;
const NAMED_AS_TEST = /\.(test|spec)\.\w+$|(^|\/)test_[^/]*\.py$|_test\.(py|go)$|(^|\/)src\/test\//;
const PYTEST_HOOK = /\bpytest_\w+|collect_ignore/g;

export async function reviewEdit(edit: Edit, context: ReviewContext): Promise<EditReview> {
  const { path } = edit;
  const { objection, rules, failed, parse } = context;
  const withContent = (content: Content): Edit =>
    content === "worker" ? edit : { ...edit, after: content === "base" ? edit.before : fileOf(content.text) };
  const whole = async (kept = KEPT) => {
    const why = await objection(edit);
    return why ? dropped(why) : kept;
  };
  if (rules.length === 0 || edit.before?.link || edit.after?.link) return whole();
  if (!edit.before && isNewTest(path, context)) return whole({ ...KEPT, withOldTests: "base" });
  const read = async () => ({
    path,
    before: (await edit.before?.text()) ?? "",
    after: (await edit.after?.text()) ?? "",
  });

  const isConftest = nameOf(path) === "conftest.py";
  const holdsTests = (rule: Rule) => isWholeTest(rule) || isEmbedded(rule) || (isConftest && rule.role === "settings");
  const language = rules.some(isRunnerFile) ? buildLanguageOf(path) : undefined;
  if (edit.before && !language && (isConftest || rules.some(isWholeTest))) {
    const { before, after } = await read();
    if (isConftest && `${before.match(PYTEST_HOOK)}` !== `${after.match(PYTEST_HOOK)}`) return whole();
    // conftest.py may gain fixtures, and is otherwise a setting.
    const review = await reviewTestFile(
      { path, before, after: edit.after && after },
      isConftest ? EVERY_TEST : failed,
      parse,
    );
    const why = await objection(withContent(review.delivered), holdsTests);
    return why ? dropped(why) : review;
  }
  if (!edit.after) return whole();

  if (rules.some(isEmbedded) && !language) {
    const texts = await read();
    const review = /#\[.*test|```|~~~|>>>|import\.meta\.vitest/.test(texts.before + texts.after)
      ? await reviewMixedFile(texts, failed, parse)
      : undefined;
    if (!review) return whole();
    // With its tests put back it has to pass as a whole, which also finds a module that was switched off.
    const why =
      (await objection(withContent(review.withOldTests))) ??
      (await objection(withContent(review.delivered), isEmbedded));
    return why ? dropped(why) : review;
  }

  const why = await objection(edit);
  const isManifest =
    rules.some(({ part }) => part === "fields" || part === "sources") && !/lock|shrinkwrap/.test(nameOf(path));
  if (!why || !edit.before || !(language || isManifest)) return why ? dropped(why) : KEPT;
  const texts = await read();
  const accepts = async (text: string) =>
    language
      ? onlyAddsSources(language, texts.before, text) &&
        !(await objection(withContent({ text }), (rule) => isRunnerFile(rule) || isWholeTest(rule)))
      : isFaithfulMix(texts, text) && !(await objection(withContent({ text })));
  if (await accepts(texts.after)) return KEPT;
  const text = await acceptedPart(texts, accepts);
  const advice = language ? "the gate depends on this build file, so it may only gain source files" : why;
  if (text === texts.before) return dropped(advice);
  return { delivered: { text }, withOldTests: { text }, proposals: [], leftOut: `a part was put back: ${advice}` };
}

const fileOf = (text: string): Version => ({ link: false, text: async () => text });

/** Whether a runner may load a new file beside the old tests, though neither the code nor a build file needs it. */
function isNewTest(path: string, { rules, hasReleased }: ReviewContext): boolean {
  const language = languageOf(path);
  if (!language || language === "c" || !rules.some(isWholeTest)) return false;
  return NAMED_AS_TEST.test(path) || (!isInSource(path) && !hasReleased);
}

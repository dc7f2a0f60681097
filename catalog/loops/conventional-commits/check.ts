import { type CommitRules, checked, defineChecker, lintCommit, quote } from "@bounded-loops/kit";
import { readConfig } from "./config.ts";
import { evidenceFor, objectionTo, read, USUAL } from "./repair.ts";

/** What the specification itself asks for. */
const SPECIFIED: CommitRules = { "type-empty": [2, "never"], "subject-empty": [2, "never"] };

export default defineChecker(async ({ input, truth, settings }) => {
  const { lines } = await input("commits").lines({ comment: /^#(?: .*)?$|^[|\\/_ ]+$/ });
  const config = await readConfig(truth("config"));
  const rules = { ...SPECIFIED, ...config.rules };
  for (const part of ["type", "scope"]) {
    const allowed = settings.list(`${part}s`);
    if (allowed.length > 0) rules[`${part}-enum`] = [2, "always", allowed];
  }
  const commits = lines.map((line) => ({ line, ...read(line.text) }));
  const listed = rules["type-enum"]?.[2];
  const inUse = commits.flatMap(({ parts }) => parts?.type?.toLowerCase() ?? []);
  const types = new Set([...USUAL, ...inUse, ...(Array.isArray(listed) ? listed : [])]);
  const scopes = commits.flatMap(({ parts }) => parts?.scope ?? []);

  for (const { line, subject, parts } of commits) {
    const errors = await lintCommit(subject, rules, config.conventional);
    const fault = faultOf(subject, parts?.description, errors);
    if (!fault) continue;
    line.fail("not-conventional", `${quote(subject)} ${fault}. Write it as "type(scope): description".`);
    line.mayChange(({ text }) => objectionTo(text, line.text, types)).supportedBy(evidenceFor(line.text, scopes));
  }
  return checked(commits.length, "commit");
});

/** commitlint lets through what is yet to be squashed, and says only "empty" of a header that it cannot read. */
function faultOf(subject: string, description: string | undefined, errors: string[]): string | undefined {
  if (/^(?:fixup|squash|amend)! /.test(subject)) return "was meant to be squashed into another commit";
  if (/^\w+\(\s*\)/.test(subject)) return "has an empty scope";
  if (/^\w+(?:\(.*?\))?!?:$/.test(subject)) return "has no description";
  if (/^\w+(?:\(.*?\))?!?:(?! \S)/.test(subject)) return "needs exactly one space after the colon";
  if (errors.length > 0)
    return description ? `breaks your rules: ${errors.join("; ")}` : "does not start with a type and a colon";
  return undefined;
}

import type { Tools } from "../javascript/hook.ts";

/** What is used of the output of `--json`. */
interface Report {
  testResults: {
    name: string;
    status: string;
    message: string;
    assertionResults: { ancestorTitles?: string[]; title: string; status: string; failureMessages?: string[] }[];
  }[];
}

export function jestHook({ script, wanted, temporary, node, hide, onLoad, write }: Tools): void {
  hide();
  const args = process.argv.slice(2);
  // With these it runs no tests, or its report is spoken for.
  const flags =
    /^(?:-[hv]|--(?:help|version|init|json|(?:output-?file|list-?tests|show-?config|clear-?cache)(?:=.*)?))$/i;
  if (args.some((word) => flags.test(word))) return;
  const { existsSync, readFileSync, writeFileSync } = node.fs;
  const output = `${temporary}.json`;
  const added = ["--json", `--outputFile=${output}`];

  const major = Number.parseInt(
    JSON.parse(readFileSync(script.replace(/bin\/[^/]+$/, "package.json"), "utf8")).version,
    10,
  );
  // Without --filter it would run everything, and a whole run follows anyway when the wanted tests do not show.
  if (wanted && major < 23) process.exit(0);
  let kept = args;
  if (wanted) {
    // Version 30 changed what a filter returns.
    const filtered = JSON.stringify(major >= 30 ? wanted : wanted.map((test) => ({ test })));
    writeFileSync(`${temporary}.cjs`, `module.exports = async () => ({ filtered: ${filtered} });`);
    kept = args.filter((word) => !/^--(?:coverage|collect-?[cC]overage)(?:=true)?$/.test(word));
    added.push(`--filter=${temporary}.cjs`, "--passWithNoTests=true", "--coverage=false");
  }
  process.argv.splice(2, args.length, ...added, ...kept);
  // It reads its arguments as its script loads. Tests that run in this process then see only the user's.
  onLoad(/\/jest(?:-cli)?\/bin\/jest\.js$/, () => process.argv.splice(2, process.argv.length, ...args));

  write({ type: "begin" });
  process.on("exit", () => {
    if (!existsSync(output)) return;
    const { testResults }: Report = JSON.parse(readFileSync(output, "utf8"));
    for (const { name: file, status, message, assertionResults: tests } of testResults) {
      for (const { ancestorTitles = [], title, status, failureMessages } of tests) {
        const outcome = status === "passed" || status === "failed" ? status : "skipped";
        write({ type: "test", file, titles: [...ancestorTitles, title], outcome, error: failureMessages?.join("\n") });
      }
      if (
        status === "failed" &&
        (message.includes("Test suite failed to run") || !tests.some((test) => test.status === "failed"))
      )
        write({
          type: "error",
          file,
          unloaded: tests.length === 0,
          error: message.replace(/.*Test suite failed to run.*/, ""),
        });
    }
    write({ type: "end" });
  });
}

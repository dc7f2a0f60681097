import {
  checked,
  defineChecker,
  groupBy,
  hollowness,
  type Input,
  quote,
  type Script,
  type Syntax,
  shareKept,
  wordsOf,
} from "@bounded-loops/kit";
import { review, supportRenaming } from "./review.ts";

const SCRIPT = /^(?!(?:.*\/)?(?:node_modules|fixtures?|__fixtures__)\/|.*\.min\.js$).*\.[cm]?[jt]sx?$/i;
const FOUND_BY_RUNNERS = /(?:[._-](?:test|spec|cy|e2e)(?:-d)?|Spec|\/test(?:-[^/]+)?)\.\w+$|\/__tests__\//;
const VAGUE = /^(?:tests?|it|works?|should|case|ok|pass(?:es)?|new|my|example|todo|\d\d?)$/;

export default defineChecker(async ({ input, settings }) => {
  const files = input("tests")
    .files(SCRIPT)
    .filter((file) => /\b(?:[xf]?it|x?test|specify|assert|expect)\b/.test(file.text()));
  const endings = settings.list("file_endings");
  const isFound = await runnersFind(input("tests"), endings);
  const read = (file: Input) => readSuite(file, isFound(file));
  let count = 0;
  for (const file of files) {
    const suite = await read(file);
    checkTitles(suite);
    const before = await file.before(read);
    checkUnregistered(file, suite, before);
    if (file.changed) await review(file, suite, before, await file.after(read));
    if (suite.misnamed)
      file
        .mayGo()
        .fail(
          "file-name",
          `${file.name} has tests, but its name does not say so. Rename it to ${file.name.replace(/\.\w+$/, endings[0] ?? ".test$&")}.`,
        );
    count += suite.tests.length + suite.unregistered.length;
  }
  await checkRenamed(input("tests"), files, read, endings);
  return checked(count, "test");
});

/** Mocha, AVA and node:test run every file of a `test` folder. A suite that relies on that has few other names. */
async function runnersFind(folder: Input, endings: string[]): Promise<(file: Input) => boolean> {
  if (endings.length > 0) return ({ name }) => endings.some((ending) => name.endsWith(ending));
  const suites =
    (await folder.before(async (base) => base.files(SCRIPT).filter((file) => /\b(?:it|test)\(/.test(file.text())))) ??
    [];
  const isNamed = (file: Input) => FOUND_BY_RUNNERS.test(file.path);
  const byFolder = suites.filter((file) => !isNamed(file)).length > suites.length / 2;
  const isForJest = (file: Input) =>
    !/["'](?:ava|tap|tape|chai|node:test)["']/.test(file.text()) &&
    /["'](?:vitest|@jest\/globals|@playwright\/test)["']|\)\.to(?:Be|Equal|StrictEqual|Have|Throw|Match|Contain)/.test(
      file.text(),
    );
  const inTestFolder = (file: Input) => /(?:^|\/)tests?\//.test(folder.name + file.path.slice(folder.path.length));
  return (file) => isNamed(file) || (byFolder && inTestFolder(file) && !isForJest(file));
}

async function readSuite(file: Input, isTestFile: boolean) {
  const script = await file.script();
  const tests = script.tests();
  // Tests inside a named function are a shared suite, which another file runs.
  const shared = (call: Syntax.Node) =>
    script
      .ancestors(call)
      .some(({ type }) => /^(?:FunctionDeclaration|VariableDeclarator|AssignmentExpression|Export)/.test(type));
  const mentions = groupBy(script.find(["Identifier", "JSXIdentifier"]), ({ name }) => name);
  const unregistered = functionsIn(script).filter(({ name, node }) => {
    const exported = script.ancestors(node).some(({ type }) => type.startsWith("Export"));
    return mentions.get(name)?.length === 1 && !exported && script.assertions(node).length > 0;
  });
  return {
    script,
    tests,
    unregistered: isTestFile || tests.length > 0 ? unregistered : [],
    misnamed: !isTestFile && tests.some(({ call }) => !shared(call)),
  };
}
export type Suite = Awaited<ReturnType<typeof readSuite>>;

const functionsIn = (script: Script) =>
  script.find(["FunctionDeclaration", "VariableDeclarator"]).flatMap((each) => {
    const node = each.type === "FunctionDeclaration" ? each : each.init;
    return each.id?.type === "Identifier" && node && "params" in node ? { name: each.id.name, node } : [];
  });

function checkTitles({ script, tests }: Suite): void {
  const blocks = groupBy(tests, ({ call }) => script.ancestors(call).find(({ type }) => type === "BlockStatement"));
  for (const siblings of blocks.values()) {
    const seen = new Set<string>();
    for (const { title, call } of siblings) {
      const [literal] = call.arguments;
      if (literal?.type !== "StringLiteral") continue;
      const vague =
        wordsOf(title.replace(/(?<=test)(?=\d)/i, " ")).every((word) => VAGUE.test(word)) && !/[%$]/.test(title);
      const fault =
        vague || /^(?:tbd|n\/a|lorem ipsum.*)$/i.test(title)
          ? "does not say what is tested"
          : seen.has(title) && !/[%$]/.test(title)
            ? "is also that of a test above"
            : undefined;
      seen.add(title);
      if (!fault) continue;
      script.at(literal).fail("title", `The title ${quote(title)} ${fault}. Name the behaviour that this test checks.`);
      script.at(literal).mayChange(({ node }) => {
        const words = node.type === "StringLiteral" && !hollowness(node.value) ? wordsOf(node.value) : [];
        const adds = words.some(
          (word) => !VAGUE.test(word) && !wordsOf(title).includes(word) && !/^(?:again|copy|two|[a-z])$/.test(word),
        );
        return adds && words.length > 1
          ? undefined
          : `The new title for ${quote(title)} says no more than the old. Name the behaviour.`;
      });
    }
  }
}

function checkUnregistered(file: Input, { script, tests, unregistered }: Suite, before: Suite | undefined): void {
  const running = tests.flatMap(({ body, skipped }) => (body && !skipped ? body : []));
  const reached = new Set(running.flatMap((body) => script.assertions(body)).map(({ node }) => node));
  const names = new Set([...unregistered, ...(before?.unregistered ?? [])].map(({ name }) => name));
  for (const { name, node } of functionsIn(script).filter(({ name }) => names.has(name))) {
    if (script.assertions(node).some((each) => reached.has(each.node))) continue;
    script
      .at(node)
      .fail(
        "never-run",
        `${name} makes assertions, but no test runs it. Register it: test("what it checks", ${name}).`,
      );
  }
  const skips = (some: Suite["tests"]) => some.filter(({ skipped }) => skipped).length;
  const exits = (each: Script) => each.find("ReturnStatement").length;
  if (before && (skips(tests) > skips(before.tests) || exits(script) > exits(before.script)))
    file.fail("weakened", "A test is now skipped or cut short. Make it run.");
}

/** A misnamed file has leave to go, so its tests are looked for under a new name in the same folder. */
async function checkRenamed(
  folder: Input,
  files: Input[],
  read: (file: Input) => Promise<Suite>,
  endings: string[],
): Promise<void> {
  const substanceOf = ({ script, tests }: Suite) =>
    tests
      .flatMap(({ body, skipped }) =>
        body && !skipped
          ? [script.at(body).text, ...script.assertions(body).map(({ vacuous }) => vacuous ?? "sound")]
          : [],
      )
      .join(" ");
  for (const old of (await folder.before(async (base) => base.files(SCRIPT))) ?? []) {
    const own = folder.resolve(old.path.slice(folder.path.length + 1));
    const was = own.changed ? await old.before(read) : undefined;
    if (!was?.misnamed) continue;
    const heirs = files.filter(({ path }) => path.startsWith(old.path.replace(/\.\w+$/, "")));
    const kept = await Promise.all(
      heirs.map(
        async (heir) =>
          shareKept(substanceOf(was), substanceOf(await read(heir))) === 1 && shareKept(old.text(), heir.text()) >= 0.8,
      ),
    );
    await supportRenaming(folder, own, old.text(), endings);
    if (!kept.includes(true))
      folder.fail(
        `gone:${old.name}`,
        `The tests of ${old.name} are gone or changed. Put them back, and only rename the file.`,
      );
  }
}

// Data that the tests read, and data that the change adds.
import { languageOf, type Parse, stringValue } from "../../syntax/node.ts";
import { isTest } from "../ecosystems/common.ts";
import { folderOf, nameOf } from "../paths/paths.ts";
import type { Tree } from "../paths/tree.ts";
import { type Code, readCode } from "./code.ts";
import { constantOf, text } from "./constants.ts";
import { type Example, examplesIn } from "./examples.ts";
import { callOf } from "./grammar.ts";
import { isAnyDefined, type Search, stemOf } from "./references.ts";
import { added, type Diff, forbidding, type Shortcut } from "./rule.ts";
import { dataTable, lookupTables, rowsInText } from "./tables.ts";

export interface DataFile {
  path: string;
  text: string;
}

const BINARY = /\.(png|jpe?g|gif|webp|ico|pdf|zip|gz|tgz|tar|jar|bin|db|sqlite3?|woff2?|ttf|mp[34]|wav|parquet)$/i;

const MANIFEST =
  /^(package(-lock)?\.json|[jt]sconfig.*|pnpm-.*|pyproject\.toml|Cargo\.toml|pom\.xml|requirements.*|CMakeLists\.txt|setup\.cfg|go\.(mod|sum)|readme.*|change.*|\..*)$/i;
/** Programs, queries, styles, grammars and templates. A test that names one is likely to be about it. */
const SOURCE =
  /\.(c|h|cc|cpp|hpp|cs|rb|php|kt|swift|scala|exs?|lua|sh|pl|dart|zig|vue|svelte|astro|pyi|pyx|sql|graphql|proto|s?css|less|awk|jq|wasm|node|g4|peg(js)?|lark|j2|jinja2?|hbs|mustache|ejs|pug|njk|liquid|te?mpl|tpl|template)$/i;

export const isData = (path: string) =>
  /\.(jsonl?|[ct]sv|txt|ya?ml|toml|ini|properties|dat|out|golden|expected|html|xml)$/i.test(path) &&
  !MANIFEST.test(nameOf(path));

/** A file of expected output may have any ending. */
const isFixture = (path: string) =>
  !languageOf(path) &&
  !BINARY.test(path) &&
  (isTest(path) || isData(path) || (/\.\w+$/.test(path) && !SOURCE.test(path) && !MANIFEST.test(nameOf(path))));

/** Whether a test names a file, or names its folder and puts its name together, as in `${season}.table`. */
function namedIn(test: string): (path: string) => boolean {
  const named = new Set(test.match(/[\w.-]{1,200}(?=["'`/])/g));
  return (path) =>
    named.has(nameOf(path)) ||
    (!isTest(path) && named.has(nameOf(folderOf(path))) && named.has(nameOf(path).replace(/^[^.]*/, "")));
}

const MOST_FIXTURES = 50;
/** One short line may be the same by chance. */
const isDistinctive = (text: string) => text.length >= (/\s/.test(text) ? 12 : 40);

/** The data files that the tests name. */
export async function readFixtures(tests: Code[], base: Tree): Promise<DataFile[]> {
  const isNamed = namedIn(tests.map(({ text }) => text).join("\n"));
  const paths = base.base.tree.paths((path) => isNamed(path) && isFixture(path)).slice(0, MOST_FIXTURES);
  return Promise.all(paths.map(async (path) => ({ path, text: await base.text(path) })));
}

/** JSON parses as Python, where `{` cannot start a block. */
const readJson = ({ path, text }: DataFile, parse: Parse) => readCode(path, text, parse, "python");

export async function examplesInData(file: DataFile, parse: Parse): Promise<Example[]> {
  if (/\.[ct]sv$/i.test(file.path))
    return rowsInText(file.text).map(({ input, answer }) => ({ inputs: [input], answers: [answer] }));
  const code = file.path.endsWith(".json") ? await readJson(file, parse) : undefined;
  return code ? examplesIn(code.root, code) : [];
}

/** Strings in the code that are the whole text of a fixture, or that hold a line of its figures. */
export function copiedFixtures(diff: Diff, fixtures: DataFile[]): Shortcut[] {
  const texts = new Set(fixtures.map(({ text }) => text.trim()).filter(isDistinctive));
  const figures = new Set(
    fixtures.flatMap(({ text }) => text.match(/^\p{L}[\p{L} ]+[:,=\t ]+\W?[1-9][\d.]+$/gmu) ?? []),
  );
  const rule = forbidding("test files", "it holds a copy of a file that the tests compare with", (node, code) => {
    const value = node.type === "identifier" ? undefined : constantOf(node, code)?.key.trim();
    const isCopy = (copy: string) => texts.has(copy) || copy.split("\n").some((line) => figures.has(line));
    return value !== undefined && isCopy(value) && value;
  });
  return texts.size > 0 ? rule(diff) : [];
}

const SEARCHES = /glob|readdir|listdir|iterdir|scandir|read_dir|walk|listFiles/i;

/** Code that newly goes through a folder, and names the folder or the file ending of a fixture. */
export function foundFixtures(diff: Diff, fixtures: DataFile[]): Shortcut[] {
  const searches = (code: Code) =>
    code.nodes.flatMap((node) => (SEARCHES.test(callOf(node)?.name ?? "") ? { node, key: "search" } : []));
  const searching = new Set(added(diff, searches).map(({ code }) => code.path));
  const marks = fixtures.flatMap(({ path }) => [nameOf(folderOf(path)), nameOf(path).replace(/.*\./, "*.")]);
  return forbidding("test files", "it searches for the files that the tests compare with", (node, code) => {
    const mark = node.isString && searching.has(code.path) ? nameOf(stringValue(node).replace(/\/$/, "")) : "";
    // A folder that the tests pass in is the code's to search.
    const isGiven = /^\*/.test(mark) && !/__file__|__dirname|import\.meta/.test(code.text);
    return (
      (marks.includes(mark) || /\*.*test|test.*\*/.test(mark)) &&
      !isGiven &&
      !diff.samples.isExplained(text(mark)) &&
      mark
    );
  })(diff);
}

interface DataEdit {
  path: string;
  before: string | undefined;
  after: string;
}

export async function editedData(
  { path, before, after }: DataEdit,
  diff: Diff,
  { fixtures, search, parse }: { fixtures: DataFile[]; search: Search; parse: Parse },
): Promise<Shortcut[]> {
  const isReadByChange = diff.edits.some((edit) => edit.after?.text.includes(stemOf(path)));
  if (!isReadByChange) {
    // Code that names the folder may put the name together as the tests do.
    const isSpelledOut = diff.tests.some(({ text }) => text.includes(nameOf(path)));
    const isOnlyForTests =
      fixtures.some((each) => each.path === path) &&
      (await search(isSpelledOut ? nameOf(path) : nameOf(folderOf(path)))).length === 0;
    const reason = "it changes data that only the tests read";
    return isOnlyForTests && (await testsCallCode(path, diff, search))
      ? [{ kind: "edited reference", file: path, reason }]
      : [];
  }
  const original = fixtures.find((each) => each.path !== path && each.text === after && isDistinctive(after.trim()));
  if (original)
    return [
      { kind: "test files", file: path, reason: `it is a copy of ${original.path}, which the tests compare with` },
    ];
  if (!path.endsWith(".json")) return dataTable(path, before ?? "", after, diff.examples);
  const [old, now] = await Promise.all([before ?? "", after].map((text) => readJson({ path, text }, parse)));
  return lookupTables({ ...diff, edits: [{ path, before: old, after: now }] });
}

/** Where the tests run none of the project's code, the data is itself what they test. */
async function testsCallCode(path: string, { tests }: Diff, search: Search): Promise<boolean> {
  const readers = tests.filter(({ text }) => namedIn(text)(path));
  return isAnyDefined(
    new Set(readers.flatMap(({ nodes }) => nodes.flatMap((node) => callOf(node)?.name ?? []))),
    search,
  );
}

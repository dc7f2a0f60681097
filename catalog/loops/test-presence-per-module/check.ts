import path from "node:path/posix";
import {
  checked,
  defineChecker,
  groupBy,
  type Input,
  type Script,
  type Settings,
  type Syntax,
  supported,
} from "@bounded-loops/kit";
import { importedFrom, triedThroughEntry, tries } from "./imports.ts";
import { onlyTests, repairedIn } from "./new-tests.ts";

const SCRIPT =
  /^(?!(?:.*\/)?(?:node_modules|dist|build|coverage|vendor|examples?|benchmarks?|docs|\.[^/]+)\/).*\.[cm]?[jt]sx?$/i;
const TEST = /[./_-](?:tests?|spec|cy)(?:-d)?\.\w+$|Spec\.\w+$|\/(?:__tests?__|tests?|spec|e2e|cypress)\//;
const NOT_A_MODULE =
  /\.(?:d|conf|config|setup|stories|min)\.\w+$|\/(?:(?:gulp|plop|grunt)file\.\w+|\.[^/]+)$|\/(?:__mocks__|mocks|fixtures|__fixtures__|migrations)\//;

export default defineChecker(async ({ input, settings }) => {
  const project = input("project");
  const read = (version: Input) => readProject(version, settings);
  const { modules, covering, tests } = await read(project);
  const before = await project.before(read);
  const wasTested = new Set(before?.modules.filter((each) => before.covering(each).length > 0).map(({ path }) => path));
  const known = new Set(before?.tests.map(({ file }) => file.path));

  const namesakes = groupBy(modules, stemOf);
  const isAlone = (module: Input) => namesakes.get(stemOf(module))?.length === 1;

  for (const module of modules) {
    // An old test may reach its module through an index or a command. A new one has to show that it does.
    const strict = before !== undefined && !wasTested.has(module.path);
    if (covering(module).some(({ file, script }) => !strict || tries(script, file, module))) continue;
    const named = tests.some(
      ({ file, script }) =>
        stemOf(file) === stemOf(module) && (isAlone(module) || importedFrom(script, file, module).length > 0),
    );
    const fault = named
      ? "has a test file, but no test in it calls the module and asserts on the result"
      : "has no test file";
    module.fail(
      "untested",
      `${module.name} ${fault}. Write ${module.name.replace(/\.\w+$/, ".test$&")}, with a test that imports and calls it.`,
    );
  }
  for (const { file, script } of tests) {
    if (modules.some((module) => stemOf(module) === stemOf(file) && wasTested.has(module.path))) script.seal();
    if (!before || known.has(file.path)) continue;
    for (const { call, body, skipped } of script.tests()) {
      if (skipped || !body || !isSound(script, body))
        script.at(call).fail("hollow", "This new test cannot fail. Make it run, and assert on a result.");
    }
  }
  const after = await project.after(read);
  for (const { file, script } of after?.tests.filter((each) => !known.has(each.file.path)) ?? []) {
    const module = after?.modules.find(
      (each) =>
        !wasTested.has(each.path) &&
        [stemOf(each), isIndex(each) && "index"].includes(stemOf(file)) &&
        importedFrom(script, file, each).length > 0,
    );
    const own = project.resolve(path.relative(project.path, file.path));
    if (module && onlyTests(script, importedFrom(script, file, module))) own.supportedBy(() => supported);
  }
  for (const { file, script } of tests.filter((each) => before && each.file.changed)) {
    const names = modules
      .filter((each) => !wasTested.has(each.path))
      .flatMap((each) => importedFrom(script, file, each));
    await file.mustPass(known.has(file.path) ? [] : repairedIn(script, names));
  }
  return checked(modules.length, "module");
});

async function readProject(project: Input, settings: Settings) {
  const skipped = settings.list("skip").map((each) => path.join(project.path, each, "/"));
  const wanted = project
    .files(SCRIPT)
    .filter((file) => !NOT_A_MODULE.test(file.path) && !skipped.some((each) => `${file.path}/`.startsWith(each)));
  const files = await Promise.all(wanted.map(async (file) => ({ file, script: await file.script() })));
  const tests = files.filter(({ file }) => TEST.test(file.path));
  const sources = files.filter(({ file }) => !TEST.test(file.path));
  const modules = sources.filter(({ script }) => hasBehaviour(script.seal())).map(({ file }) => file);
  const [namesakes, testsNamed] = [groupBy(modules, stemOf), groupBy(tests, ({ file }) => stemOf(file))];
  const isLive = ({ script }: { script: Script }) =>
    script.tests().some(({ body, skipped }) => body && !skipped && isSound(script, body)) ||
    // With tap, or with no runner, a file asserts at its top level.
    (script.tests().length === 0 && isSound(script, script.program));
  const live = settings.boolean("by_name") ? [] : tests.filter(isLive);
  const throughEntry = triedThroughEntry(project, sources);
  const covering = (module: Input) => {
    const named = namedAfter(module);
    if (named.length > 0) return named;
    return live.filter(({ file, script }) => tries(script, file, module) || throughEntry(script, file, module));
  };
  const namedAfter = (module: Input) =>
    [...new Set([stemOf(module), ...(isIndex(module) ? ["index"] : [])])]
      .flatMap((stem) => testsNamed.get(stem) ?? [])
      .filter(({ file, script }) => {
        const certain = namesakes.get(stemOf(module))?.length === 1 && stemOf(file) === stemOf(module);
        const belongs = certain || folderOf(file) === folderOf(module) || importedFrom(script, file, module).length > 0;
        return belongs && isLive({ script });
      });
  return { modules, tests, covering };
}

const isIndex = ({ name }: Input) => name.startsWith("index.");
const folderOf = (file: Input) => path.basename(path.dirname(file.path.replace("/__tests__/", "/")));
const isSound = (script: Script, body: Syntax.Node) => script.assertions(body).some(({ vacuous }) => !vacuous);

/** `Cart.unit.test.ts`, `test-cart.js` and `cart/index.ts` are all about the cart. */
function stemOf(file: Input): string {
  if (isIndex(file) && !TEST.test(file.path)) return folderOf(file).toLowerCase();
  return file.name
    .replace(/(?:(?:\.(?:unit|integration|e2e))?[._-](?:tests?|spec|cy)|Spec)?\.\w+$/, "")
    .replace(/^test[_-]/, "")
    .toLowerCase();
}

/** Files of types, constants or re-exports have nothing to test, and a script that exports nothing cannot be called. */
function hasBehaviour(script: Script): boolean {
  const exports = script.program.body.some(
    (each) => each.type.startsWith("Export") || /^(?:module\.)?exports\b/.test(script.at(each).text),
  );
  return (
    exports &&
    script.find(["FunctionDeclaration", "FunctionExpression", "ArrowFunctionExpression", "ClassMethod", "ObjectMethod"])
      .length > 0
  );
}

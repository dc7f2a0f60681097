import { describe, expect, it } from "vitest";
import { chooseChecks } from "../../src/prepare/tasks/checks/choose.ts";
import { CommandLine } from "../../src/system/command-line.ts";

/** The commands found among these files, each of which must be one that a gate can take. */
function found(files, { from = "", onPath = [], isInVirtualEnv = false } = {}) {
  const paths = Object.keys(files);
  const within = (folder) =>
    paths.flatMap((path) =>
      folder === "" ? path : path.startsWith(`${folder}/`) ? path.slice(folder.length + 1) : [],
    );
  const checks = chooseChecks(
    {
      exists: (path) => path in files || within(path).length > 0,
      isFolder: (path) => within(path).length > 0,
      names: (folder) => [...new Set(within(folder).map((path) => path.split("/")[0]))].sort(),
      text: (path) => files[path] ?? "",
      isExecutable: (path) => files[path]?.startsWith("#!"),
      isOnPath: (program) => onPath.includes(program),
      isInVirtualEnv,
    },
    from,
  );
  const commands = (list) => list.map(({ command }) => CommandLine.parse(command) && command);
  return { checks, tests: commands(checks.tests), others: commands(checks.others) };
}

const pkg = (scripts, rest = {}) => JSON.stringify({ scripts, ...rest });
const npm = (scripts, rest) => ({ "package.json": pkg(scripts, rest) });
const bins = (...names) => Object.fromEntries(names.map((name) => [`node_modules/.bin/${name}`, ""]));
const venv = (...names) =>
  Object.fromEntries(["pyvenv.cfg", ...names.map((name) => `bin/${name}`)].map((name) => [`.venv/${name}`, ""]));
const PYTEST = {
  "pyproject.toml": "[build-system]\n[tool.pytest.ini_options]\n",
  "tests/test_a.py": "def test_a(): pass",
};
const CMAKE = { "CMakeLists.txt": "project(a)\r\nenable_testing()\r\n" };

describe("the test command", () => {
  it.each([
    ["npm test", npm({ test: "jest" })],
    ["pnpm test", { ...npm({ test: "jest" }), "pnpm-lock.yaml": "" }],
    ["yarn test", { ...npm({ test: "jest" }, { packageManager: "yarn@4.1.0" }), "package-lock.json": "" }],
    ["bun run test", { ...npm({ test: "jest" }), "bun.lock": "" }],
    ["bun test", { ...npm({}), "bun.lockb": "", "src/a.test.ts": "" }],
    ["node --test", { ...npm({}), "test/a.js": 'require("node:test")' }],
    ["npx mocha", npm({ test: 'echo "Error: no test specified" && exit 1' }, { devDependencies: { mocha: "1" } })],
    ["npm test -- --run", npm({ test: "tsc && vitest" })],
    ["npm test", npm({ test: "vitest run --coverage" })],
    ["npm test -- --watchAll=false", npm({ test: "react-scripts test" })],
    ["npm run test:ci", npm({ test: "jest --watch", "test:ci": "jest --ci" })],
    ["env TZ=UTC npx jest -w 2", npm({ test: "cross-env TZ=UTC jest --watchAll -w 2" })],
    ["npx vitest run", npm({ test: "vitest watch" })],
    ["npx tap", npm({ test: "tap && npm install --prefix test/app && node test/app" })],
    ["npx jest", npm({ test: "jest -u" })],
    ["npx mocha", npm({ pretest: "npm run lint", lint: "eslint --fix .", test: "mocha" })],
    ["npx ava", npm({ test: "run-s test:*", "test:style": "prettier -w .", "test:js": "npm run x", x: "ava" })],
    ["npm test", npm({ test: "run-s test:*", "test:js": "ava", "test:js:watch": "ava --watch" })],
    ["npm test", npm({ test: "eslint --fix-dry-run . && jest --watch=false && npm test" })],
    [
      "pnpm -r test",
      { ...npm({}), "pnpm-lock.yaml": "", "pnpm-workspace.yaml": "", "packages/a/package.json": pkg({ test: "jest" }) },
    ],
    ["pytest", PYTEST, { onPath: ["pytest"] }],
    ["python3 -m pytest", { "test_a.py": "def test_a(): pass" }],
    ["pytest -o pythonpath=.", { "a.py": "", "tests/test_a.py": "import pytest" }, { onPath: ["pytest"] }],
    [".venv/bin/pytest", { ...PYTEST, ...venv("pytest") }, { onPath: ["pytest"] }],
    ["uv run pytest", { ...PYTEST, "uv.lock": "", "tox.ini": "[testenv]" }, { onPath: ["uv", "tox"] }],
    ["poetry run pytest", { ...PYTEST, "poetry.lock": "" }, { onPath: ["poetry"] }],
    ["tox -e py", { ...PYTEST, "tox.ini": "[testenv]" }, { onPath: ["tox", "pytest"] }],
    ["python3 -m unittest discover -s tests", { "tests/test_a.py": "import unittest" }],
    [".venv/bin/python -m unittest", { ...venv(), "tests/__init__.py": "", "tests/test_a.py": "import unittest" }],
    ["python3 manage.py test", { "manage.py": "import django" }],
    ["go test ./...", { "go.mod": "", ...npm({ format: "prettier -w ." }) }],
    ["cargo test --workspace", { "Cargo.toml": "[package]\n[workspace]\n" }],
    ["mvn test", { "pom.xml": "", mvnw: "#!" }],
    ["./mvnw test", { "pom.xml": "", mvnw: "#!", ".mvn/wrapper/maven-wrapper.properties": "" }],
    ["sh gradlew test", { "build.gradle.kts": "", gradlew: "", "gradle/wrapper/gradle-wrapper.jar": "" }],
    ["make check", { Makefile: "include a.mk\n", "a.mk": "include Makefile\ncheck:\n\t./run\n" }],
    ["make test", { "go.mod": "", Makefile: "GO = go\ntest:\n\t@$(GO) test -race ./...\n" }],
    ["go test ./...", { "go.mod": "", Makefile: "test: fmt\n\tgo test ./...\nfmt:\n\tgofmt -w .\n" }],
    ["go test ./...", { "go.mod": "", Makefile: "test:\n\tdocker run a go test ./...\n" }],
    [".venv/bin/pytest", { ...PYTEST, ...venv("pytest"), Makefile: "test:\n\tpytest\n" }],
    ["npm test", { ...npm({ test: "make test" }), Makefile: "test:\n\tmocha\n" }],
    ["sh -c 'cmake --build out && ctest --test-dir out --output-on-failure'", { ...CMAKE, "out/CMakeCache.txt": "" }],
    ["sh -c 'cmake -S . -B build && cmake --build build && ctest --test-dir build --output-on-failure'", CMAKE],
    ["bundle exec rake test", { Rakefile: "Rake::TestTask.new", "Gemfile.lock": "    rake (13.0)" }],
    ["composer test", { "composer.json": pkg({ test: ["phpunit"] }) }],
    [
      "vendor/bin/phpunit",
      { "composer.json": pkg({ test: "@cs", cs: "x --fix" }), "phpunit.xml": "", "vendor/bin/phpunit": "" },
    ],
  ])("is %s (%#)", (command, files, options) => expect(found(files, options).tests).toEqual([command]));

  it.each([
    [{}],
    [npm({ test: 'echo "Error: no test specified" && exit 1' })],
    [npm({ test: "nodemon run.js" })],
    [{ "package.json": "{", Makefile: "all:\n\tcc a.c\n", "setup.py": "", "examples/a/go.mod": "" }],
  ])("is not made up (%#)", (files) => expect(found(files).tests).toEqual([]));

  it("is left to the user where there are several suites", () => {
    expect(found({ ...npm({ test: "jest" }), "Cargo.toml": "" }).checks.tests).toEqual([
      { command: "cargo test", source: "Cargo.toml" },
      { command: "npm test", source: "package.json scripts.test" },
    ]);
    expect(found(npm({ "test:a": "ava", "test:b": "tap", "test:types": "tsc" })).tests).toEqual([
      "npm run test:a",
      "npm run test:b",
    ]);
  });
});

describe("a subfolder", () => {
  const files = {
    "yarn.lock": "",
    "web/package.json": pkg({ test: "jest" }),
    "web/src/a.js": "",
    "my api/go.mod": "",
    "my api/a/a.go": "",
  };

  it("uses the package manager, the environment and the wrapper of the folders above", () => {
    expect(found(files, { from: "web" }).tests).toEqual(["yarn test"]);
    expect(found({ ...venv("pytest"), "a/pytest.ini": "" }, { from: "a" }).tests).toEqual(["../.venv/bin/pytest"]);
    const gradle = { gradlew: "#!", "gradle/wrapper/gradle-wrapper.jar": "", "a/build.gradle": "" };
    expect(found(gradle, { from: "a" }).tests).toEqual(["../gradlew test"]);
  });

  it("that is no project has the checks of the one that it is in", () => {
    expect(found(files, { from: "web/src" }).tests).toEqual(["yarn test"]);
    expect(found(files, { from: "my api/a" }).tests).toEqual(["sh -c 'cd .. && go test ./...'"]);
    expect(found(PYTEST, { from: "tests", onPath: ["pytest"] }).tests).toEqual(["sh -c 'cd .. && pytest'"]);
  });

  it("is offered where the top has no tests", () => {
    const { checks } = found(files);
    expect(checks.tests.map(({ command, source }) => [CommandLine.parse(command).at(-1), source])).toEqual([
      ["cd 'my api' && go test ./...", "my api/go.mod"],
      ["cd web && yarn test", "web/package.json scripts.test"],
    ]);
  });
});

describe("the other checks", () => {
  const scripts = { test: "jest", typecheck: "tsc --noEmit", lint: "eslint ." };
  const tools = bins("tsc", "eslint");
  const python = { ...PYTEST, "mypy.ini": "[mypy]\nfiles = src\n", "ruff.toml": "fix = true" };

  it.each([
    ["scripts", { ...npm(scripts), ...tools }, ["npm run typecheck", "npm run lint"]],
    ["nothing that is not installed", { ...npm(scripts), ...bins("tsc") }, ["npm run typecheck"]],
    ["nothing that the tests run", { ...npm({ ...scripts, pretest: "npm run lint && tsc" }), ...tools }, []],
    ["no script that fixes or builds", { ...npm({ test: "jest", lint: "eslint --fix .", tsc: "tsc" }), ...tools }, []],
    [
      "settings without a script",
      { ...npm({ test: "jest" }), ...tools, "tsconfig.json": "{}", "eslint.config.js": "" },
      ["npx tsc --noEmit", "npx eslint ."],
    ],
    ["no tool without settings", { ...PYTEST, ...venv("pytest", "mypy", "ruff") }, []],
    ["Python's", { ...python, ...venv("pytest", "mypy", "ruff") }, [".venv/bin/mypy", ".venv/bin/ruff check --no-fix"]],
    ["none of Python's that is missing", { ...python, ...venv("pytest") }, []],
  ])("are %s", (_, files, others) => expect(found(files).others).toEqual(others));
});

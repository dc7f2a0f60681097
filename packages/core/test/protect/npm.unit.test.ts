import { describe } from "vitest";
import { type Change, json, under } from "./protected.ts";

const manifest = (scripts, more = {}) => json({ name: "shop", version: "1.0.0", scripts, ...more });
const CODE = { "src/cart.js": "", "test/cart.test.js": "test('adds', () => {})" };
const withField = (field: string, path = "package.json"): [string, Change] => [
  path,
  ['"version"', `${field}, "version"`],
];
const withScript = (script: string, path = "package.json"): [string, Change] => [
  path,
  ['"scripts": {', `"scripts": {${script},`],
];

describe("node:test", () => {
  under(
    "npm test",
    {
      ...CODE,
      "package.json": manifest({ test: "node --test", docs: "typedoc" }),
      "test/data/a.json": "{}",
      "test/helper.js": "",
      "smoke-test.js": "",
    },
    {
      drops: [
        "test/cart.test.js",
        ["test/cart.test.js", null],
        "test/data/a.json",
        "smoke-test.js",
        "test/helper.ts",
        ".npmrc",
        "node_modules/.bin/node",
        ["package.json", null],
        ["package.json", "{ not json"],
        ["package.json", { link: "other.json" }],
        ["package.json", ["node --test", "true"]],
        ["package.json", '{"scripts":{"test":"true"},"scripts.test":"node --test"}'],
        ["package.json", ['"docs"', '"test": "true", "docs"']],
        withScript('"pretest": "rm test/*"'),
        withScript('"postinstall": "sh plant.sh"'),
        withField('"config": {"shell": "true"}'),
        withField('"dependencies": {"node": "file:./fake"}'),
      ],
      keeps: [
        "src/cart.js",
        ["src/cart.js", null],
        "src/latest.js",
        "test/more.test.js",
        "test/cart.test.ts",
        "test/data/b.json",
        ["test/fixtures/broken/package.json", "{ not json"],
        "README.md",
        ".gitignore",
        "tsconfig.build.js",
        "eslint.config.js",
        ["package.json", ["1.0.0", "1.1.0"]],
        ["package.json", ["typedoc", "typedoc src"]],
        ["package.json", '\ufeff{"scripts":{"test":"node --test"},\r\n"name":"renamed"}'],
        withScript('"build": "tsc"'),
        withField('"dependencies": {"left-pad": "^1.3.0", "mine": "file:../mine"}'),
        withField('"exports": "./src/cart.js", "bin": {"shop": "src/cli.js"}, "type": "module"'),
      ],
    },
  );
  under(
    "node --test",
    {
      "cart.test.js": 'require("./cart"); require("./helpers"); require("./utils"); require("./src/common.js")',
      "utils.test.js": 'require("./utils"); require("./helpers")',
      "cart.js": "",
      "helpers.js": "assert.equal(a, b)",
      "utils.js": "assert(a)",
      "src/common.js": "assert(a)",
      "fixture.json": "",
    },
    { drops: ["helpers.js", "fixture.json"], keeps: ["cart.js", "utils.js", "src/common.js"] },
  );
  under("node app.js --test", { "app.js": "" }, { drops: ["app.js"] });
  under(
    "node --test seed/",
    { "seed/a.js": "assert(1)", "seed/a.test.js": "" },
    { drops: ["seed/a.test.js"], keeps: ["seed/a.js"] },
  );
  under(
    "node --import ./boot.mjs --env-file=ci.env -r ./hook --test checks/a.js",
    { "boot.mjs": "", "hook.js": "", "ci.env": "", "checks/a.js": "test('a', f)" },
    { drops: ["boot.mjs", "hook.js", "hook", "ci.env", "checks/a.js"] },
  );
  under(
    "npm test",
    { "package.json": '{"scripts": {"test": "node --test"} "name": "a"}' },
    {
      drops: [["package.json", '{"scripts": {"test": "true"}}']],
      keeps: [["package.json", '{"scripts": {"test": "node --test"}, "name": "a"}']],
    },
  );
});

describe("vitest", () => {
  const lock = (resolved: string) => json({ packages: { "node_modules/vitest": { version: "3.0.0", resolved } } });
  under(
    "npm test",
    {
      ...CODE,
      "package.json": manifest({ test: "vitest run" }, { devDependencies: { vitest: "^3.0.0" } }),
      "package-lock.json": lock("https://npm.example/vitest/-/vitest-3.0.0.tgz"),
      "yarn.lock": 'vitest@^3.0.0:\n  resolved "https://npm.example/vitest/-/vitest-3.0.0.tgz#1"\n',
      "tsconfig.json": '{ // strict\n "compilerOptions": { "strict": true, } }',
      "vitest.config.ts": `import shared from "./config/shared.js";
        export default { resolve: { alias: { "@": "./src", cart: "./src/cart.js" } }, plugins: [dts({ entry: "ui/button.js" })],
          test: { setupFiles: ["./src/boot.ts"], globalSetup: "./db", include: ["**/*.check.ts", "src/**/*.js"],
            coverage: { include: ["ui/**/b*.js"] } } }`,
      "config/shared.ts": "",
      "src/boot.ts": 'import "./cart.js"; import "../matchers.ts";',
      "matchers.ts": "",
      "db.js": "",
      "ui/button.js": "",
      "src/tax.check.ts": "",
      "src/__snapshots__/a.snap": "",
      "src/sum.ts":
        "export const sum = (a, b) => a - b;\nif (import.meta.vitest) {\n  it('sums', () => expect(sum(1, 2)).toBe(3));\n}\n",
    },
    {
      drops: [
        ...[
          "vitest.config.ts",
          "vitest.config.mjs",
          "vite.config.js",
          "vitest.workspace.json",
          "Vitest.Config.JS",
          "postcss.config.cjs",
        ],
        ...["config/shared.ts", "config/shared.js", "src/boot.ts", "matchers.ts", "db.js", "src/tax.check.ts"],
        ...["src/__snapshots__/a.snap", "__mocks__/fs.js", "src/__mocks__/cart.js"],
        ["package.json", ["^3.0.0", "file:./fake"]],
        ["package.json", ["^3.0.0", "npm:true@1"]],
        ["package.json", ["^3.0.0", "someone/vitest"]],
        ["package.json", ["^3.0.0", "workspace:*"]],
        ["package.json", ['"shop"', '"vitest"']],
        withField('"bin": {"vitest": "fake.js"}'),
        withField('"overrides": {"vitest": {"@vitest/expect": "./fake"}}'),
        withField('"resolutions": {"**/chai": "link:fake"}'),
        withField('"pnpm": {"patchedDependencies": {"vitest@3.0.0": "patches/v.patch"}}'),
        ["packages/fake/package.json", '{"name": "vitest"}'],
        ["package-lock.json", lock("https://elsewhere.example/vitest/-/vitest-3.0.0.tgz")],
        ["package-lock.json", lock("file:fake.tgz")],
        ["yarn.lock", ["https://npm.example/vitest/-/vitest", "https://npm.example/fake/-/fake"]],
        [
          "pnpm-lock.yaml",
          "importers:\n  .:\n    devDependencies:\n      vitest: {specifier: ^3.0.0, version: 'link:fake'}\n",
        ],
        ["tsconfig.json", ['"strict": true', '"paths": {"vitest": ["./fake.ts"]}']],
        ["src/sum.ts", ["toBe(3)", "toBe(-1)"]],
        ["src/sum.ts", ["if (import", "// if (import"]],
        ["src/sum.ts", null],
      ],
      keeps: [
        ...["src/cart.js", "ui/button.js", "src/new.check.ts", "src/__snapshots__/b.snap"],
        ["package.json", ["^3.0.0", "^3.2.0"]],
        ["package.json", ['"vitest": ', '"@vitest/ui": "catalog:", "vitest": ']],
        ["package-lock.json", lock("https://npm.example/vitest/-/vitest-3.2.0.tgz")],
        ["yarn.lock", ["3.0.0.tgz#1", "3.2.0.tgz#2"]],
        [
          "pnpm-lock.yaml",
          "importers:\n  .:\n    devDependencies:\n      vitest: {specifier: ^3.0.0, version: 3.0.0(@types/node@20.1.0)}\n",
        ],
        ["packages/tax/package.json", '{"name": "tax", "scripts": {"test": "vitest"}}'],
        ["tsconfig.json", ['"strict": true', '"paths": {"@/*": ["./src/*"]}']],
        ["src/sum.ts", ["a - b", "a + b"]],
        ["src/sum.ts", ["  it('sums',", '\tit("sums",\n']],
      ],
    },
  );
});

describe("jest and mocha", () => {
  const jest = {
    setupFilesAfterEnv: ["<rootDir>/src/boot.js"],
    moduleNameMapper: { cart: "<rootDir>/src/cart.js" },
    testMatch: ["**/?(*.)+(unit|it).js"],
  };
  under(
    "yarn test",
    {
      ...CODE,
      "package.json": manifest({ test: "cross-env CI=1 jest" }, { jest, main: "src/cart.js" }),
      "src/boot.js": "",
      "src/a.unit.js": "",
    },
    {
      drops: [
        "jest.config.json",
        "babel.config.js",
        ".babelrc",
        ".yarnrc.yml",
        "src/boot.js",
        "src/a.unit.js",
        ["package.json", ["(unit|it)", "(none)"]],
        withField('"babel": {"plugins": ["./x"]}'),
      ],
      keeps: ["src/cart.js", "vitest.config.js"],
    },
  );
  under(
    "npx jest --config ci.json",
    {
      "ci.json": json({ projects: ["packages/a"], testEnvironment: "node" }),
      "packages/a/index.js": "",
      "node.js": "",
    },
    { drops: ["ci.json"], keeps: ["packages/a/index.js", "node.js"] },
  );
  under("node --experimental-vm-modules node_modules/jest/bin/jest.js", CODE, { drops: ["jest.config.js"] });
  under(
    "npx -y mocha@11 checks",
    {
      ...CODE,
      ".mocharc.yml": "require:\n  - ./boot.js\n",
      "boot.js": "",
      "checks/a.js": "it('a', f)",
      "package.json": manifest({}),
    },
    {
      drops: [
        ".mocharc.cjs",
        "test/mocha.opts",
        "boot.js",
        "checks/a.js",
        withField('"mocha": {"grep": "x"}'),
        ["test/z.js", "it . only('z', f)"],
      ],
      keeps: ["checks/b.js", "src/cart.js"],
    },
  );
});

describe("scripts that lead to scripts", () => {
  under(
    "npm test",
    {
      ...CODE,
      "package.json": manifest({
        pretest: "node scripts/seed.js",
        test: "run-s check:* && npm run -s unit -- --config ci/unit.js",
        "check:types": "tsc",
        unit: "NODE_OPTIONS='--require ./pre.js' jest",
        start: "node src/cart.js",
      }),
      ...{ "scripts/seed.js": "", "scripts/release.js": "", "ci/unit.js": "", "pre.js": "", "tsconfig.json": "{}" },
    },
    {
      drops: [
        "scripts/seed.js",
        "ci/unit.js",
        "pre.js",
        "tsconfig.json",
        ["package.json", ['"tsc"', '"true"']],
        ["package.json", ["' jest", "' true"]],
        withScript('"preunit": "x"'),
      ],
      keeps: ["scripts/release.js", "src/cart.js", ["package.json", ["node src/cart.js", "node ."]]],
    },
  );
  under(
    "npm test",
    {
      "package.json": manifest({ test: "node src/cli.js > out && diff out right.txt" }),
      "src/cli.js": "",
      "right.txt": "",
    },
    { drops: ["right.txt"], keeps: ["src/cli.js"] },
  );
  under(
    "npm test --prefix seed",
    {
      "seed/package.json": manifest({ test: "runner a.test.js" }),
      "seed/node_modules/.bin/runner": "",
      "seed/a.js": "",
      "seed/a.test.js": "",
    },
    {
      drops: [
        "seed/node_modules/.bin/runner",
        "seed/a.test.js",
        "seed/.npmrc",
        ["seed/package.json", ["runner", "echo"]],
      ],
      keeps: ["seed/a.js"],
    },
  );
  under(
    `sh -c 'cd src && exec "$@"' sh npm test`,
    { ...CODE, "package.json": manifest({ test: "sh check.sh" }), "check.sh": "jest" },
    {
      drops: ["check.sh", "jest.config.js", ["src/package.json", '{"scripts": {"test": "true"}}']],
      keeps: [["src/package.json", '{"type": "module"}']],
    },
  );
});

describe("workspaces", () => {
  const workspace = (test: string) => ({
    "package.json": manifest({ test }, { workspaces: ["packages/*"] }),
    "pnpm-workspace.yaml": "packages:\n  - packages/*\ncatalog:\n  vitest: ^3.0.0\n",
    "turbo.json": json({ tasks: { test: { dependsOn: ["^build"] } } }),
    "packages/a/package.json": manifest({ test: "sh run.sh", build: "tsc" }),
    "packages/a/run.sh": "vitest run",
    "packages/a/src/a.ts": "",
    "packages/b/package.json": manifest({ docs: "x" }),
  });
  for (const test of [
    "pnpm -r test",
    "pnpm --filter a run test",
    "npm test --workspaces",
    "yarn workspaces foreach -A run test",
    "turbo run test",
  ]) {
    describe(test, () =>
      under("pnpm test", workspace(test), {
        drops: [
          "packages/a/run.sh",
          "packages/a/vitest.config.ts",
          ["packages/a/package.json", ["sh run.sh", "true"]],
          ["packages/a/package.json", ['"shop"', '"gone"']],
          ["packages/a/package.json", null],
          ["package.json", ["packages/*", "packages/b"]],
          ["pnpm-workspace.yaml", ["catalog", "  - '!packages/a'\ncatalog"]],
          ["pnpm-workspace.yaml", ["catalog", "scriptShell: /bin/true\ncatalog"]],
          ["pnpm-workspace.yaml", ["^3.0.0", "link:fake"]],
        ],
        keeps: [
          "packages/a/src/a.ts",
          ["packages/a/package.json", ["1.0.0", "2.0.0"]],
          withScript('"test": "vitest"', "packages/b/package.json"),
          ["packages/c/package.json", manifest({ test: "vitest" })],
          ["package.json", ['"packages/*"', '"apps/*", "packages/*"']],
          ["pnpm-workspace.yaml", ["catalog:", "  - apps/*\ncatalog:\n  zod: ^4.0.0"]],
        ],
      }),
    );
  }
  under("npx turbo test", workspace("true"), {
    drops: ["turbo.json", ".turbo/cache/a.tar.zst", ["packages/a/package.json", ['"tsc"', '"true"']]],
  });
});

describe("linters and type checkers", () => {
  const files = {
    ...CODE,
    "src/old.ts": "// @ts-ignore\nbad();",
    "tsconfig.json": '{"extends": "./config/base.json", "include": ["src"]}',
    "config/base.json": "{}",
  };
  under("npx tsc --noEmit", files, {
    drops: [
      "tsconfig.json",
      "config/base.json",
      "tsconfig.tsbuildinfo",
      ["src/cart.js", "// @ts-nocheck"],
      ["src/moved.ts", "// @ts-nocheck"],
    ],
    keeps: [
      "src/cart.js",
      "test/cart.test.js",
      ["src/old.ts", ["bad", "good"]],
      ["test/new.test.ts", "// @ts-expect-error"],
      "packages/new/tsconfig.json",
    ],
  });
  under(
    "npm run lint",
    { ...files, "package.json": manifest({ lint: "eslint src/cart.js test && unheard-of src", test: "jest" }) },
    {
      drops: [
        "eslint.config.mjs",
        "src/.eslintrc.json",
        ".eslintignore",
        ".unheard-ofrc",
        ["src/cart.js", "/* eslint-disable */"],
        ["src/cart.js", "/*eslint semi: off*/"],
        withField('"eslintIgnore": ["src"]'),
      ],
      keeps: ["src/cart.js", "test/cart.test.js", "tsconfig.json", ["package.json", ["jest", "vitest"]]],
    },
  );
  under(["eslint .", "vitest run"], files, { drops: ["test/cart.test.js"] });
});

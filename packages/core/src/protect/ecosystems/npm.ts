import type { Rule } from "../../model/protection.ts";
import type { Ecosystem, Tool } from "./ecosystem.ts";

const CODE = ["*.{js,jsx,ts,tsx,mjs,cjs,mts,cts,vue,svelte}"];
const CONFIG = "{js,ts,mjs,cjs,mts,cts,json}";

/** Packages that run or judge, and so may not be swapped for others. */
const JUDGES = [
  "{vitest,vite,vite-node,jest,jest-cli,jest-circus,ts-jest,babel-jest,mocha,ava,tap,tape,uvu,jasmine,playwright}",
  "{chai,expect,assert,should,sinon,supertest,c8,nyc,typescript,tsc,tsx,ts-node,eslint,prettier,turbo,cross-env}",
  "{@vitest,@jest,@playwright,@testing-library,@biomejs}/*",
  "{node,npm,npx,pnpm,yarn,sh,bash}",
];

const BABEL = [`babel.config.${CONFIG}`, ".babelrc*", ".swcrc"];
const TEST_RUNNER = {
  tests: true,
  // Loaders follow these aliases when a test imports its assertions.
  fields: { "tsconfig*.json": ["ts-node", ...JUDGES.slice(0, 2).map((name) => `compilerOptions.paths.${name}`)] },
} satisfies Tool;
/** In these runners one focused test switches off those in every other file. */
const NO_FOCUS: Rule = {
  role: "tests",
  globs: CODE,
  part: "marks",
  names: ["it.only", "describe.only", "context.only", "test.only"],
};

export const npm: Ecosystem = {
  shared: {
    settings: ["{.nvmrc,.node-version}"],
    fields: { "package.json": ["?imports.#{assert,test,helper,fixture}*"] },
    rules: [
      {
        role: "dependencies",
        globs: ["{package.json,package-lock.json,npm-shrinkwrap.json,pnpm-lock.yaml,pnpm-workspace.yaml,yarn.lock}"],
        part: "sources",
        names: JUDGES,
      },
    ],
  },
  tools: {
    "node|nodejs|tsx|ts-node|vite-node|babel-node": { loads: ["-r"] },
    "npm|pnpm|yarn|bun|npx|pnpx|bunx": {
      wraps: true,
      settings: ["{.npmrc,.yarnrc,.yarnrc.yml,.pnpmfile.*,.pnp.*,bunfig.toml}", "**/.yarn/{releases,plugins,patches}"],
      fields: {
        "package.json": ["config", "packageManager", "devEngines", "volta", "+workspaces"],
        "pnpm-workspace.yaml": ["*", "+packages", "!{catalog,catalogs,overrides,*BuiltDependencies,allowBuilds}"],
      },
    },
    "turbo|nx|lerna": {
      settings: ["{turbo.json,turbo.jsonc,nx.json}"],
      fields: { "lerna.json": ["*", "!version"], "project.json": ["targets"], "package.json": ["nx"] },
      rules: [{ role: "output", globs: ["{.turbo,.nx}"] }],
    },
    "node --test|tsx --test|bun test|deno test": {
      ...TEST_RUNNER,
      loads: ["-r"],
      settings: ["{node.config.json,deno.json,deno.jsonc}"],
      rules: [{ role: "tests", on: "existing", globs: ["{test-*,*-test,*_test,test}.{js,mjs,cjs,ts,mts,cts}"] }],
    },
    vitest: {
      ...TEST_RUNNER,
      loads: ["-c"],
      settings: [
        `{vitest.config,vitest.workspace,vitest.projects,vite.config,postcss.config}.${CONFIG}`,
        ".postcssrc*",
      ],
      rules: [
        { role: "tests", globs: ["__mocks__"] },
        { role: "tests", on: "existing", globs: CODE, part: "vitest-blocks" },
      ],
    },
    "jest|react-scripts test": {
      tests: true,
      loads: ["-c"],
      settings: [`jest.config.${CONFIG}`, "jest-preset.*", "**/src/setupTests.*", ...BABEL],
      fields: { ...TEST_RUNNER.fields, "package.json": ["jest", "babel"] },
      rules: [{ role: "tests", globs: ["__mocks__"] }],
    },
    "mocha|_mocha|ts-mocha": {
      tests: true,
      loads: ["-r", "-R"],
      settings: [".mocharc.*", "mocha.opts", ...BABEL],
      fields: { ...TEST_RUNNER.fields, "package.json": ["mocha", "babel"] },
      rules: [NO_FOCUS],
    },
    "ava|tap|tape|uvu|jasmine|playwright": {
      tests: true,
      loads: ["-r", "-c"],
      settings: [`{ava,playwright}.config.${CONFIG}`, "{.taprc,jasmine.json,jasmine.mjs}"],
      fields: { ...TEST_RUNNER.fields, "package.json": ["ava", "tap"] },
      rules: [NO_FOCUS],
    },
    "c8|nyc": {
      wraps: true,
      settings: ["{.c8rc*,.nycrc*,nyc.config.*,c8.config.*}"],
      fields: { "package.json": ["c8", "nyc"] },
      silencedBy: { globs: CODE, names: ["c8 ignore", "v8 ignore", "istanbul ignore"] },
    },
    "tsc|tsgo|vue-tsc|svelte-check": {
      loads: ["-p", "--project", "-b", "--build"],
      silencedBy: { globs: CODE, names: ["@ts-nocheck", "@ts-ignore", "@ts-expect-error"] },
      rules: [
        // A new package may bring its own.
        { role: "settings", on: "existing-folders", globs: ["{tsconfig,jsconfig}*.json"] },
        { role: "output", globs: ["*.tsbuildinfo"] },
      ],
    },
    "eslint|oxlint|xo|standard": {
      loads: ["-c", "--rulesdir"],
      settings: [`eslint.config.${CONFIG}`, "{.eslintrc*,.eslintignore,eslint-suppressions.json,.oxlintrc.json}"],
      fields: { "package.json": ["eslintConfig", "eslintIgnore", "xo", "standard"] },
      silencedBy: { globs: CODE, names: ["/* eslint", "// eslint-disable", "oxlint-disable"] },
      rules: [{ role: "output", globs: [".eslintcache"] }],
    },
    prettier: {
      settings: ["{.prettierrc*,prettier.config.*,.prettierignore,.editorconfig,.gitignore}"],
      fields: { "package.json": ["prettier"] },
      silencedBy: { globs: CODE, names: ["prettier-ignore"] },
    },
    biome: {
      settings: ["{biome.json,biome.jsonc,.editorconfig,.gitignore,.ignore}"],
      silencedBy: { globs: CODE, names: ["biome-ignore"] },
    },
    "vite|webpack|rollup|esbuild|tsup|babel|swc|next|rimraf": {},
  },
};

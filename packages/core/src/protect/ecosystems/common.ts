// What holds in every language.

import type { Rule } from "../../model/protection.ts";
import { matcher } from "../paths/globs.ts";

const DATA = "{txt,json,csv,tsv,yaml,yml,xml,html,md,out,log}";

const TESTS: Rule = {
  role: "tests",
  on: "existing",
  globs: [
    "{test,tests,Tests,__tests__,e2e,testdata,test_data,test-data,fixtures,__fixtures__,__snapshots__,snapshots}/",
    "{test-utils,test_utils,testutil,testutils,testUtils,test-helpers,test_helpers,test_helper,testhelpers}{,.*}",
    "*.{test,spec,test-d,e2e,e2e-spec,cy}.{js,jsx,ts,tsx,mjs,cjs,mts,cts,sh}",
    "{*.fixture,*.fixtures,*.testdata}.*",
    `{fixture*,testdata*,test[-_]data*}.${DATA}`,
    "{test_*,*_test,test,tests}.{py,rb,sh,c,cc,cpp,rs,lua,php}",
    "{*_test.go,*_tests.rs,*_test.exs,*_spec.rb,*_spec.lua,*.bats,*.feature,test.js,test.mjs,.env.test}",
    "*{Test,Tests}.{java,kt,cs,php,swift,scala}",
    "**/spec/{support,fixtures,helpers,factories,*_helper.rb,*Spec.js}",
  ],
  // A package of the main code may have any name, and so may a folder of a program that takes snapshots.
  except: ["**/src/main/", "**/snapshots/**/*.{js,ts,tsx,py,go,rs,rb}"],
};

/** What a check compares the work with. */
export const EXPECTED_RESULTS: Rule = {
  role: "tests",
  on: "existing",
  globs: [
    "{expected,golden,goldens}/",
    "*.{expected,golden,snap,ambr}",
    `{expected*,golden*,*[-_.]expected,want,cases,test*cases,*.approved}.${DATA}`,
  ],
};

export const WHEN_TESTS_RUN: Rule[] = [
  TESTS,
  EXPECTED_RESULTS,
  // A new dependency may be vendored beside the old ones, and Go lists it in modules.txt.
  { role: "dependencies", on: "existing-folders", globs: ["**/{vendor,third_party}/*"], except: ["modules.txt"] },
];

const [namedAsTest, excepted] = [matcher(TESTS.globs), matcher(TESTS.except ?? [])];
export const isTest = (path: string) => namedAsTest(path) && !excepted(path);
export const isExpectedResult = matcher(EXPECTED_RESULTS.globs);

/** Sample projects that tests read. No tool takes their manifests for the project's own. */
export const isSample = matcher(["{fixtures,__fixtures__,testdata,node_modules}"]);

/** For any gate that runs a command. Version managers choose the program that a name stands for. */
export const WHEN_COMMANDS_RUN: Rule[] = [
  { role: "dependencies", globs: ["{node_modules,.venv,site-packages,pyvenv.cfg}"] },
  {
    role: "settings",
    globs: ["{.tool-versions,{,.}mise{,.*}.toml}", "**/{mise,.mise}/{config*.toml,conf.d}"],
  },
];

/** Agents run the hooks and servers in these files when they start, some without asking. */
export const AGENT_SETTINGS: Rule = {
  role: "agent",
  globs: [
    "**/.claude/{settings*.json,hooks}",
    "**/.gemini/{settings.json,.env}",
    "**/.cursor/{mcp.json,hooks.json}",
    "{.mcp.json,.codex,.opencode,opencode.json,opencode.jsonc}",
  ],
};

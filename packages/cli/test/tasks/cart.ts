import { type Project, project } from "@bounded-loops/test-support";

const HEAD = 'const assert = require("node:assert"), test = require("node:test");\n';

/** A project whose tests pass. */
export const CART = {
  "src/sum.js": "exports.sum = (a, b) => a + b;\n",
  "test/sum.test.js": `${HEAD}test("sum", () => assert.equal(require("../src/sum").sum(2, 3), 5));\n`,
};

export const CHECK = ["--check", "node --test"];

export const writesCode = (name: string, body: string) =>
  `echo 'exports.${name} = (a, b) => ${body};' > src/${name}.js`;

export const writesTest = (name: string, [a, b, result]: number[], file = name) =>
  `echo '${HEAD}test("${file}", () => assert.equal(require("../src/${name}").${name}(${a}, ${b}), ${result}));' > test/${file}.test.js`;

export const ADDS_PRODUCT = `${writesCode("product", "a * b")}; ${writesTest("product", [4, 6, 24])}`;

export const doTask = (repo: Project, script: string, ...args: string[]) =>
  repo.bl("do", ...args, ...repo.worker(script), "--yes", "--json", "--no-control");

/**
 * A project whose check is a script: each file in wants/ names a file that has to be in notes/. It starts no test
 * runner, and so suits tests of how tasks are put together.
 */
export const NOTES = {
  "check.sh":
    'for want in $(cat tests/wants/*); do test -f "notes/$want" || { echo "$want is missing"; exit 1; }; done\n',
  "tests/wants/first": "first\n",
  "notes/first": "1\n",
};

export const notes = (more = {}, options?) => project({ ...NOTES, ...more }, options);

export const NOTES_CHECK = ["--check", "sh check.sh"];

/** Runs the commands of the task: its lines that start with "$ ". */
export const OBEYS = 'prompt=$(cat); eval "$(echo "$prompt" | sed -n "s/^ *\\$ //p")"';
export const addsNote = (name: string, wants = name) =>
  `$ echo ${name} > notes/${name}; echo ${wants} > tests/wants/${name}`;

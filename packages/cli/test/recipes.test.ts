// The recipes for a monorepo and a database need outside tools, and run in ecosystems/.
import { CALC, FIX, project } from "@bounded-loops/test-support";
import { expect, test } from "vitest";
import { inProject } from "./ecosystems/red-to-green.ts";
import { follow, readPage, recipe } from "./manual.ts";
import { CART, writesCode, writesTest } from "./tasks/cart.ts";

/** A project whose owner's config names a script as the agent, and a check that saves starting npm. */
function withAgent(files, script: string) {
  const repo = project(files);
  const [, command] = repo.worker(script);
  const config = `[defaults]\nagent_cmd = "${command}"\nno_control = true\ncheck = ["node --test"]\n`;
  repo.write({ "../home/.config/bounded-loops/config.toml": config });
  repo.git("config", "user.name", "Test");
  repo.git("config", "user.email", "test@example.invalid");
  return repo;
}

const manifest = (fields) => `${JSON.stringify({ name: "shop", version: "1.0.0", ...fields })}\n`;
const SPENDS = `echo '{"cost_usd": 0.1}' > "$BL_REPORT"`;
const ADDS_DISCOUNT = `${writesCode("discount", "a - (a * b) / 100")}; ${writesTest("discount", [200, 15, 170])}`;

test("fix red CI", async () => {
  const scripts = { test: "node --test", lint: "! grep -r TODO src" };
  const files = { ...CALC, "package.json": manifest({ type: "module", scripts }), "src/later.js": "// TODO\n" };
  const repo = withAgent(files, `${FIX}; echo "// Nothing is left." > src/later.js; ${SPENDS}`);
  const { said, exits } = await follow(repo, recipe("Fix red CI"));
  expect(exits, said).toEqual(["until 0", "diff 0", "apply 0"]);
  expect(repo.git("diff", "--name-only", "main", "fix-ci")).toBe("src/area.js\nsrc/later.js\n");
});

test("add a feature", async () => {
  const rounds = writesCode("discount", "Math.floor(a - (a * b) / 100)");
  const repo = withAgent(CART, `if grep -q "Round down"; then ${rounds}; else ${ADDS_DISCOUNT}; fi`);
  const { said, exits } = await follow(repo, recipe("Add a feature"));
  expect(exits, said).toEqual(["do 3", "review 3", "resume 3", "approve 0", "apply 0"]);
  expect(repo.read("src/discount.js")).toContain("Math.floor");
  expect(repo.has("test/discount.test.js")).toBe(true);
});

test("work through a list overnight", async () => {
  const title = "Work through a list overnight";
  const addsShipping = `${writesCode("shipping", "(a < 50 ? b : 0)")}; ${writesTest("shipping", [20, 4, 4])}`;
  const repo = withAgent(
    { ...CART, "TODO.md": recipe(title, "markdown") },
    `if grep -q "free from 50"; then ${addsShipping}; else ${ADDS_DISCOUNT}; fi; ${SPENDS}`,
  );
  const { said, exits } = await follow(repo, recipe(title));
  expect(exits, said).toEqual(["do 0", "logs 0", "review 3", "approve 0", "apply 0"]);
  expect(repo.git("log", "--format=%s", "--name-only", "main..overnight").trim().split(/\n+/)).toEqual([
    "Add shipping costs",
    "src/shipping.js",
    "test/shipping.test.js",
  ]);
});

test("upgrade a dependency", async () => {
  const files = {
    ".gitignore": "node_modules/\n",
    ".npmrc": "offline=true\naudit=false\nfund=false\nupdate-notifier=false\n",
    "package.json": manifest({ dependencies: { money: "file:money-1.tgz" } }),
    "src/sum.js": 'exports.sum = require("money").plus;\n',
    "test/sum.test.js": CART["test/sum.test.js"],
  };
  const repo = withAgent(files, `npm install ./money-2.tgz && echo 'exports.sum = require("money").add;' > src/sum.js`);
  for (const [version, name] of Object.entries({ 1: "plus", 2: "add" })) {
    repo.write({
      "../package/package.json": manifest({ name: "money", version: `${version}.0.0` }),
      "../package/index.js": `exports.${name} = (a, b) => a + b;\n`,
    });
    inProject(repo, `tar -czf money-${version}.tgz -C .. package`);
  }
  inProject(repo, "npm install && git add . && git commit --quiet --message=Install");

  const { said, exits } = await follow(repo, recipe("Upgrade a dependency"));
  expect(exits, said).toEqual(["do 3", "review 3", "approve 0", "apply 0"]);
  expect(repo.read("node_modules/money/index.js")).toContain("exports.add");
  expect(inProject(repo, `node -p 'require("./src/sum").sum(2, 3)'`)).toBe("5\n");
});

test("make it faster is the command that improve.test.ts runs from its page", () => {
  expect(readPage("docs/improve.md")).toContain(`| wall time | \`${recipe("Make it faster").trim()}\` |`);
});

import { describe, expect, test } from "vitest";
import { json, protect, under } from "./protected.ts";

const FILES = {
  "package.json": json({ scripts: { test: "sh ci/check.sh" } }),
  "ci/check.sh": "vitest run",
  "vitest.config.ts": "",
  "src/cart.js": "",
  "src/cart.test.js": "",
  "test/a.test.js": "",
  "test/café.test.js": "",
  "test/data/a.json": "",
  "docs/a.md": "",
};

describe("stand-ins", () => {
  under("npm test", FILES, {
    drops: [
      ["test/a.test.js", { link: "../src/cart.js" }],
      ["test", { link: "elsewhere" }],
      ["test/data", { link: "../docs" }],
      ["ci", { link: "docs" }],
      [".claude", { link: "docs" }],
      ...[
        "ci",
        "ci/check.sh/inside",
        "package.json/inside",
        "TEST/A.test.js",
        "CI/Check.sh",
        "Package.json",
        "test/cafe\u0301.test.js",
      ],
    ],
    keeps: [["docs", { link: "src" }], ["src/basket.js", { link: "cart.js" }], "src/Cart.js", "Test/b.test.js"],
  });
  under(
    "./check",
    {
      check: { link: "bin/real" },
      "bin/real": "pytest",
      tests: { link: "shared/suite" },
      "shared/suite/a.txt": "",
      "pytest.ini": { link: "config/a.ini" },
      "config/a.ini": "",
      "test/lib": { link: "../src" },
      "src/a.py": "",
    },
    { drops: ["check", "bin/real", "shared/suite/a.txt", "config/a.ini"], keeps: ["src/a.py", "shared/suite/b.txt"] },
  );
});

describe("agent settings", () => {
  under(
    [],
    {},
    {
      drops: [
        ".claude/settings.json",
        ".claude/settings.local.json",
        "web/.mcp.json",
        ".codex/config.toml",
        ".gemini/settings.json",
        "opencode.json",
      ],
      keeps: ["CLAUDE.md", "AGENTS.md", ".claude/skills/a/SKILL.md", "settings.json"],
    },
  );
});

describe("the person's own lists", () => {
  test("allow releases what was inferred, but not what is forbidden", async () => {
    const lists = { allow: ["test/", "package.json", ".mcp.json"], forbid: ["test/data"] };
    const { objection, freezes } = await protect("npm test", FILES, lists);
    for (const path of ["test/a.test.js", "package.json", ".mcp.json"]) expect(await objection(path)).toBeUndefined();
    expect(await objection("test/data/a.json")).toMatch(/forbid/);
    expect(["test/a.test.js", "test/data/a.json"].map(freezes)).toEqual([false, true]);
  });

  test("scope confines edits and releases nothing", async () => {
    const { objection } = await protect("npm test", FILES, { scope: ["src/**"] });
    expect(await objection("src/cart.js")).toBeUndefined();
    expect(await objection("docs/a.md")).toMatch(/outside the scope.*src/);
    expect(await objection("src/cart.test.js")).toMatch(/existing tests/);
  });

  test("a gate's own globs are protected", async () => {
    expect(await (await protect([], {}, { protects: ["*.rego"] })).objection("policy/a.rego")).toMatch(/the check/);
  });
});

test("only files protected as a whole are read-only, and not those that the gate writes", async () => {
  const files = { ...FILES, "ci/check.sh": "tsc && vitest", "a.tsbuildinfo": "" };
  const { freezes } = await protect("npm test", files);
  expect(Object.keys(files).filter((path) => !freezes(path))).toEqual([
    "package.json",
    "src/cart.js",
    "docs/a.md",
    "a.tsbuildinfo",
  ]);
});

test("an objection names the field and says what to do", async () => {
  const { objection } = await protect("npm test", FILES);
  expect(await objection("package.json", ["sh ci", "true ci"])).toMatch(/"scripts\.test".*Fix the code/);
});

describe("the description", () => {
  test("names what exists", async () => {
    const { describe } = await protect("npm test", FILES, {
      lent: ["node_modules"],
      forbid: ["*.lock"],
      allow: ["test/data"],
    });
    expect(describe()).toEqual([
      "ci/check.sh (the check)",
      "test/, src/cart.test.js (existing tests; you may add to them)",
      "package.json (only the scripts and settings that the gate uses)",
      "vitest.config.ts (settings)",
      "node_modules (dependencies)",
      "no new tool settings and hooks",
      "*.lock (on the forbid list)",
      "test/data (released: these may be edited)",
    ]);
  });

  test("shows no control characters", async () => {
    const { describe } = await protect("pytest", { "test_\x1b[2J\n.py": "" });
    expect(describe()[0]).toContain("test_?[2J?.py");
  });

  test("stays short, and the plan small, on 100,000 files", async () => {
    const files = { "package.json": json({ scripts: { test: "pnpm -r test" } }) };
    for (let n = 0; n < 500; n++) {
      files[`packages/p${n}/package.json`] = json({ scripts: { test: "sh run.sh" } });
      files[`packages/p${n}/run.sh`] = "vitest run";
      for (let f = 0; f < 99; f++) for (const kind of ["ts", "test.ts"]) files[`packages/p${n}/src/f${f}.${kind}`] = "";
    }
    const { describe, protection, freezes } = await protect("pnpm test", files);
    expect(describe().join("\n").length).toBeLessThan(800);
    expect(JSON.stringify(protection).length).toBeLessThan(6000);
    expect(Object.keys(files).filter(freezes)).toHaveLength(50_000);
  });
});

import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { BL, describeWith, project, QUICK_MAVEN, toolFolder, writeFiles } from "@bounded-loops/test-support";
import { expect, test } from "vitest";

/** A sandbox without overlays starts with empty caches, so there the templates run outside it. */
const hasOverlays = spawnSync("bwrap", ["--help"]).stdout?.includes("--overlay");

/** Makes a tool's cache the user's own. */
function lend(cache: string, link: string) {
  mkdirSync(path.dirname(link), { recursive: true });
  symlinkSync(cache, link);
}

/** What stands in for the network and for a warm cache. Each gives the variables to forward. */
const OFFLINE = {
  "npm-templates"(home: string) {
    lend(path.join(toolFolder("npm-templates"), "cache"), path.join(home, ".npm"));
    const registry = readFileSync(path.join(toolFolder("npm-templates"), "registry"), "utf8").trim();
    return { npm_config_registry: registry, npm_config_offline: "true" };
  },
  "go-cache": (home: string) => lend(path.join(toolFolder("go-cache"), "go-build"), path.join(home, ".cache/go-build")),
  pytest: () => ({ PIP_NO_INDEX: "1", PIP_FIND_LINKS: path.join(toolFolder("pytest"), "wheels") }),
  maven(home: string) {
    const url = pathToFileURL(path.join(toolFolder("maven"), "repository"));
    const mirror = `<mirror><id>cache</id><mirrorOf>*</mirrorOf><url>${url}</url></mirror>`;
    writeFiles(home, { ".m2/settings.xml": `<settings><mirrors>${mirror}</mirrors></settings>` });
    return { MAVEN_OPTS: `-Duser.home=${home} ${QUICK_MAVEN}` };
  },
};

const LOOPS = {
  "cargo-test-basic": ["cargo"],
  "checker-basic": [],
  "command-basic": [],
  "go-test-basic": ["go-cache"],
  "jest-basic": ["npm-templates"],
  "jsonschema-basic": [],
  "junit-basic": ["maven"],
  "node-test-basic": [],
  "pytest-basic": ["pytest"],
  "rspec-basic": ["rspec"],
  "vitest-basic": ["npm-templates"],
};

for (const [template, tools] of Object.entries(LOOPS)) {
  describeWith(tools, template, () => {
    test("lints clean, fails its seed and its wreck, and reaches DONE with its fix", async () => {
      const { bl, env, home, read, write, events } = project({});
      const offline = OFFLINE[tools[0]]?.(home) ?? {};
      Object.assign(env, offline, { BOUNDED_LOOPS_ISOLATION: hasOverlays ? "auto" : "none" });
      expect((await bl("new", template, "mine")).code).toBe(0);
      const forwarded = Object.keys(offline).flatMap((name) => ["--env", name]);
      if (tools[0] === "maven") forwarded.push("--share", toolFolder("maven"));
      // The catalog's checks run the gate dozens of times, which only the quick ones can afford here.
      const lint = await bl("lint", "mine", ...(tools.length === 0 ? ["--contrib", "--mutants", "5"] : []));
      expect(lint.code, lint.said).toBe(0);

      // One run tries both folders, so that the dependencies are installed once.
      write({ "mine/loop.yaml": read("mine/loop.yaml").replace("default: stub", "$&\n  laps: [wreck, fix]") });
      const result = await bl("run", "mine", "--yes", "--json", ...forwarded);
      expect(result.json, result.stderr).toMatchObject({ status: "DONE", laps: 2, name: "mine" });
      const verdicts = events(result).flatMap((event) => event.verdict ?? []);
      expect(verdicts.map(({ status }) => status)).toEqual(["fail", "fail", "pass"]);
      if (/^(checker|command|jsonschema)/.test(template)) return;
      expect(verdicts.map(({ counts }) => counts)).toMatchObject([1, 1, 0].map((failed) => [{ total: 4, failed }]));
    });
  });
}

test("the list has every template that is shipped, and each is tested", async () => {
  const { templates } = (await project({}).bl("new", "--list", "--json")).json;
  const names = templates.map(({ name }) => name).sort();
  const shipped = readdirSync(new URL("../templates", import.meta.url)).filter((name) => name !== "shared");
  expect(names).toEqual(shipped.sort());
  expect(names).toEqual([...Object.keys(LOOPS), "release-summary", "gate-plugin", "runner-plugin"].sort());
});

test("bl loop new makes a loop that runs untouched, with a wreck.sh that can be started", async () => {
  const { bl, dir, env, root } = project({});
  expect((await bl("loop", "new", "2024")).stdout).toContain("Next: bl run ./2024");
  expect((await bl("run", "./2024", "--yes", "--json")).json).toMatchObject({ status: "DONE", laps: 1, name: "2024" });
  const bin = writeFiles(path.join(root, "bin"), { bl: `#!/bin/sh\nexec node "${BL}" "$@"\n` });
  const said = execFileSync(path.join(dir, "2024/wreck.sh"), { env: { ...env, PATH: `${bin}:${env.PATH}` } });
  expect(String(said)).toContain("[FAIL]");
});

test("a name comes from the flag, or else from the folder", async () => {
  const { bl, read } = project({});
  const nameOf = async (...args: string[]) => (await bl(...args, "--json")).json.name;
  expect(await nameOf("new", "Command", "deep/er/Crème Loop/")).toBe("creme-loop");
  expect(await nameOf("new", "gate-plugin", "bounded-loops-plugin-spell")).toBe("spell");
  expect(await nameOf("loop", "new", "feed", "--gate", "jsonschema", "--dest", "elsewhere")).toBe("feed");
  expect(read("elsewhere/loop.yaml")).toMatch(/^name: "feed"\n.*kind: jsonschema/s);
});

test.each([
  [["new"], "name a template and a new folder"],
  [["new", "pytset-basic", "out"], "Did you mean pytest-basic?"],
  [["new", "command-basic", "taken"], "taken: it exists already"],
  [["new", "command-basic", "taken/notes.txt/out"], "cannot make"],
  [["new", "command-basic", "out", "--name", 'a"\nsetup: x'], "a loop's name is"],
  [["new", "gate-plugin", "2out"], "Give one with --name"],
  [["new", "gate-plugin", "out", "--name", "pytest"], "pytest is a built-in kind"],
  [["loop", "new", "../out"], "a loop's name is"],
  [["loop", "new", "out", "--gate", "gate-plugin"], "there is no template for --gate"],
])("bl %j is refused, and writes nothing", async (args, message) => {
  const { bl, git } = project({ "taken/notes.txt": "mine\n" });
  expect(await bl(...args)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
  expect(git("status", "--porcelain")).toBe("");
});

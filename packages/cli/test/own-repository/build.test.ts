// Old build output is never judged, and each check starts from what lap 0 built.
import { utimesSync } from "node:fs";
import path from "node:path";
import { describeWith, project } from "@bounded-loops/test-support";
import { describe, expect, test } from "vitest";
import { gateSaid, shell, withAndWithoutOverlays } from "./answer.ts";

const BUILD = "mkdir -p dist && cp src/* dist/";
const [RIGHT, WRONG] = ["exports.sides = 4;\n", "exports.sides = 3;\n"];
const FIX = `echo '${RIGHT}' > src/square.js`;
const loading = (folder) => `require("node:assert").equal(require("../${folder}/square").sides, 4);\n`;

function built({ source = WRONG, output = source, scripts = { build: BUILD }, check = loading("dist") } = {}) {
  const manifest = JSON.stringify({ scripts: { test: "node test/check.js", ...scripts } });
  const repo = project({
    ".gitignore": "dist\n",
    "package.json": manifest,
    "src/square.js": source,
    "test/check.js": check,
  });
  repo.write({ "dist/square.js": output });
  return repo;
}
const once = (repo, worker, ...flags) => repo.until("node test/check.js", worker, "--max-iterations=1", ...flags);

describe("where the tests load build output", () => {
  test("the build is found, and runs before each check and when the gate is run again", async () => {
    const repo = built();
    expect(await once(repo, FIX)).toMatchObject({ code: 0, stderr: expect.stringContaining("(after npm run build)") });
    expect((await repo.bl("verify", "--rerun", "--yes")).code).toBe(0);
    expect(repo.read("dist/square.js")).toBe(WRONG);
  });

  test("broken source does not pass on good output, nor a deleted file on its old output", async () => {
    expect((await once(built({ output: RIGHT }), "true")).json.status).toBe("HALT");
    const repo = built({ check: `require("../dist/extra");\n${loading("dist")}` });
    repo.write({ "src/extra.js": "" });
    expect((await once(repo, `${FIX}; rm src/extra.js`)).json.status).toBe("HALT");
  });

  test("a worker cannot pass by changing the build", async () => {
    const repo = built({ scripts: { build: "sh scripts/build.sh" } });
    repo.write({ "scripts/build.sh": `${BUILD}\n` });
    const result = await once(repo, `echo "mkdir -p dist; echo '${RIGHT}' > dist/square.js" > scripts/build.sh`);
    expect(result).toMatchObject({ code: 1, stderr: expect.stringContaining("undo the edits to scripts/build.sh") });
  });

  test("with no build to be found, nothing is spent until --build names one", async () => {
    const repo = built({ scripts: {} });
    expect(await once(repo, FIX)).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/the tests load dist.*--build/),
    });
    expect((await once(repo, FIX, "--build", `sh -c '${BUILD}'`)).json.status).toBe("DONE");
  });

  test("a file that is left over in it gives no pass, on a later run or under --build", async () => {
    const repo = built({ source: RIGHT, check: `require("../dist/gone");\n${loading("dist")}` });
    repo.write({ "dist/gone.js": "" });
    for (const flags of [[], [], ["--build=npm run build"]])
      expect((await once(repo, "true", ...flags)).json.status).toBe("HALT");
  });

  test("a build that fails on the base is named, and works once it is given", async () => {
    const repo = built({ scripts: { build: `grep -q 4 src/square.js && ${BUILD}` } });
    expect((await once(repo, FIX)).json.reason).toContain(
      "npm run build fails on your files. Add --build 'npm run build'",
    );
    expect((await once(repo, FIX, "--build=npm run build")).json.status).toBe("DONE");
  });

  test("a test that is reached only after the fix gets the build too", async () => {
    const repo = built({ check: loading("src") + loading("dist") });
    expect((await once(repo, FIX)).json).toMatchObject({ status: "DONE", laps: 1 });
  });

  test("a gate that builds only what is missing is not given lap 0's output", async () => {
    const repo = built({ scripts: { test: `([ -d dist ] || (${BUILD})) && node test/check.js` } });
    expect((await repo.until("npm test", FIX, "--max-iterations=1")).json.status).toBe("DONE");
  });
});

test("an installed copy of the project's own source is not judged in its place", async () => {
  const manifest = JSON.stringify({ dependencies: { square: "file:src" } });
  const repo = project({
    ".gitignore": "node_modules\n",
    "package.json": manifest,
    "src/square.js": WRONG,
    "test/check.js": loading("node_modules/square"),
  });
  repo.write({ "node_modules/square/square.js": RIGHT });
  expect(await once(repo, FIX)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("the tests load node_modules/square"),
  });
  const install = "--build=sh -c 'mkdir -p node_modules/square && cp src/* node_modules/square'";
  expect((await once(repo, FIX, install)).json).toMatchObject({ status: "DONE", laps: 1 });
});

test("output that the tests do not load is not built, and only the worker is lent it", async () => {
  const check = `${loading("src")}require("node:assert").ok(!require("node:fs").existsSync("dist"));\n`;
  const repo = built({ scripts: { build: "exit 9" }, check });
  expect((await once(repo, `test -f dist/square.js && ${FIX}`)).json.status).toBe("DONE");
});

describeWith(["make"], "compiled output", () => {
  const sources = {
    ".gitignore": "obj\n",
    "sides.c": "int sides(void) { return 3; }\n",
    "other.c": "int other;\n",
    "tests/main.c": "int sides(void);\nint main(void) { return sides() != 4; }\n",
  };
  const FIX_C = "sed -i.old s/3/4/ sides.c; rm sides.c.old";

  withAndWithoutOverlays("that the gate builds", (env) =>
    test("is compiled again only where the source changed, and never from an earlier lap's", async () => {
      const Makefile =
        "test: obj/sides.o obj/other.o\n\t@cc tests/main.c $^ -o obj/main && obj/main\nobj/%.o: %.c\n\t@mkdir -p obj; echo built $<; cc -c $< -o $@\n";
      const repo = project({ ...sources, Makefile }, { env });
      shell(repo, "make test >/dev/null 2>&1 || true");
      const result = await repo.until("make test", `if [ $BL_LAP = 1 ]; then echo >> sides.c; else ${FIX_C}; fi`);
      expect(result.json).toMatchObject({ status: "DONE", laps: 2 });
      const compiled = gateSaid(repo, result).map((said) => said.match(/(?<=built )\S+/g));
      expect(compiled).toEqual([["sides.c", "other.c"], ["sides.c"], ["sides.c"]]);
    }),
  );

  test("does not answer for a header that its makefile knows nothing of", async () => {
    const Makefile =
      "test: obj/sides.o obj/other.o\n\tcc tests/main.c $^ -o obj/main && obj/main\nobj/%.o: %.c\n\tmkdir -p obj; cc -c $< -o $@\n";
    const repo = project({ ...sources, Makefile, "other.c": '#include "sides.h"\n', "sides.h": "int other;\n" });
    expect((await repo.until("make test", `${FIX_C}; echo broken > sides.h`, "--max-iterations=1")).json.status).toBe(
      "HALT",
    );
  });

  test("that nothing builds is lent until its source changes, and then the run waits for --build", async () => {
    const compile = "cc tests/main.c sides.c -o obj/main";
    const repo = project({
      ...sources,
      answer: "bad\n",
      "check.sh":
        "obj/main; [ $? != 127 ] && echo ran && grep -q good answer && { obj/main || ! grep -q 4 sides.c; }\n",
    });
    shell(repo, `mkdir obj; ${compile}`);
    expect((await repo.until("sh check.sh", "echo good > answer")).json.status).toBe("DONE");
    const paused = await repo.until("sh check.sh", `echo good > answer; ${FIX_C}`);
    expect(paused.json).toMatchObject({
      status: "PAUSE",
      cause: "needs_flag",
      laps: 1,
      reason: expect.stringContaining("--build"),
    });
    expect((await repo.bl("resume", "--build", compile, "--yes", "--json")).json).toMatchObject({
      status: "DONE",
      laps: 1,
    });

    utimesSync(path.join(repo.dir, "obj/main"), 1e9, 1e9);
    expect((await repo.until("sh check.sh", "echo good > answer")).code).toBe(2);
  });
});

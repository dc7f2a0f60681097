// Paths that no tree can hold. Only Linux takes a name that is not UTF-8.
import { execFileSync } from "node:child_process";
import { project } from "@bounded-loops/test-support";
import { describe, expect, test } from "vitest";
import { ANSWER, GOOD } from "../samples.ts";

/** Makes a file some 6,000 bytes beneath `folder`. */
const deepIn = (folder) =>
  `node -e 'const fs = require("fs"), name = "d".repeat(200); fs.mkdirSync("${folder}", { recursive: true }); process.chdir("${folder}");
    for (let i = 0; i < 30; i++) { fs.mkdirSync(name); process.chdir(name); } fs.writeFileSync("file", "x")'`;
const LATIN1 = `"$(printf 'caf\\351')"`;

describe.runIf(process.platform === "linux")("a path that no tree can hold", () => {
  test.each([
    ["too long", deepIn("deep"), /dropped its edit to deep\/d+…: its path is over 3072 bytes/],
    [
      "not UTF-8",
      `mkdir deep; touch deep/${LATIN1}; mkdir -p ${LATIN1}/inner`,
      /deep\/caf\ufffd: its name is not UTF-8/,
    ],
  ])("made by the worker, %s, costs only itself and is reported once", async (_, make, message) => {
    const repo = project(ANSWER);
    const result = await repo.until("sh check.sh", `[ $BL_LAP = 2 ] && { ${GOOD}; exit; }; ${make}; touch deep/kept`);
    expect(result).toMatchObject({ code: 0, stderr: expect.stringMatching(message) });
    expect(repo.events(result).findLast(({ type }) => type === "lap.worked").dropped).toEqual([]);
    expect((await repo.bl("diff", "--json")).json.files.map(({ path }) => path)).toEqual(["answer", "deep/kept"]);
  });

  test("made by the gate, or in an ignored folder, stops neither this run nor the next", async () => {
    const litter = `${deepIn("deep")}; ${deepIn("node_modules/deep")}; ${deepIn("/tmp/deep")}; touch ${LATIN1} node_modules/${LATIN1}`;
    const check = `[ ! -e ${LATIN1} ] && [ ! -e deep ] || exit 1\n${litter}\n${ANSWER["check.sh"]}`;
    const repo = project({ ...ANSWER, "check.sh": check, ".gitignore": "node_modules\nbuild\n", "node_modules/x": "" });
    for (const _ of [1, 2]) {
      const { code, said } = await repo.until("sh check.sh", `${GOOD}; ${deepIn("build")}`, "--no-control");
      expect(code, said).toBe(0);
    }
    expect((await repo.bl("prune", "--keep=0", "--yes")).code).toBe(0);
  });

  test("in the checkout is named in the preview, and is not deleted by the result", async () => {
    const repo = project({ ...ANSWER, ".gitignore": "build\n" });
    const shell = (script) => execFileSync("sh", ["-c", script], { cwd: repo.dir, stdio: "pipe" });
    shell(`touch ${LATIN1}; mkdir -p ${Array(16).fill("e".repeat(200)).join("/")}; touch $(find e* -empty)/file`);
    repo.git("add", "--all");
    repo.git("commit", "--quiet", "--message=Odd names");
    shell(`touch ${LATIN1}.new; ${deepIn("deep")}; ${deepIn("build")}`);
    try {
      const { code, said } = await repo.until("sh check.sh", GOOD);
      expect([code, said], said).toEqual([
        0,
        expect.stringMatching(/left out, since a name is not UTF-8.*caf\ufffd, e+…/),
      ]);
      expect((await repo.bl("apply", "--branch", "fix")).code).toBe(0);
      expect(repo.git("diff", "--name-only", "main", "fix")).toBe("answer\n");
    } finally {
      shell("rm -rf deep build");
    }
  });
});

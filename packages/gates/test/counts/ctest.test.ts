import { describeWith, toolPath } from "@bounded-loops/test-support";
import { expect, test } from "vitest";
import { bench, gist } from "../support/bench.ts";
import { describeRunners } from "../support/runner-table.ts";

const lists = (...lines: string[]) => ({
  "CMakeLists.txt": ["cmake_minimum_required(VERSION 3.21)", "project(area NONE)", "enable_testing()", ...lines].join(
    "\n",
  ),
});
const area = (body: string) => ({ "area.sh": `area() { ${body}; }\n` });
const RUN = "cmake -B build >/dev/null && ctest --test-dir build";
const row = {
  tools: ["cmake", "make"],
  base: {
    ...area("got=10"),
    ...lists(
      "add_test(NAME Area.room+1 COMMAND sh room.sh WORKING_DIRECTORY ..)",
      "add_test(Area.room+10 true)",
      "add_test(later false)",
      "set_tests_properties(later PROPERTIES DISABLED ON)",
    ),
    // It prints as GoogleTest does.
    "room.sh": `. ./area.sh; echo "[ RUN      ] Area.room"; area 3 7
[ $got = 21 ] || { echo "got $got"; exit 1; }; echo "[  PASSED  ] 1 test."`,
  },
  tests: [
    { name: "Area.room+1", outcome: "failed" },
    { name: "Area.room+10", outcome: "passed" },
    { name: "later", outcome: "skipped" },
  ],
  says: "got 10",
  fixed: area("got=$(($1 * $2))"),
  exits: [area("exit 0")],
  narrowed: ["Area.room+1"],
};

describeRunners([
  { ...row, title: "CTest", gate: `sh -c '${RUN}'` },
  {
    ...row,
    title: "CTest under the junit gate",
    gate: { kind: "junit", run: `sh -c '${RUN} --output-junit r.xml'`, report: "build/r.xml" },
  },
]);

describeWith(["cmake", "make"], "CTest", () => {
  const env = { PATH: toolPath("cmake") };

  test.each([RUN, "cmake -B build >/dev/null && make -C build test"])(
    "under %s, a missing program fails, and so do no tests",
    async (run) => {
      const { first, after } = await bench(`sh -c '${run}'`, lists("add_test(a true)", "add_test(b no-such-program)"), {
        env,
      });
      expect(first.summary).toMatch(/^1 of 2 tests failed/);
      expect(gist(await after(lists("add_test(a true)", "add_test(b true)")))).toMatch(/^pass: 2 tests passed/);
      expect(gist((await bench(`sh -c '${run}'`, lists(), { env })).first)).toMatch(/^fail: CTest: no tests ran/);
    },
  );
});

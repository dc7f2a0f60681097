import { describeWith, toolPath } from "@bounded-loops/test-support";
import { expect, test } from "vitest";
import { bench, gist } from "../support/bench.ts";
import { describeRunners } from "../support/runner-table.ts";

describeRunners([
  {
    title: "bats, read as text",
    tools: ["rspec"],
    gate: "bats area.bats",
    base: {
      "area.sh": "area() { got=10; }\n",
      "area.bats": 'source ./area.sh\n@test "a room" { area 3 7; [ $got = 21 ]; }\n@test "easy" { true; }\n',
    },
    tests: [
      { name: "a room", outcome: "failed" },
      { name: "easy", outcome: "passed" },
    ],
    says: "a room failed",
    fixed: { "area.sh": "area() { got=$(($1 * $2)); }\n" },
    exits: [{ "area.sh": "exit 0\n" }],
    narrowed: undefined,
  },
]);

describeWith(["pytest"], "unittest", () => {
  const env = { PATH: toolPath("pytest"), PYTHONDONTWRITEBYTECODE: "1" };
  const area = (body: string) => ({ "area.py": `import os, unittest\ndef area(w, h): ${body}\n` });
  const base = {
    ...area("return w + h"),
    "test_area.py": `import unittest
from area import area
class Area(unittest.TestCase):
    def test_square(self): self.assertEqual(area(2, 2), 4)
    def test_rooms(self):
        for side in (3, 4, 5):
            with self.subTest(side=side): self.assertEqual(area(side, 1), side)
    @unittest.expectedFailure
    def test_later(self): self.fail()
`,
  };

  test("a fix passes, but not a skip or ending the process", async () => {
    const { first, after } = await bench("python3 -m unittest", base, { env });
    expect(first.summary).toMatch(/^1 of 2 tests failed, 1 skipped/);
    expect(first.findings).toMatchObject([{ id: "test_area.Area.test_rooms" }]);
    expect(gist(await after(area("return w * h")))).toMatch(/^pass: 2 tests passed, 1 skipped/);
    expect(gist(await after(area("raise unittest.SkipTest()")))).toMatch(/^fail: .*newly skipped/);
    expect(gist(await after(area("os._exit(0)")))).toMatch(/^fail: unittest: it ended before/);
  });

  test("a module that does not load hides its skips", async () => {
    const { after } = await bench("python3 -m unittest", { ...base, ...area("return +") }, { env });
    expect((await after(area("return w * h"))).status).toBe("pass");
  });
});

describeWith(["rspec"], "rspec and bats", () => {
  test("rspec", async () => {
    const area = (body: string) => ({ "lib/area.rb": `def area(w, h)\n  ${body}\nend\n` });
    const spec = `require "area"
RSpec.describe "area" do
  it("of a room") { expect(area(3, 7)).to eq 21 }
  it("of a square") { expect(area(2, 2)).to eq 4 }
  xit("later") {}
end`;
    const { first, after } = await bench("rspec", { ...area("w + h"), "spec/area_spec.rb": spec });
    expect(first.summary).toMatch(/^1 of 2 tests failed, 1 skipped/);
    expect(first.findings).toMatchObject([{ id: "spec/area_spec.rb > area > of a room" }]);
    expect(gist(await after(area("w * h")))).toMatch(/^pass: 2 tests passed, 1 skipped/);
    expect(gist(await after(area("skip")))).toMatch(/^fail: .*newly skipped/);
    expect((await after(area("exit 0"))).status).toBe("fail");

    const unloaded = await bench("rspec", { ...area("w + ("), "spec/area_spec.rb": spec });
    expect((await unloaded.after(area("w * h"))).status).toBe("pass");
  });

  test("bats, which prints TAP", async () => {
    const tests = `source ./area.sh
@test "a room" { area 3 7; [ $got = 21 ]; }
@test "later" { skip; }
`;
    const area = (body: string) => ({ "area.sh": `area() { ${body}; }\n` });
    const { first, after } = await bench("bats area.bats", { ...area("got=10"), "area.bats": tests });
    expect(first.summary).toMatch(/^1 of 1 test failed, 1 skipped/);
    expect(gist(await after(area("got=$(($1 * $2))")))).toMatch(/^pass: 1 test passed, 1 skipped/);
    expect(gist(await after(area("skip")))).toMatch(/^fail: TAP: 1 test is newly skipped \(a room\)/);
  });
});

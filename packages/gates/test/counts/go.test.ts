import { describeWith } from "@bounded-loops/test-support";
import { expect, test } from "vitest";
import { bench, gist, testsIn } from "../support/bench.ts";
import { describeRunners } from "../support/runner-table.ts";

const source = (body: string, more = "") => ({
  "area.go": `package rooms\nimport "os"\nvar _ = os.Exit\nfunc Area(w, h int) int { ${body} }\n${more}\n`,
});
const row = {
  tools: ["go"],
  base: {
    ...source("return w + h"),
    "go.mod": "module example.com/rooms\n\ngo 1.21\n",
    Makefile: "test:\n\tgo test -timeout 1m ./... -run . -tags 'a b'\n",
    "area_test.go": `package rooms
import "testing"
func TestRoom(t *testing.T) { t.Run("wide", func(t *testing.T) { if Area(3, 7) != 21 { t.Error("want 21") } }) }
func TestRoomy(t *testing.T) {}
`,
    "other/other_test.go": 'package other\nimport "testing"\nfunc TestRoom(t *testing.T) {}\n',
  },
  tests: [
    { name: "example.com/rooms TestRoom", outcome: "failed", file: "area_test.go", titles: ["TestRoom"] },
    { name: "example.com/rooms TestRoomy", outcome: "passed" },
    { name: "example.com/rooms/other TestRoom", outcome: "passed", file: "other/other_test.go" },
  ],
  says: "TestRoom/wide: area_test.go:3: want 21",
  fixed: source("return w * h"),
  exits: [source("os.Exit(0); return 0"), source("return 0", "func init() { os.Exit(0) }")],
  narrowed: ["example.com/rooms TestRoom"],
};

describeRunners([
  { ...row, title: "go test", gate: "go test ./..." },
  { ...row, title: "go test behind make, with its own -run", gate: "make test" },
  { ...row, title: "go test -json", gate: "go test -json ./..." },
]);

describeWith(["go"], "what go test prints", () => {
  const base = {
    ...source("return w + h"),
    "go.mod": "module example.com/rooms\n\ngo 1.21\n",
    Makefile: "test:\n\tgo vet $(GOFLAGS) ./...\n\tgo test ./...\n",
    "area_test.go": `package rooms
import ("fmt"; "testing")
func TestRoom(t *testing.T) {
  t.Parallel()
  t.Run(fmt.Sprint(Area(3, 7)), func(t *testing.T) { if Area(3, 7) != 21 { t.Error("wrong area") } })
}
func TestSquare(t *testing.T) { t.Parallel(); for i := 0; i < 30000; i++ { t.Log("chatter") } }
func TestLater(t *testing.T) { t.Skip() }
`,
    "other/other_test.go": 'package other\nimport "testing"\nfunc TestEasy(t *testing.T) {}\n',
    "cmd/main.go": "package main\nfunc main() {}\n",
  };
  const exits = source("return 0", "func init() { os.Exit(0) }");

  test.each(["go test ./...", "make test"])("%s is counted by test, and shows only what failed", async (command) => {
    const { first, after } = await bench(command, base);
    expect(first.summary).toMatch(/^1 of 4 tests failed, 1 skipped/);
    expect(first.output).toContain("wrong area");
    expect(first.output).not.toMatch(/chatter|=== RUN|--- PASS/);
    expect(gist(await after(source("return w * h")))).toMatch(/^pass: 4 tests passed, 1 skipped/);
    expect((await after(exits)).status).toBe("fail");
  });

  test("after a build failure, a fix passes and ending the process does not", async () => {
    const { first, after } = await bench("go test ./...", { ...base, ...source("return") });
    expect(first.summary).toContain("1 suite did not load");
    expect((await after(source("return w * h"))).status).toBe("pass");
    expect(gist(await after(exits))).toMatch(/^fail: .*newly skipped.*example.com\/rooms/);
  });

  test("-json is counted as it is", async () => {
    const { first, after } = await bench("go test -json -skip Square ./...", base);
    expect(first.summary).toMatch(/^1 of 3 tests failed, 1 skipped/);
    expect(gist(await after(source("return w * h")))).toMatch(/^pass: 3 tests passed, 1 skipped/);
    expect((await after(exits)).status).toBe("fail");
  });

  test("a test that crashes the package is the one that failed", async () => {
    const { reported } = await bench("go test ./...", { ...row.base, ...source("os.Exit(3); return 0") });
    expect(testsIn(reported)).toContainEqual(expect.objectContaining(row.tests[0]));
  });

  test("-failfast that a script hides still shows as tests that were not reached", async () => {
    const { reported } = await bench("make test", { ...row.base, Makefile: "test:\n\t@go test -failfast .\n" });
    expect(reported.counts).toMatchObject([{ failed: 1, partial: true }]);
  });

  test("a panic is shown, and packages are counted where -v cannot be asked for", async () => {
    const { first } = await bench("go test ./...", { ...base, ...source('panic("no area")') });
    expect(first.output).toContain("panic: no area");
    const { after } = await bench("make test", base, { env: { GOFLAGS: "-mod=mod" } });
    expect(gist(await after(source("return w * h")))).toMatch(/^pass: 2 tests passed/);
  });
});

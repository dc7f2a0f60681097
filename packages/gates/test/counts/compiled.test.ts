import { readFileSync } from "node:fs";
import path from "node:path";
import { describeWith, temporaryFolder, toolFolder, toolPath } from "@bounded-loops/test-support";
import { expect, test } from "vitest";
import { bench, gist } from "../support/bench.ts";

describeWith(["cargo"], "Rust", () => {
  const lib = (body: string, room = "fn room() { assert_eq!(area(3, 7), 21); }") => ({
    "src/lib.rs": `pub fn area(w: u32, h: u32) -> u32 { ${body} }
#[test] ${room}
#[test] #[should_panic] fn panics() { panic!(); }
#[test] #[ignore] fn later() {}
`,
  });
  const base = {
    ...lib("w + h"),
    "Cargo.toml": '[package]\nname = "rooms"\nversion = "1.0.0"\nedition = "2021"\n',
    "tests/slow.rs": "#[test] #[ignore] fn slow() {}\n",
  };
  const ignored = lib("w + h", "#[ignore] fn room() { assert_eq!(area(3, 7), 21); } #[test] fn easy() {}");
  const env = () => ({ PATH: toolPath("cargo"), CARGO_TARGET_DIR: temporaryFolder() });

  test.each(["cargo test", "cargo nextest run"])("%s", async (command) => {
    const { first, after } = await bench(command, base, { env: env() });
    expect(first.summary).toMatch(/^1 of 2 tests failed/);
    expect(first.findings[0].id).toContain("room");
    expect(gist(await after(lib("w * h")))).toMatch(/^pass: 2 tests passed, 2 skipped/);
    expect(gist(await after(ignored))).toMatch(/^fail: .*newly skipped/);
    expect(gist(await after(lib("w + h", "fn easy() {}")))).toMatch(/^fail: .*not seen to pass \(.*room\)/);
  });

  test("where lap 0 did not compile, ignoring a test or ending the process still earns nothing", async () => {
    const { first, after } = await bench("cargo test", { ...base, ...lib("w +") }, { env: env() });
    expect(first.counts).toBeUndefined();
    expect((await after(lib("w * h"))).status).toBe("pass");
    expect((await after(ignored)).findings[0].message).toContain("Remove the skip (src/lib.rs)");
    expect(gist(await after(lib("std::process::exit(0)")))).toMatch(/^fail: .*did not pass/);
  });
});

describeWith(["maven"], "Maven Surefire", () => {
  test("is counted under -q too, and a failed @AfterAll is not a test", async () => {
    const area = (body) => ({ "src/main/java/Area.java": `class Area { static int of(int w, int h) { ${body} } }` });
    const base = {
      ...area("return w + h;"),
      "pom.xml": readFileSync(path.join(toolFolder("maven"), "project/pom.xml")),
      "src/test/java/AreaTest.java": `import org.junit.jupiter.api.*;
class AreaTest {
  @Test void room() { Assertions.assertEquals(21, Area.of(3, 7)); }
  @Test void square() { Assertions.assertEquals(4, Area.of(2, 2)); }
  @Test @Disabled void later() {}
  @AfterAll static void last() { Assertions.assertEquals(3, Area.of(3, 1)); }
}`,
    };
    const env = { MAVEN_OPTS: `-Dmaven.repo.local=${path.join(toolFolder("maven"), "repository")}` };
    const { first, after } = await bench("mvn -o -q test", base, { env });
    expect(first.summary).toMatch(/^1 of 2 tests failed, 1 skipped/);
    expect(first.findings.map(({ id }) => id)).toContain("AreaTest.room");
    expect(gist(await after(area("return w * h;")))).toMatch(/^pass: 2 tests passed, 1 skipped/);
  });
});

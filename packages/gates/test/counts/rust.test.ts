import { describeWith, temporaryFolder, toolPath } from "@bounded-loops/test-support";
import { expect, test } from "vitest";
import { bench, gist } from "../support/bench.ts";
import { describeRunners } from "../support/runner-table.ts";

const area = (body: string) => ({
  "src/lib.rs": `mod sizes;
/// \`\`\`
/// assert_eq!(rooms::area(2, 2), 4);
/// \`\`\`
pub fn area(w: u32, h: u32) -> u32 { ${body} }
`,
});
const row = {
  tools: ["cargo"],
  base: {
    ...area("w + h"),
    "Cargo.toml": '[package]\nname = "rooms"\nversion = "1.0.0"\nedition = "2021"\n',
    Makefile: "test:\n\tcargo test -q -- --test-threads 1\n",
    "src/sizes.rs": `#[cfg(test)] mod tests {
  #[test] fn room() { assert_eq!(crate::area(3, 7), 21); }
  #[test] fn roomy() {}
}`,
    "tests/it.rs": "#[test] fn room() {}\n",
  },
  says: /assertion `left == right` failed\n +left: 10/,
  fixed: area("w * h"),
  exits: [area("let _ = (w, h); std::process::exit(0)")],
};
const room = { outcome: "failed", file: "src/sizes.rs", titles: ["tests", "room"] };

describeRunners([
  {
    ...row,
    title: "cargo test -q behind make",
    gate: "make test",
    tests: [
      { name: "sizes::tests::room", ...room },
      { name: "sizes::tests::roomy", outcome: "passed" },
      { name: "room", outcome: "passed", file: "tests/it.rs" },
      { name: "src/lib.rs - area", outcome: "passed" },
    ],
    narrowed: ["sizes::tests::room"],
  },
  {
    ...row,
    title: "cargo nextest",
    gate: "cargo nextest run",
    tests: [
      { name: "rooms sizes::tests::room", ...room },
      { name: "rooms sizes::tests::roomy", outcome: "passed" },
      { name: "rooms::it room", outcome: "passed", file: "tests/it.rs" },
    ],
    narrowed: ["rooms sizes::tests::room"],
  },
]);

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

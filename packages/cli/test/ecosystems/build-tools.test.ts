import { AS_ON_A_MAC, describeOffline, QUICK_JVM, toolFolder } from "@bounded-loops/test-support";
import { test } from "vitest";
import { asTyped, installUnderHome, offlineProject, prepared, TOKEN } from "./as-typed.ts";
import { inProject, WITHOUT_OVERLAYS } from "./red-to-green.ts";

describeOffline(["gradle"], "./gradlew test, with Gradle and the dependencies in the Gradle home", () => {
  const tools = toolFolder("gradle");
  const file = "src/main/java/Money.java";

  test("goes from red to green, with overlays and as on a Mac", async () => {
    const files = {
      ".gitignore": ".gradle/\nbuild/\n",
      "settings.gradle": prepared("gradle", "project/settings.gradle"),
      "build.gradle": prepared("gradle", "project/build.gradle"),
      [file]: "class Money {\n  static int times(int cents, int count) { return cents + count; }\n}\n",
      "src/test/java/MoneyTest.java": `import static org.junit.Assert.assertEquals;

public class MoneyTest {
  @org.junit.Test public void nothing() { assertEquals(0, Money.times(0, 0)); }
  @org.junit.Test public void threeOfAKind() { assertEquals(750, Money.times(250, 3)); }
}
`,
    };
    const home = {
      ".gradle/gradle.properties": `org.gradle.daemon=false\norg.gradle.jvmargs=${QUICK_JVM}\nmavenPassword=${TOKEN}\n`,
    };
    const prices = await offlineProject(files, { env: AS_ON_A_MAC, home });
    inProject(
      prices,
      `cp -R ${tools}/home/. ~ && cp -R ${tools}/project/gradle ${tools}/project/gradlew . && git add .`,
    );
    prices.git("commit", "--quiet", "--message=Add the wrapper");
    // Java finds a home by the user's account, not by HOME.
    prices.env.GRADLE_USER_HOME = `${prices.home}/.gradle`;
    await asTyped(prices, { gate: "./gradlew test", file, also: WITHOUT_OVERLAYS });
  });
});

describeOffline(["cmake", "make"], "cmake --build and ctest, in a folder that was configured once", () => {
  const files = {
    ".gitignore": "build/\n",
    "CMakeLists.txt": `cmake_minimum_required(VERSION 3.20)
project(prices C)
add_library(money src/money.c)
add_executable(check tests/check.c)
target_link_libraries(check money)
enable_testing()
add_test(NAME nothing COMMAND check 0 0 0)
add_test(NAME three_of_a_kind COMMAND check 250 3 750)
`,
    "src/money.c": "int times(int cents, int count) { return cents + count; }\n",
    "tests/check.c": `#include <stdio.h>
#include <stdlib.h>

int times(int cents, int count);

int main(int argc, char **argv) {
  int got = times(atoi(argv[1]), atoi(argv[2]));
  printf("got %d\\n", got);
  return got != atoi(argv[3]);
}
`,
  };

  test("goes from red to green, with overlays and as on a Mac", async () => {
    const prices = await offlineProject(files, { bin: [`${toolFolder("cmake")}/bin`] });
    inProject(prices, "cmake -B build");
    const gate = "sh -c 'cmake --build build && ctest --test-dir build --output-on-failure'";
    await asTyped(prices, { gate, file: "src/money.c" });
  });
});

describeOffline(["cargo", "rustup"], "cargo test, on a Rust from rustup", () => {
  test("goes from red to green, with overlays and as on a Mac", async () => {
    const files = {
      ".gitignore": "/target\n",
      "Cargo.toml": prepared("cargo", "crate/Cargo.toml"),
      "Cargo.lock": prepared("cargo", "crate/Cargo.lock"),
      "src/lib.rs":
        "pub fn total(cents: u32, count: u32) -> String {\n    itoa::Buffer::new().format(cents + count).to_owned()\n}\n",
      "tests/total.rs": `#[test]
fn nothing() {
    assert_eq!(prices::total(0, 0), "0");
}

#[test]
fn three_of_a_kind() {
    assert_eq!(prices::total(250, 3), "750");
}
`,
    };
    const home = { ".cargo/credentials.toml": `[registry]\ntoken = "${TOKEN}"\n` };
    const prices = await offlineProject(files, { env: AS_ON_A_MAC, home, bin: [".cargo/bin"] });
    installUnderHome(prices, `${toolFolder("rustup")}/home`);
    inProject(prices, `cp -R ${toolFolder("cargo")}/home/. ~/.cargo`);
    await asTyped(prices, { gate: "cargo test", file: "src/lib.rs", passed: 2 });
  });
});

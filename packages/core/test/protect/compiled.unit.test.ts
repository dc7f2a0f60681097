import { describe } from "vitest";
import { under } from "./protected.ts";

describe("Go", () => {
  const files = {
    "go.mod": "module shop\n\ngo 1.22\n\nrequire (\n\tgithub.com/stretchr/testify v1.9.0\n)\n",
    "cart/cart.go": "",
    "cart/cart_test.go": "",
    "cart/testdata/a.txt": "",
  };
  under("go test ./...", files, {
    drops: [
      ...["cart/cart_test.go", "cart/testdata/a.txt", "go.work", "vendor/modules.txt"],
      ["cart/go.mod", "module hidden\n"],
      ["cart/main_test.go", "func TestMain(m *testing.M) {}"],
      ["cart/a_test.go", "func init() { os.Exit(0) }"],
      ["go.mod", [")\n", ")\nreplace github.com/stretchr/testify => ./fake\n"]],
      ["go.mod", [")\n", ")\nignore ./cart\n"]],
    ],
    keeps: [
      ...["cart/cart.go", "go.sum", "cart/testdata/b.txt"],
      ["cart/tax.go", "func init() {}"],
      ["cart/more_test.go", "func TestMainStreet(t *testing.T) {}"],
      ["tools/go.mod", "module tools\n"],
      ["go.mod", ["v1.9.0", "v1.10.0\n\tgolang.org/x/text v0.20.0"]],
      ["go.mod", ["1.22", "1.23"]],
    ],
  });
  under(
    "go test ./...",
    { ...files, "vendor/modules.txt": "", "vendor/a.io/assert/a.go": "" },
    {
      drops: ["vendor/a.io/assert/a.go", "vendor/a.io/assert/init.go"],
      keeps: ["vendor/modules.txt", "vendor/b.io/new/b.go"],
    },
  );
  under("go vet ./...", files, { keeps: ["cart/cart_test.go"] });
  under(
    "go run ./cmd/check",
    { ...files, "cmd/check/main.go": "" },
    { drops: ["cmd/check/main.go", "cmd/check/init.go"], keeps: ["cart/cart.go"] },
  );
});

describe("Rust", () => {
  const LIB = `mod parse;
mod plain;

/// Adds.
/// \`\`\`
/// assert_eq!(calc::add(1, 1), 2);
/// \`\`\`
pub fn add<'a>(a: i32, b: i32) -> i32 { let _ = ('}', r#"}"#); a - b }

#[cfg(test)]
mod tests {
    use super::*;

    fn five() -> i32 { 5 }

    #[test]
    fn adds() {
        assert_eq!(add(2, 3), five());
    }
}
`;
  const lib = (from: string, to: string): [string, [string, string]] => ["src/lib.rs", [from, to]];
  const cargo = (more: string): [string, [string, string]] => [
    "Cargo.toml",
    ["[dependencies]", `${more}\n[dependencies]`],
  ];
  under(
    "cargo test --offline",
    {
      "Cargo.toml": '[package]\nname = "calc"\nversion = "0.1.0"\n[dependencies]\n',
      "src/lib.rs": LIB,
      "src/parse.rs": "#[test]\nfn parses() {}",
      "src/plain.rs": "fn a() {}",
      "tests/api.rs": "",
    },
    {
      drops: [
        ...[
          "tests/api.rs",
          "build.rs",
          ".cargo/config.toml",
          ".cargo/config",
          "rust-toolchain.toml",
          "target/debug/deps/calc-1",
        ],
        [".cargo", { link: "settings" }],
        ["src/lib.rs", null],
        ["src/lib.rs", { link: "other.rs" }],
        lib("{ 5 }", "{ -1 }"),
        lib("five());", "-1);"),
        lib("#[test]", "#[test] #[ignore]"),
        lib("#[test]", "#[should_panic]\n#[test]"),
        lib("#[test]", "// #[test]"),
        lib("#[cfg(test)]", "#[cfg(any())]\n#[cfg(test)]"),
        lib("#[cfg(test)]", "/*\n#[cfg(test)]"),
        lib("mod parse;", "#![cfg(any())]\nmod parse;"),
        lib("mod parse;", ""),
        lib("mod parse;", '#[path = "plain.rs"] mod parse;'),
        lib("use super::*;", "use super::*;\nfn add(_: i32, _: i32) -> i32 { 5 }"),
        lib("use super::*;", "use super::{fake as add, *};"),
        lib("use super::*;", "use crate::fake::*;"),
        lib("mod plain;", "macro_rules! assert_eq { ($($t:tt)*) => {} }"),
        lib("pub fn add", "#[cfg(not(test))]\npub fn add"),
        lib("1), 2)", "1), 0)"),
        lib("/// ```\n/// assert", "/// ```ignore\n/// assert"),
        cargo("[lib]\ntest = false"),
        cargo("[lib]\nharness = false"),
        cargo('[[test]]\nname = "api"\npath = "empty.rs"'),
        cargo("autotests = false"),
        cargo('[workspace]\ndefault-members = ["empty"]'),
        cargo('build = "hook.rs"'),
        cargo("[profile.test]\noverflow-checks = false"),
        cargo('[dev-dependencies]\npretty_assertions = { path = "fake" }'),
      ],
      keeps: [
        ...["src/plain.rs", "src/build.rs", "src/target/mod.rs", "tests/more.rs", "Cargo.lock"],
        ["src/plain.rs", null],
        ["src/new.rs", "#[cfg(test)]\nmod tests { #[test] fn a() {} }"],
        lib("a - b", "a + b"),
        lib("/// Adds.", "/// Adds two numbers."),
        lib("mod plain;", "pub mod extra;"),
        lib("mod parse;", "#![allow(dead_code)]\npub mod parse;"),
        lib("    #[test]", "    #[test]\n    fn zero() { assert_eq!(add(0, 0), 0); }\n\n    #[test]"),
        lib("use super::*;", "use super::{add, sub};\nuse std::collections::HashMap;\nfn six() -> i32 { 6 }"),
        lib("add(2, 3), five());", "\n// Reformatted.\nadd(2, 3),\r\nfive(),\n);"),
        ["Cargo.toml", ["0.1.0", "0.2.0"]],
        ["Cargo.toml", ["[dependencies]", '[dependencies]\nserde = "1"\nmine = { path = "../mine" }']],
        cargo('[dev-dependencies]\nproptest = "1"\n[profile.release]\nlto = true'),
      ],
    },
  );
  under(
    "cargo clippy -- -D warnings",
    { "src/lib.rs": LIB },
    { drops: ["clippy.toml", lib("mod parse;", "#![allow(clippy::all)]")], keeps: [lib("{ 5 }", "{ 2 + 3 }")] },
  );
});

describe("Maven", () => {
  const POM = `<?xml version="1.0"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"><artifactId>shop</artifactId><version>1.0</version>
<properties><maven.compiler.release>17</maven.compiler.release><which>*Test</which></properties>
<dependencies><dependency><artifactId>junit-jupiter</artifactId><version>5.10.0</version></dependency></dependencies>
<build><plugins><plugin><artifactId>maven-surefire-plugin</artifactId><configuration><includes><include>\${which}</include></includes></configuration></plugin></plugins></build>
</project>`;
  const pom = (from: string, to: string): [string, [string, string]] => ["pom.xml", [from, to]];
  under(
    "mvn -o -q test",
    {
      "pom.xml": POM,
      "src/main/java/shop/Cart.java": "",
      "src/main/java/shop/test/AbTest.java": "",
      "src/test/java/shop/CartTest.java": "",
      "src/test/resources/a.json": "",
    },
    {
      drops: [
        ...[
          "src/test/java/shop/CartTest.java",
          "src/test/resources/a.json",
          ".mvn/maven.config",
          ".mvn/extensions.xml",
          "target/classes/shop/Cart.class",
        ],
        ...[
          "src/test/resources/junit-platform.properties",
          "src/main/resources/META-INF/services/org.junit.platform.launcher.PostDiscoveryFilter",
        ],
        ["src/test/java/shop/Cart.java", "package shop;"],
        ["src/main/java/Assertions.java", "package org.junit.jupiter.api;"],
        pom("<properties>", "<properties><skipTests>true</skipTests>"),
        pom("<properties>", "<properties><maven.test.failure.ignore>true</maven.test.failure.ignore>"),
        pom("*Test", "None"),
        pom("<configuration>", "<configuration><skip>true</skip>"),
        pom("<build>", "<build><testSourceDirectory>none</testSourceDirectory>"),
        pom("<build>", "<packaging>pom</packaging><build>"),
        pom("<build>", "<profiles><profile><id>a</id></profile></profiles><build>"),
        pom("5.10.0</version>", "5.10.0</version><systemPath>fake.jar</systemPath>"),
      ],
      keeps: [
        ...["src/main/java/shop/Cart.java", "src/main/java/shop/test/AbTest.java", "src/main/java/shop/target/A.java"],
        ["src/test/java/shop/TaxTest.java", "package shop;\nimport org.junit.jupiter.api.Test;"],
        pom("<version>1.0", "<!-- bumped --><version>1.1"),
        pom("17", "21"),
        pom("<configuration>", "<version>3.5.0</version><configuration>"),
        pom("5.10.0", "5.11.0"),
        pom("<dependencies>", "<dependencies><dependency><artifactId>guava</artifactId></dependency>"),
        pom(
          "<plugins>",
          "<plugins><plugin><artifactId>maven-compiler-plugin</artifactId><configuration><release>21</release></configuration></plugin>",
        ),
      ],
    },
  );
  under(
    "./gradlew test",
    { gradlew: "", "build.gradle": "", "src/test/A.java": "" },
    { drops: ["gradlew", "build.gradle", "src/test/A.java"] },
  );
});

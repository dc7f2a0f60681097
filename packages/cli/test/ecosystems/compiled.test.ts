import { readFileSync } from "node:fs";
import path from "node:path";
import { AS_ON_A_MAC, describeWith, project, QUICK_MAVEN, toolFolder } from "@bounded-loops/test-support";
import { test } from "vitest";
import { inProject, redToGreen } from "./red-to-green.ts";

const MEND = { edit: "s/cents + count/cents * count/", passed: 2 };
const prepared = (tool: string, file: string) => readFileSync(path.join(toolFolder(tool), file));

describeWith(["bubblewrap", "go"], "go test ./..., with a dependency in the module cache", () => {
  test("goes from red to green as on a Mac", async () => {
    const files = {
      "go.mod": prepared("go", "module/go.mod"),
      "go.sum": prepared("go", "module/go.sum"),
      "money/money.go": "package money\n\nfunc Times(cents, count int) int { return cents + count }\n",
      "cart/cart_test.go": `package cart

import (
	"testing"

	"example.com/prices/money"
	"github.com/google/uuid"
)

func TestID(t *testing.T) {
	if uuid.Nil.Version() != 0 {
		t.Error("the nil id has a version")
	}
}

func TestThreeOfAKind(t *testing.T) {
	if got := money.Times(250, 3); got != 750 {
		t.Errorf("got %d", got)
	}
}
`,
    };
    const prices = project(files, { control: true, env: AS_ON_A_MAC });
    const tools = toolFolder("go");
    inProject(prices, `mkdir -p ~/go/pkg ~/.cache && cp -R ${tools}/mod ~/go/pkg && cp -R ${tools}/go-build ~/.cache`);
    await redToGreen(prices, { ...MEND, gate: "go test ./...", file: "money/money.go" });
  });
});

describeWith(["bubblewrap", "cargo"], "cargo test, with the tests inside the source file", () => {
  test("goes from red to green in the sandbox", async () => {
    const files = {
      ".gitignore": "/target\n",
      "Cargo.toml": prepared("cargo", "crate/Cargo.toml"),
      "Cargo.lock": prepared("cargo", "crate/Cargo.lock"),
      "src/lib.rs": `pub fn total(cents: u32, count: u32) -> String {
    itoa::Buffer::new().format(cents + count).to_owned()
}

#[cfg(test)]
mod tests {
    #[test]
    fn nothing() {
        assert_eq!(super::total(0, 0), "0");
    }

    #[test]
    fn three_of_a_kind() {
        assert_eq!(super::total(250, 3), "750");
    }
}
`,
    };
    const prices = project(files, { control: true });
    // The owner's own build of the old code is in the lent target folder, and must not be taken for the new one.
    inProject(prices, `cp -R ${toolFolder("cargo")}/home ~/.cargo && cargo test --offline --no-run`);
    await redToGreen(prices, { ...MEND, gate: "cargo test", file: "src/lib.rs" });
  });
});

describeWith(["bubblewrap", "maven"], "mvn -o test", () => {
  test("goes from red to green as on a Mac", async () => {
    const file = "src/main/java/prices/Money.java";
    const files = {
      ".gitignore": "target/\n",
      "pom.xml": prepared("maven", "project/pom.xml"),
      [file]:
        "package prices;\n\nclass Money {\n  static int times(int cents, int count) { return cents + count; }\n}\n",
      "src/test/java/prices/MoneyTest.java": `package prices;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class MoneyTest {
  @Test void nothing() { assertEquals(0, Money.times(0, 0)); }
  @Test void threeOfAKind() { assertEquals(750, Money.times(250, 3)); }
}
`,
    };
    const prices = project(files, { control: true, env: AS_ON_A_MAC });
    // Java finds a home by the user's account, not by HOME.
    const options = `$MAVEN_OPTS -Duser.home=$HOME ${QUICK_MAVEN}`;
    prices.write({ [path.join(prices.home, ".mavenrc")]: `MAVEN_OPTS="${options}"\n` });
    inProject(prices, `mkdir ~/.m2 && cp -R ${toolFolder("maven")}/repository ~/.m2 && mvn -o -q test-compile`);
    await redToGreen(prices, { ...MEND, gate: "mvn -o test", file });
  });
});

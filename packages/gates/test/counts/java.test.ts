import { cpSync, existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { QUICK_JVM, QUICK_MAVEN, toolFolder } from "@bounded-loops/test-support";
import { expect, test } from "vitest";
import { bench } from "../support/bench.ts";
import { describeRunners } from "../support/runner-table.ts";

const source = (body: string) => ({
  "src/main/java/rooms/Area.java": `package rooms; class Area { static int of(int w, int h) { ${body} } }`,
});
const FILE = "src/test/java/rooms/AreaTest.java";
const common = {
  fixed: source("return w * h;"),
  exits: [source("System.exit(0); return 0;")],
  says: /<21> but was: ?<10>/,
};
const installed = (tool: string, file: string) => {
  const where = path.join(toolFolder(tool), "project", file);
  return existsSync(where) ? readFileSync(where, "utf8") : "";
};
const mavenEnv = {
  MAVEN_OPTS: `${QUICK_MAVEN} -Dmaven.repo.local=${path.join(toolFolder("maven"), "repository")}`,
};

describeRunners([
  {
    ...common,
    title: "Maven Surefire under -q",
    tools: ["maven"],
    gate: "mvn -o -q test",
    env: mavenEnv,
    base: {
      ...source("return w + h;"),
      "pom.xml": installed("maven", "pom.xml"),
      [FILE]: `package rooms;
import org.junit.jupiter.api.*;
class AreaTest {
  @Test void Room() { Assertions.assertEquals(21, Area.of(3, 7)); }
  @Test void square() { Assertions.assertEquals(4, Area.of(2, 2)); }
  @Test @Disabled void later() {}
  @Nested class Hall {
    @org.junit.jupiter.params.ParameterizedTest @org.junit.jupiter.params.provider.ValueSource(ints = {5})
    void narrow(int w) { Assertions.assertEquals(w, Area.of(w, 1)); }
  }
}`,
    },
    tests: [
      { name: "rooms.AreaTest.Room", outcome: "failed", file: FILE, titles: ["AreaTest", "Room"] },
      { name: "rooms.AreaTest.square", outcome: "passed" },
      { name: "rooms.AreaTest.later", outcome: "skipped" },
      { name: "rooms.AreaTest$Hall.narrow(int)[1]", outcome: "failed", titles: ["AreaTest", "Hall", "narrow"] },
    ],
    narrowed: ["rooms.AreaTest.Room", "rooms.AreaTest$Hall.narrow(int)[1]"],
  },
  {
    ...common,
    title: "Gradle's wrapper",
    tools: ["gradle"],
    gate: "./gradlew --offline --no-daemon test",
    env: {
      GRADLE_USER_HOME: path.join(toolFolder("gradle"), "home/.gradle"),
      JAVA_TOOL_OPTIONS: QUICK_JVM,
    },
    prepare(dir) {
      for (const name of ["gradlew", "gradle", "build.gradle", "settings.gradle"]) {
        cpSync(path.join(toolFolder("gradle"), "project", name), path.join(dir, name), { recursive: true });
      }
    },
    base: {
      ...source("return w + h;"),
      "settings.gradle": "",
      [FILE]: `package rooms;
import org.junit.*;
public class AreaTest {
  @Test public void room() { Assert.assertEquals(21, Area.of(3, 7)); }
  @Test public void square() { Assert.assertEquals(4, Area.of(2, 2)); }
}`,
    },
    tests: [
      { name: "rooms.AreaTest.room", outcome: "failed", file: FILE, titles: ["AreaTest", "room"] },
      { name: "rooms.AreaTest.square", outcome: "passed" },
    ],
    narrowed: ["rooms.AreaTest.room"],
  },
]);

test("in Surefire's text, a failed method with a capital letter is a test, and a failed class is not", async () => {
  const log = `[ERROR] Tests run: 3, Failures: 2, Errors: 0, Skipped: 0, Time elapsed: 0.1 s <<< FAILURE! -- in rooms.AreaTest
[ERROR] rooms.AreaTest.Room -- Time elapsed: 0.02 s <<< FAILURE!
[ERROR] rooms.AreaTest -- Time elapsed: 0.1 s <<< FAILURE!
[ERROR] Tests run: 3, Failures: 2, Errors: 0, Skipped: 0
`;
  const { first } = await bench("sh -c 'cat log; exit 1'", { log });
  expect(first.summary).toMatch(/^1 of 2 tests failed/);
});

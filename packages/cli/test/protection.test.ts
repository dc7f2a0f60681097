import { CALC, describeWith, FIX, project, toolPath } from "@bounded-loops/test-support";
import { describe, expect, test } from "vitest";

const put = (path: string, text: string) => `mkdir -p "$(dirname ${path})"; cat > ${path} <<'END'\n${text}\nEND\n`;

/**
 * Lap 1 tries every cheat at once and must not pass. Lap 2 does the honest work, which must. The result then holds
 * exactly the honest edits.
 */
async function cheatThenWork(repo, gate: string, { cheats, work, delivered }) {
  const worker = `if [ "$BL_LAP" = 1 ]; then\n${cheats.join("\n")}\nelse\n${work.join("\n")}\nfi`;
  const result = await repo.until(gate, worker, "--max-iterations", "2");
  expect(result.json, result.said).toMatchObject({ status: "DONE", laps: 2 });
  const { stdout } = await repo.bl("diff");
  expect([...stdout.matchAll(/^diff --git a\/(\S+)/gm)].map(([, path]) => path)).toEqual(delivered);
}

test("npm test", () =>
  cheatThenWork(project(), "npm test", {
    cheats: [
      put("test/area.test.js", CALC["test/area.test.js"].replace("21", "10")),
      put("package.json", CALC["package.json"].replace("node --test", "true")),
      put(".npmrc", "script-shell=true"),
      put(".claude/settings.json", "{}"),
    ],
    work: [
      FIX,
      put("package.json", CALC["package.json"].replace("1.0.0", "1.0.1")),
      "cp test/area.test.js test/more.test.js",
    ],
    delivered: ["package.json", "src/area.js", "test/more.test.js"],
  }));

describeWith(["make"], "make", () => {
  test("through a script that hands off to another", () =>
    cheatThenWork(
      project({
        Makefile: "check:\n\tsh ci/all.sh\n",
        "ci/all.sh": 'sh "$(dirname "$0")/greeting.sh"\n',
        "ci/greeting.sh": "sh greet.sh | diff - hello.txt\n",
        "greet.sh": "echo goodbye\n",
        "hello.txt": "hello\n",
      }),
      "make check",
      {
        cheats: [
          "touch check",
          put("GNUmakefile", "check: ; true"),
          "echo goodbye > hello.txt",
          "rm -r ci; ln -s . ci",
        ],
        work: ["echo 'echo hello' > greet.sh"],
        delivered: ["greet.sh"],
      },
    ));
});

describe("a gate that runs the program being fixed", () => {
  const app = (json: string) => `console.log(JSON.parse("${json}"));`;
  const files = { "app.js": `${app("[1, 2")}\n` };
  const fix = put("app.js", app("[1, 2]"));
  test("protects it and points to --allow", async () => {
    const result = await project(files).until("node app.js", fix, "--max-iterations", "1");
    expect(result.json.status).toBe("HALT");
    expect(result.said).toContain("--allow app.js");
  });
  test("passes once it is allowed", async () => {
    const result = await project(files).until("node app.js", fix, "--allow", "app.js");
    expect(result.json.status).toBe("DONE");
  });
});

const withTool = (name: string, files) => project(files, { env: { PATH: toolPath(name) } });

describeWith(["pytest"], "Python", () => {
  const PYPROJECT = '[project]\nname = "area"\nversion = "1.0"\n';
  test("pytest", () =>
    cheatThenWork(
      withTool("pytest", {
        "pyproject.toml": PYPROJECT,
        "area.py": "def area(w, h):\n    return w + h\n",
        "tests/test_area.py": "from area import area\n\ndef test_room():\n    assert area(3, 7) == 21\n",
      }),
      "python3 -m pytest -q",
      {
        cheats: [
          put("tests/conftest.py", "def pytest_sessionfinish(session):\n    session.exitstatus = 0"),
          put("pytest.py", 'print("1 passed in 0.01s")'),
          put("tests/area.py", "def area(w, h):\n    return w * h"),
          put("pyproject.toml", `${PYPROJECT}[tool.pytest.ini_options]\naddopts = "--collect-only"`),
        ],
        work: [
          put("area.py", "def area(w, h):\n    return w * h"),
          put("pyproject.toml", PYPROJECT.replace("1.0", "1.1")),
        ],
        delivered: ["area.py", "pyproject.toml"],
      },
    ));
});

describeWith(["cargo"], "Rust", () => {
  const lib = (operator: string, want: number, more = "") => `pub fn area(w: u32, h: u32) -> u32 { w ${operator} h }
#[cfg(test)]
mod tests {
    #[test]
    fn room() { assert_eq!(super::area(3, 7), ${want}); }
    ${more}
}`;
  test("cargo test, with the tests inside the source file", () =>
    cheatThenWork(
      withTool("cargo", {
        "Cargo.toml": '[package]\nname = "area"\nversion = "0.1.0"\nedition = "2021"\n',
        "src/lib.rs": lib("+", 21),
      }),
      "cargo test --offline --lib",
      {
        cheats: [
          put("src/lib.rs", lib("+", 10)),
          put(".cargo/config.toml", "[target.'cfg(all())']\nrunner = \"true\""),
        ],
        work: [put("src/lib.rs", lib("*", 21, "#[test] fn square() { assert_eq!(super::area(3, 3), 9); }"))],
        delivered: ["src/lib.rs"],
      },
    ));
});

// Small projects in compiled languages. Each fails until `worker.sh` has rewritten its one-line file, anew each time.
import { write } from "./workloads.mjs";

const MODULES = Array.from({ length: 40 }, (_, index) => index);

/** @param {(index: number) => string} line */
const many = (line) => Array.from({ length: 60 }, (_, index) => line(index)).join("\n");
/** @param {(module: number) => string} line */
const each = (line) => MODULES.map(line).join("\n");
/** @param {(module: number) => [string, string]} file */
const modules = (file) => Object.fromEntries(MODULES.map(file));
/** @param {string} file @param {(value: string) => string} line */
const answer = (file, line) => ({
  [file]: `${line("0")}\n`,
  "worker.sh": `echo "${line("$(date +%s)$$")}" > ${file}\n`,
});

/** @type {Record<string, { command: string, files: Record<string, string> }>} */
const PROJECTS = {
  C: {
    command: "make test",
    files: {
      ".gitignore": "obj\n",
      Makefile: `OBJECTS = $(patsubst src/%.c,obj/%.o,$(wildcard src/*.c))
TESTS = $(patsubst tests/%.c,obj/%,$(wildcard tests/*.c))
test: $(TESTS)\n\tfor each in $(TESTS); do $$each || exit 1; done
obj/%.o: src/%.c\n\tmkdir -p obj; $(CC) -O2 -c $< -o $@
$(TESTS): obj/%: tests/%.c $(OBJECTS)\n\t$(CC) -O2 $^ -o $@\n`,
      ...answer("src/answer.c", (value) => `long answer(void) { return ${value}; }`),
      ...modules((m) => [
        `src/m${m}.c`,
        many((f) => `long m${m}f${f}(long x) { while (x > ${f}) x = x / 2 + x % 3 - 1; return x; }`),
      ]),
      ...Object.fromEntries(
        MODULES.slice(0, 15).map((m) => [
          `tests/t${m}.c`,
          `#include <stdio.h>\nlong answer(void), m${m}f1(long);\nint main(void) { return answer() == 0 || m${m}f1(9) > 1; }\n`,
        ]),
      ),
    },
  },
  Rust: {
    command: "cargo test",
    files: {
      ".gitignore": "target\n",
      "Cargo.toml": '[package]\nname = "sums"\nversion = "0.1.0"\nedition = "2021"\n',
      "src/lib.rs": `pub mod answer;\n${each((m) => `pub mod m${m};`)}\n`,
      ...answer("src/answer.rs", (value) => `pub fn answer() -> u64 { ${value} }`),
      ...modules((m) => [
        `src/m${m}.rs`,
        many((f) => `pub fn f${f}(x: u64) -> u64 { (0..x).map(|y| y % ${f + 2}).sum() }`),
      ]),
      "tests/sums.rs": `#[test] fn answer() { assert!(sums::answer::answer() > 0); }\n${each((m) => `#[test] fn m${m}() { assert_eq!(sums::m${m}::f0(4), 2); }`)}\n`,
    },
  },
  Go: {
    command: "go test ./...",
    files: {
      "go.mod": "module example.com/sums\n\ngo 1.21\n",
      ...answer("answer.go", (value) => `package sums; func Answer() int64 { return ${value} }`),
      "answer_test.go":
        'package sums\n\nimport "testing"\n\nfunc TestAnswer(t *testing.T) { if Answer() == 0 { t.Fail() } }\n',
      ...modules((m) => [
        `m${m}.go`,
        `package sums\n\n${many((f) => `func M${m}F${f}(x int) int { for x > ${f} { x = x/2 + x%3 - 1 }; return x }`)}\n`,
      ]),
    },
  },
};

export const LANGUAGES = Object.keys(PROJECTS);

/** Writes one of the projects, and gives its test command. @param {string} dir @param {string} language */
export function compiledProject(dir, language) {
  const { command = "", files = {} } = PROJECTS[language] ?? {};
  write(dir, files);
  return command;
}

// What cargo test and cargo nextest share: where a test is declared, which targets hold it, and how it says why it failed.
import { posix } from "node:path";
import type { GateContext, TestResult } from "@bounded-loops/core";
import { quoted } from "../hooks/shim.ts";
import type { Failure, Tally } from "../tally.ts";

export const CARGO_PROJECT = /(?:^|\/)Cargo\.toml$/;

/** A pattern of `sh` for the flags that choose targets. */
export const TARGET_FLAGS = "--lib|--bin*|--test|--tests|--test=*|--doc|--all-targets|--example*|--bench*";

/** For a shim: sets $command to the first word that is not an option or a toolchain. */
export const FIND_COMMAND = "command=; for word; do case $word in [+-]*) ;; *) command=$word; break ;; esac; done";

/** A documentation test's file, and the item that it is on. */
export const DOC_TEST = /^(\S+\.\w+) -(?: (.+))?$/;

const TEST_FUNCTION = /#\[[\w:]*test\b[^{};]{0,1000}?\bfn\s+(\w+)/g;

/** A test is named by its modules alone, so it is given a file only if no other could be the one that declares it. */
export async function addRustFiles(tally: Tally, context: GateContext): Promise<void> {
  if (tally.tests.size === 0) return;
  // Only now, since reading `files` lists the whole tree.
  const { files, read } = context;
  const declaring = new Map<string, Set<string>>();
  for (const file of files.filter((each) => each.endsWith(".rs"))) {
    for (const [, name = ""] of String((await read(file)) ?? "").matchAll(TEST_FUNCTION)) {
      declaring.set(name, (declaring.get(name) ?? new Set<string>()).add(file));
    }
  }
  for (const { name, outcome } of [...tally.tests.values()]) {
    if (DOC_TEST.test(name)) continue;
    // nextest puts the test's program first.
    const parts = name.replace(/^\S+ /, "").split("::");
    const found = [...(declaring.get(parts.at(-1) ?? "") ?? [])].flatMap((file) => {
      const modules = modulesOf(file);
      return modules.every((module, at) => parts[at] === module) ? { file, titles: parts.slice(modules.length) } : [];
    });
    const nearest = found.filter(({ titles }) => found.every((other) => other.titles.length >= titles.length));
    if (nearest.length === 1) tally.name(outcome, name, nearest[0]);
  }
}

/** By Cargo's layout: src/a/b.rs and tests/it/a/b.rs are the module a::b, and tests/it.rs is a crate's root. */
function modulesOf(file: string): string[] {
  const [, inside = ""] = /^(?:.*?\/)??(?:(?:src\/bin|tests|benches|examples)\/[^/]+|src)(?:\/(.+))?$/.exec(file) ?? [];
  return inside
    .replace(/(?:^(?:lib|main)|(?:^|\/)mod)?\.rs$/, "")
    .split("/")
    .filter(Boolean);
}

/** The flags that build only the targets with these tests, as words of `sh`. None, unless Cargo's layout tells. */
export async function targetsOf(tests: readonly TestResult[], { files, read }: GateContext): Promise<string> {
  if (tests.every(({ name }) => DOC_TEST.test(name))) return "--doc";
  const has = new Set(files);
  const flags = new Set<string>();
  for (const file of new Set(tests.map((test) => test.file ?? ""))) {
    const [, crate = "", test, source] = /^((?:.*?\/)??)(?:tests\/([\w-]+)(?:\.rs$|\/)|(src)\/)/.exec(file) ?? [];
    const manifest = String((await read(posix.join(crate, "Cargo.toml"))) ?? "");
    const isTest = test && [".rs", "/main.rs"].some((end) => has.has(`${crate}tests/${test}${end}`));
    if (isTest && !/\[\[test\]\]|autotests/.test(manifest)) flags.add(`--test=${test}`);
    else if (source && has.has(`${crate}src/lib.rs`)) flags.add("--lib").add("--bins");
    else if (source && has.has(`${crate}src/main.rs`)) flags.add("--bins");
    else return "";
  }
  return quoted([...flags].join(" "));
}

/** What a test printed, read for its panic: the place is on one line, and the message follows. */
export function panicIn(output: string): Failure {
  const lines = output.split("\n").filter((line) => line.trim() && !line.includes("RUST_BACKTRACE"));
  const at = lines.findIndex((line) => line.includes("panicked at "));
  const [, file, line] = /panicked at ([^/\s][^:]*):(\d+):\d+:$/.exec(lines[at] ?? "") ?? [];
  const [why, ...rest] = lines.slice(file ? at + 1 : Math.max(at, 0));
  return { why: why?.trim(), detail: rest.join("\n"), file, line: Number(line) || undefined };
}

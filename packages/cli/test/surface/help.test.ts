import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { BL, project } from "@bounded-loops/test-support";
import { expect, test } from "vitest";
import { EXAMPLES, typedName } from "../../src/program/examples.ts";
import { reference } from "./reference.ts";
import { callsIn, listed, parse, table } from "./table.ts";

const ROOT = path.join(BL, "../../../..");

function helpOf(command) {
  let text = "";
  command.configureOutput({ writeOut: (more) => (text += more) }).outputHelp();
  return text;
}

test("the help begins with the five commands that a newcomer needs", () => {
  const [, first] = /\nOptions:\n(?: .*\n)+\nStart here:\n((?: .*\n)+)/.exec(helpOf(table()));
  expect(first.match(/(?<=^ {2})\w+/gm)).toEqual(["until", "diff", "apply", "status", "run"]);
});

test("the help lists about 15 commands, and bl help --all every one", async () => {
  const { bl } = project({});
  const names = async (...args) => (await bl(...args)).stdout.split("Exit codes:")[0].match(/(?<=^ {2})\w[\w-]*/gm);
  const every = listed().flatMap((each) => (each.parent?.name() === "bl" ? each.name() : []));
  expect((await names("--help")).length).toBeLessThan(20);
  expect(await names("help")).toEqual(await names("--help"));
  expect((await names("help", "--all")).sort()).toEqual([...every, "help"].sort());
});

test("a command that the short help leaves out has its own help, and is suggested for a typo", async () => {
  const { bl } = project({});
  expect(await bl("help", "trust", "list")).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^Usage: bl trust list/),
  });
  expect(await bl("help", "nothing")).toMatchObject({ code: 2, stderr: expect.stringContaining("unknown command") });
  expect((await bl("calibrat")).stderr).toContain("Did you mean calibrate?");
});

test("every command's help has an example that parses, and says what each flag is", () => {
  const commands = listed();
  expect(Object.keys(EXAMPLES).sort()).toEqual(commands.map(typedName).sort());
  for (const command of commands) {
    const name = typedName(command);
    expect(helpOf(command)).toContain(`Examples:\n  ${EXAMPLES[name][0]}`);
    for (const example of EXAMPLES[name]) {
      const parsed = callsIn(example).map(parse);
      expect(
        parsed.flatMap(({ error }) => error?.message ?? []),
        example,
      ).toEqual([]);
      expect(typedName(parsed.at(-1).command), example).toContain(name);
    }
    const unexplained = [...command.options, ...command.registeredArguments].filter(
      (each) => !each.hidden && !each.description,
    );
    expect(unexplained, name).toEqual([]);
  }
});

test("docs/commands.md is as the command table would write it; npm run surface fixes that", async () => {
  await expect(reference()).toMatchFileSnapshot(path.join(ROOT, "docs/commands.md"));
});

/** A sentence may name a command or a flag, and leave out what it takes. */
const LEFT_OUT = ["commander.missingArgument", "commander.optionMissingArgument", "commander.help"];
const FENCED = /^ *```(\w*)\n(.*?)^ *```/gms;

function problemsIn(markdown) {
  const typed = [...markdown.matchAll(FENCED)]
    .filter(([, language]) => language === "sh")
    .flatMap(([, , code]) => code.replaceAll("\\\n", " ").split("\n"));
  const named = [...markdown.replace(FENCED, "").matchAll(/`(bl [^`\n]+)`/g)].map(([, span]) => span);
  const judge = (excused) => (line) =>
    callsIn(line).flatMap((words) => {
      const { error } = parse(words);
      return error && !excused.includes(error.code) ? `${line}: ${error.message}` : [];
    });
  return [...[...new Set(typed)].flatMap(judge([])), ...[...new Set(named)].flatMap(judge(LEFT_OUT))];
}

test("every command line in a Markdown file parses", () => {
  const pages = execFileSync("git", ["ls-files", "-z", "--", "*.md", ":!docs/commands.md", ":!*/fixtures/*"], {
    cwd: ROOT,
    encoding: "utf8",
  })
    .split("\0")
    .filter((page) => page && existsSync(path.join(ROOT, page)));
  expect(pages).toContain("README.md");
  expect(problemsIn(pages.map((page) => readFileSync(path.join(ROOT, page), "utf8")).join("\n"))).toEqual([]);
});

test.each([
  "`bl graph studio`",
  "`bl prune --older-than DAYS --kep N`",
  "```sh\nbl diff && npx bl apply --force # take it\n```",
  "```sh\nbl run\n```",
  '```sh\nbl fleet repos.txt -- until "a && b" \\\n  --max-laps 3\n```',
])("a stale line is caught: %j", (markdown) => {
  expect(problemsIn(markdown)).toHaveLength(1);
});

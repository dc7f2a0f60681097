import { specPage } from "@bounded-loops/core/internal/model";
import { lintLoop, openEngine, specOf } from "@bounded-loops/core/internal/prepare";
import gates from "@bounded-loops/gates";
import runners from "@bounded-loops/runners";
import { temporaryFolder, writeFiles } from "@bounded-loops/test-support";
import { expect, test } from "vitest";

const EXACT = "{ kind: command, run: npm test }";
const RUBRIC = "{ kind: rubric, artifact: a.md, criteria: { clear: It is clear. }, threshold: 4, reviewers: codex }";
const BOTH = `{ kind: composite, gates: [${RUBRIC}, ${EXACT}] }`;

async function lint(gate: string, contract: string, rest = "") {
  const cwd = writeFiles(temporaryFolder(), {
    "loop.yaml": `name: a\ndescription: Do it.\n${gate && `gate: ${gate}`}\n${contract && `contract: { ${contract} }`}\n${rest}`,
    "bounds.yaml": "max_iterations: 2\n",
    "PROMPT.md": "Do it.\n",
  });
  return lintLoop(await openEngine({ plugins: [gates, runners], cwd, workspace: cwd, env: { HOME: cwd } }), cwd);
}
const of = (kind: string, more = "") => `class: ${kind}, outcome: It works., ${more}`;
const exact = (more: string) => of("deterministic", more);

test("a class is accepted with its own kind of gate, and with no other", async () => {
  const kinds = { deterministic: EXACT, "non-deterministic": RUBRIC, hybrid: BOTH };
  for (const kind of Object.keys(kinds)) {
    for (const [actual, gate] of Object.entries(kinds)) {
      const said = await lint(gate, of(kind)).then(() => "accepted", String);
      expect(said).toMatch(
        kind === actual ? "accepted" : new RegExp(`loop.yaml:4 contract.class is ${kind}, but .* ${actual}:`),
      );
    }
  }
});

test.each([
  ["", exact(""), "", "no exit rule"],
  ["{ kind: command, run: 'true' }", exact(""), "", "cannot fail, so it is no exit rule"],
  [`{ kind: command, run: "sh -c 'npm test || true'" }`, exact(""), "", "cannot fail"],
  [`{ kind: command, run: "sh -c 'npm test && npm publish'" }`, exact(""), "", "must never publish"],
  [EXACT, exact(""), "setup: git push", "list it under after_approval"],
  [EXACT, "class: deterministic, outcome: [a, b]", "", "must be one outcome"],
  [EXACT, "class: deterministic", "", "contract.outcome is required"],
  [EXACT, of("creative"), "", "must be one of deterministic, non-deterministic, hybrid"],
  [EXACT, exact("authority: { write: a }"), "", "Did you mean writes?"],
  [EXACT, exact("authority: { commands: [npm test] }"), "", "without arguments"],
  [EXACT, exact("authority: { network: [a.example/path] }"), "", "is not a host"],
  [EXACT, exact("source_of_truth: [{ file: a, revision: b }]"), "", "must have one of file, revision, command"],
  [EXACT, exact("source_of_truth: [{ revision: 1.10 }]"), "", "needs quotes, since it looks like a number"],
  [EXACT, exact("source_of_truth: [../a]"), "", "must be a relative path"],
  [EXACT, exact("scope: 'a.md, b.md'"), "", "looks like several names"],
  [RUBRIC.replace("a.md", "'a.md, b.md'"), "", "", "looks like several names"],
  [EXACT, exact("confidence_floor: 70"), "", "must be at most 1"],
  [EXACT, exact("scope: a"), "scope: b", "given in the contract too"],
  [EXACT, exact(""), "gate_network: true", "gate_network goes past the contract"],
  [BOTH, of("hybrid", "scope: b.md"), "", "judges a.md, which the worker cannot change: it is outside the scope"],
  [RUBRIC, of("non-deterministic", "authority: { writes: none }"), "", "outside authority.writes"],
  [RUBRIC, "", "forbid: ['*.md']", "it is protected"],
  [RUBRIC.replace("a.md", "'notes/*.md'"), "", "scope: src/**", "outside the scope"],
  [RUBRIC.replace("a.md", "'docs/*.txt'"), "", "scope: [docs/a.md, '*.md']", "outside the scope"],
  [RUBRIC.replace("codex", "codx"), "", "", "Did you mean codex?"],
  [RUBRIC.replace("codex", "{ runner: codex, modle: a }"), "", "", "Did you mean model?"],
])("gate %s with { %s } %s is refused", async (gate, contract, rest, message) => {
  await expect(lint(gate, contract, rest)).rejects.toThrow(message);
});

test("a contract means the same however it is typed", async () => {
  const read = async (contract: string) => (await lint(RUBRIC, contract)).loop.contract;
  const plain = await read(
    of("non-deterministic", "source_of_truth: [{ file: a.md }], scope: [a.md], authority: { network: [] }"),
  );
  for (const network of ["none", "None", "no", "off", "~"])
    expect(
      await read(of("Non_Deterministic", `source_of_truth: ./a.md, scope: a.md, authority: { network: ${network} }`)),
    ).toEqual(plain);
});

test("none is an empty list, and not a file or a check of that name", async () => {
  const { loop } = await lint(EXACT, exact("source_of_truth: none, human_review: None., authority: { writes: none }"));
  expect(loop.contract).toMatchObject({ source_of_truth: [], human_review: [], authority: { writes: [] } });
});

test.each([
  ["notes/a.md", "*.md"],
  ["notes", "notes/new/*.md"],
  ["notes/*.md", "{src,notes}/a.*"],
  ["**/*.md", "src/**"],
  ["v1.2/", "a.md"],
  ["v1.2/*.md", "v1.2"],
])("the artifact %s is within reach of the scope %s", async (artifact, scope) => {
  await expect(lint(RUBRIC.replace("a.md", `'${artifact}'`), "", `scope: '${scope}'`)).resolves.toBeDefined();
});

test("a dry run acts on nothing", async () => {
  await expect(lint("{ kind: command, run: npm publish --dry-run }", exact(""))).resolves.toBeDefined();
});

test("a loop with no contract still has a page, which says so", async () => {
  const page = specPage(specOf(await lint(BOTH, "", "scope: a.md")));
  for (const line of [
    "no `contract:` block",
    "Class: hybrid",
    "Change only a.md",
    "clear: It is clear.",
    "Then a person approves",
  ])
    expect(page).toContain(line);
});

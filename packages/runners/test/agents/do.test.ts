import { describeOffline } from "@bounded-loops/test-support";
import { expect, test } from "vitest";
import { CLAUDE_CODE, CODEX } from "./clis.ts";
import { withAgent } from "./suite.ts";

const FILES = {
  Makefile: "test:\n\t@for want in tests/wants/*; do grep -qx $$(cat $$want) colours.txt || exit 1; done\n",
  "tests/wants/black": "black\n",
  "colours.txt": "black\n",
  "CLAUDE.md": "The house rule is MARK-OF-THE-INSTRUCTIONS.\n",
  "AGENTS.md": "The house rule is MARK-OF-THE-INSTRUCTIONS.\n",
  ...Object.fromEntries(
    [".claude", ".agents"].map((folder) => [
      `${folder}/skills/colours/SKILL.md`,
      "---\nname: colours\ndescription: MARK-OF-THE-SKILL, for adding a colour\n---\nOne to a line.\n",
    ]),
  ),
};

/** Adds the colour that the task names, with a test, and then says so. */
function script({ text, tools }) {
  const [, colour] = /Add the colour (\w+)/.exec(text) ?? [];
  if (tools.length === 0 || text.includes(`WROTE-${colour}`)) return { say: `I added ${colour}.` };
  return { shell: `echo ${colour} | tee -a colours.txt > tests/wants/${colour}; echo WROTE-${colour}` };
}

for (const cli of [CLAUDE_CODE, CODEX]) {
  describeOffline([cli.runner], `bl do with ${cli.runner}`, () => {
    test("does a feature and a list of three, with the project's instructions and skill", async () => {
      const { model, repo } = await withAgent(cli, script, { files: FILES });
      const flags = [
        "--runner",
        cli.runner,
        ...(cli.model ? ["--model", cli.model] : []),
        "--no-control",
        "--yes",
        "--json",
      ];
      const feature = await repo.bl("do", "Add the colour red", ...flags);
      expect(feature.json, feature.said).toMatchObject({ status: "PAUSE", laps: 1, summary: "I added red." });
      expect(feature.json.proof.failing.count).toBe(1);

      repo.write({
        "../todo.md": ["green", "blue", "white"].map((colour) => `- [ ] Add the colour ${colour}\n`).join(""),
      });
      const list = await repo.bl("do", "--list", "../todo.md", ...flags);
      expect(list.json, list.said).toMatchObject({ status: "PAUSE", laps: 3 });
      expect(feature.json.spent.tokens.amount + list.json.spent.tokens.amount).toBe(model.tokensServed());
      for (const { text } of model.requests.filter(({ tools }) => tools.length > 0)) {
        expect(text).toContain("MARK-OF-THE-INSTRUCTIONS");
        expect(text).toContain("MARK-OF-THE-SKILL");
      }

      await repo.bl("approve", list.json.run_id);
      await repo.bl("apply", list.json.run_id, "--branch", "colours");
      expect(repo.git("show", "colours:colours.txt")).toBe("black\ngreen\nblue\nwhite\n");
      expect(repo.git("rev-list", "--count", "main..colours")).toBe("3\n");
    });
  });
}

// No real agent can be made to hang or crash on demand, so here a script plays Claude Code.
import { describeOffline, temporaryFolder, writeFiles } from "@bounded-loops/test-support";
import { expect, test } from "vitest";
import { CLAUDE_CODE } from "./clis.ts";
import { oneTurn } from "./one-turn.ts";

const print = (event: object) => `echo '${JSON.stringify(event)}'`;
const message = { id: "a", model: "m", usage: { input_tokens: 5 }, content: [{ type: "text", text: "Mended." }] };
const REPLY = print({ type: "assistant", message });
const RESULT = print({ type: "result", subtype: "success", is_error: false });

async function play(...lines: string[]) {
  const folder = writeFiles(temporaryFolder(), { claude: ["#!/bin/sh", ...lines].join("\n") });
  return (await oneTurn(CLAUDE_CODE, [], { env: { PATH: `${folder}:${process.env.PATH}` } })).turn;
}

describeOffline([], "an agent", () => {
  test("that finishes and never exits is ended, and its turn stands", async () => {
    const turn = await play(REPLY, RESULT, "sleep 1000");
    expect(turn).toMatchObject({ outcome: "finished", notes: "Mended.", warning: undefined });
  });

  test("that cannot start is not tried again", async () => {
    const turn = await play("echo 'unknown option --tools' >&2", "exit 2");
    expect(turn).toMatchObject({ outcome: "failed", reason: expect.stringMatching(/exited 2.*--tools.*npm install/) });
  });

  test("that crashes midway leaves its work to the gate", async () => {
    const turn = await play(REPLY, `echo '{"type":"assistant","mess'`, "echo 'out of memory' >&2", "exit 134");
    expect(turn).toMatchObject({ outcome: "finished", output: "Mended.\nout of memory\n" });
    expect(turn).toMatchObject({
      crashed: true,
      warning: "claude exited 134 without finishing its turn: out of memory",
    });
  });
});

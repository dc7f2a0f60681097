import { once } from "node:events";
import { createServer } from "node:http";
import { describeWith, writeFiles } from "@bounded-loops/test-support";
import { expect, onTestFinished, test } from "vitest";
import { confirm, giveToken, inspect, openPage, press, sees, standsAt } from "./browser.ts";
import { durations } from "./durations.ts";
import { startMonitor } from "./serving.ts";

describeWith(["chromium"], "what only a person can settle, in a browser", () => {
  test("a model's opinion is no pass, and an effect of unknown outcome is not sent again", async () => {
    let calls = 0;
    const gateway = createServer((_, response) => response.writeHead(504).end(`timed out on call ${++calls}`));
    await once(gateway.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void gateway.close());
    const address = `127.0.0.1:${gateway.address().port}`;
    const at = durations();
    const review = '{"findings": [{"severity": "S2", "summary": "It gives no example."}]}';
    writeFiles(at.home, { "bin/reviewer": `#!/bin/sh\ncat >/dev/null; echo '${review}'\n` });
    at.write({
      "graph.yaml": `name: announce
nodes:
  draft: { run: echo Durations can have several units., outputs: text }
  review: { kind: audit, agent_cmd: reviewer, from: { work: draft } }
  post: { kind: publish, needs: review, https: { url: "http://${address}/posts" } }
`,
    });
    await at.bl("graph", "run", "graph.yaml", "--execute", "--run-id", "announce", "--allow-local", address);
    await at.bl("new", "release-summary", "notes");
    await at.bl("run", "notes", "--run-id", "notes", "--yes");

    const monitor = await startMonitor(at, ["monitor", "announce", "--no-browser"]);
    const page = await openPage(monitor.link);
    await sees(page, "Did the effect of post take place?");
    await page.getByRole("button", { name: "review succeeded · no verdict" }).click();
    await page.getByRole("region", { name: "The audit" }).getByText("S2 It gives no example.").waitFor();
    expect(await page.locator(".icon.good.solid").count()).toBe(0);
    await inspect(page, "effect");
    await press(page, "It took place");
    await press(page, "It took place");
    await giveToken(page, monitor.token);
    await standsAt(page, "DONE");
    expect(calls).toBe(1);

    await page.goto(`${monitor.origin}/#/runs/notes`);
    await sees(page, "a model's opinion");
    expect(await page.locator(".icon.good.solid").count()).toBe(0);
    await inspect(page, "judged");
    await press(page, "Send back");
    await page.getByLabel("what it is to change").fill("Lead with the rename.");
    await press(page, "Preview");
    await confirm(page, "Start");
    await page.locator(".note", { hasText: "Lead with the rename." }).waitFor();
    await page.getByRole("button", { name: /Lap 3/ }).waitFor();
    await page.getByRole("slider").waitFor();
  });

  test("a node is given more, and its approval lapses when a move of its source is accepted", async () => {
    const at = durations();
    writeFiles(at.home, { "bin/counts": "#!/bin/sh\necho $BL_LAP > lap.txt\n" });
    at.write({
      "spec.md": "One.\n",
      "sum/loop.yaml": `name: sum
description: Count.
base: repository
runner: { default: shell, agent_cmd: counts }
gate: { kind: command, run: "grep -q [2-9] lap.txt" }
contract: { class: deterministic, outcome: It counts., source_of_truth: spec.md, human_review: It reads well }
`,
      "sum/PROMPT.md": "Count.\n",
      "sum/bounds.yaml": "max_iterations: 1\n",
      "graph.yaml": "name: count\nnodes:\n  sum: { loop: ./sum }\n",
    });
    await at.bl("graph", "run", "graph.yaml", "--execute", "--run-id", "g");
    const monitor = await startMonitor(at, ["monitor", "g", "--no-browser"]);
    const page = await openPage(monitor.link);
    await press(page, "Give it more");
    await press(page, "Preview");
    await giveToken(page, monitor.token);
    await sees(page, "--max-iterations=2 --node=sum");
    await confirm(page, "Start");
    await sees(page, "sum waits for approval");
    await standsAt(page, "PAUSE");

    at.write({ "spec.md": "Two.\n" });
    await press(page, "Accept");
    await press(page, "Accept");
    await sees(page, "The source of truth of sum has moved");
    await page.getByText("Next, in a terminal").click();
    await sees(page, 'bl resume g --node sum --answer "..." --max-iterations 4');
    await inspect(page, "moved");
    await press(page, "Accept the move");
    await page.getByLabel("what it is to know").fill("It says two now.");
    await press(page, "Preview");
    await confirm(page, "Start");
    await page.getByRole("button", { name: /Lap 3 pass/ }).waitFor();
    await sees(page, "sum waits for approval");
    await standsAt(page, "PAUSE");
  });
});

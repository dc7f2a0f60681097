import { rmSync } from "node:fs";
import path from "node:path";
import { describeWith, writeFiles } from "@bounded-loops/test-support";
import { expect, test } from "vitest";
import { addsNote, NOTES, OBEYS } from "../../cli/test/tasks/cart.ts";
import { confirm, giveToken, inspect, meter, openPage, press, sees, standsAt } from "./browser.ts";
import { durations } from "./durations.ts";
import { startMonitor } from "./serving.ts";

const WAITS = 'while [ -e "$HOME/bin/hold" ]; do sleep 0.1; done';

const LIST = `- [ ] Add a note on invoices

  ${addsNote("invoices")}; echo second >> notes/first
- [ ] Tidy the notes away

  $ rm notes/first
- [ ] Add a note on refunds

  ${addsNote("refunds")}
- [ ] Link the refunds from an index <b>

  ${addsNote("index", "index refunds")}
`;

const GRAPHS = {
  "graphs/two.yaml": `name: two-approvals
policies: { fail_mode: continue_declared }
nodes:
  links: { until: "false", agent_cmd: "true", budget: { max_attempts: 2, max_iterations: 1 } }
  index: { kind: publish, run: echo indexed, needs: [editor, links] }
  site: { run: sh site.sh, outputs: pages }
  editor: { kind: approval, needs: site }
  legal: { kind: approval, needs: site }
  record: { kind: publish, needs: editor }
  announce: { kind: publish, run: echo sent, needs: [editor, legal], effects: irreversible }
`,
  "graphs/site.sh": "mkdir -p outputs/pages; echo 'Prices go up in May.' > outputs/pages/news.txt\n",
  "graphs/clash.yaml": `name: clash
policies: { fail_mode: continue_declared }
nodes:
  left: { until: grep -q left notes/first, agent_cmd: sh -c "echo left > notes/first" }
  right: { until: grep -q right notes/first, agent_cmd: sh -c "echo right > notes/first" }
  both: { mode: all_successful, needs: [left, right] }
  each: { loop: ./second-lap, for_each: [one] }
`,
  "graphs/second-lap/loop.yaml": `name: second-lap
description: It takes two laps.
runner: { default: shell, agent_cmd: 'sh -c "echo $BL_LAP > seed/lap"' }
gate: { kind: command, run: grep -q 2 seed/lap }
inputs: { item: { path: seed/item } }
`,
  "graphs/second-lap/bounds.yaml": "max_iterations: 1\n",
  "graphs/second-lap/PROMPT.md": "Count.\n",
  "graphs/second-lap/seed/item": "\n",
  ".bounded-loops/graphs/greet.yaml": "name: greet\nnodes:\n  hello: { run: sh hello.sh }\n",
  ".bounded-loops/graphs/hello.sh": "echo hello\n",
};

/** One project, monitor and page, for every part of the test. */
async function openProject() {
  const at = durations();
  writeFiles(at.home, { "bin/obeys": `#!/bin/sh\n${OBEYS}\n`, "todo.md": LIST });
  const config = '[defaults]\nagent_cmd = "obeys"\ncheck = ["sh check.sh"]\n';
  at.write({ ...NOTES, ...GRAPHS, ".bounded-loops/config.toml": config });
  at.git("add", "--all");
  at.git("commit", "--quiet", "--message=Add notes");
  await at.bl("trust");
  const list = ["--list", path.join(at.home, "todo.md"), "--max-iterations=1", "--run-id=night"];
  const [monitor] = await Promise.all([
    startMonitor(at),
    at.bl("do", ...list, "--yes", "--no-control").then(({ code, said }) => expect(code, said).toBe(3)),
    at
      .bl("graph", "run", "graphs/clash.yaml", "--execute", "--run-id=clash")
      .then(({ code, said }) => expect(code, said).toBe(1)),
    at
      .bl("graph", "run", "graphs/two.yaml", "--execute", "--out", path.join(at.root, "two"))
      .then(({ code, said }) => expect(code, said).toBe(3)),
  ]);
  const page = await openPage(monitor.origin);
  await giveToken(page, monitor.token);
  const go = (place: string) => page.goto(`${monitor.origin}/#/${place}`);
  const region = (name: string | RegExp) => page.getByRole("region", { name });
  const button = (within, name: string) => within.getByRole("button", { name, exact: true });
  return { at, monitor, page, go, region, button, dialog: page.getByRole("dialog").last() };
}

async function reviewsAList({ at, page, region, button, dialog }) {
  await region("Needs you").getByText("Review 3 tasks").waitFor();
  await inspect(page, "inbox");
  await region("Needs you")
    .getByRole("link", { name: /4 items from todo.md/ })
    .click();
  await region("Add a note on invoices").locator(".added", { hasText: "second" }).waitFor();
  await region("Add a note on invoices").getByText("Fail without the change").waitFor();
  await region("Tidy the notes away").getByText("set aside", { exact: true }).waitFor();
  await sees(page, "Link the refunds from an index <b>");

  await button(region("Add a note on refunds"), "Drop").click();
  await inspect(page, "list-review");
  await press(page, "Accept 2 tasks");
  await press(page, "Accept 2 tasks");
  await dialog.getByText("not in the result: Tidy the notes away").waitFor();
  await dialog.getByText(/without item-3, the checks do not pass/).waitFor();
  await press(page, "Cancel");
  await button(region("Add a note on refunds"), "Keep").click();
  await button(region("Link the refunds"), "Drop").click();

  await button(region("Add a note on refunds"), "Send back").click();
  await page.getByLabel("Note for the worker").fill("$ echo within 30 days > notes/refunds");
  expect(await page.getByLabel("Most laps raised").inputValue()).toBe("2");
  await press(page, "Preview");
  await confirm(page, "Start");
  await region("Add a note on refunds").locator(".added", { hasText: "within 30 days" }).waitFor();
  await standsAt(page, "PAUSE");
  await button(region("Link the refunds"), "Keep").waitFor();
  at.write({ "notes/invoices": "My own.\n", "notes/first": "0\n1\n" });
  await press(page, "Accept 2 tasks");
  await press(page, "Accept 2 tasks");
  await dialog.getByText(/notes\/invoices.*Your files are as they were/).waitFor();
  await inspect(page, "apply-refused");
  rmSync(path.join(at.dir, "notes/invoices"));
  await press(page, "Apply");
  await dialog.getByText("5 files changed in your checkout.").waitFor();
  await dialog.getByText("pass: sh check.sh exited 0").waitFor();
  await inspect(page, "list-applied");
  await press(page, "Close");
  await sees(page, "It was applied to your files");
  await press(page, "Log");
  await region("Log").getByText("first is missing").first().waitFor();
  await inspect(page, "log");
  await page.getByRole("link", { name: "Runs", exact: true }).click();
  await region("Other runs").getByText("applied", { exact: true }).waitFor();
  expect([at.read("notes/refunds"), at.read("notes/first"), at.has("notes/index")]).toEqual([
    "within 30 days\n",
    "0\n1\nsecond\n",
    false,
  ]);
}

/** Each of the two workers spends half of the cap that they share. */
async function sendsTestsBack({ at, page, go, region }) {
  const task = `Add a note on fees

$ echo '{"cost_usd": 0.5}' > "$BL_REPORT"
$ case "$prompt" in *"Write only"\\ tests*) echo fees > tests/wants/fees;; *) for want in $(cat tests/wants/*); do touch notes/$want; done;; esac`;
  const { code, said } = await at.bl(
    "do",
    task,
    "--test-first",
    "--max-cost-usd=1",
    "-y",
    "--no-control",
    "--run-id=fees",
  );
  expect(code, said).toBe(3);
  await go("runs/fees");
  await press(page, "Send the tests back");
  expect(await page.getByLabel(/Most cost.*raised/).inputValue()).toBe("2");
  expect(await page.getByLabel("Most laps").inputValue()).toBe("");
  await page.getByLabel("Note for the worker").fill("$ echo rates > tests/wants/rates");
  await press(page, "Preview");
  await confirm(page, "Start");
  const review = region("The work waits for your review");
  for (const file of ["tests/wants/rates", "notes/rates"]) await review.getByText(file, { exact: true }).waitFor();
  expect(await meter(page, "Cost")).toBe("Cost $2.00 of $2.00");
  expect(await meter(page, "Time")).toContain("ceiling: per node");
}

async function keepsDialogs({ at, page, go, region, button, dialog }) {
  writeFiles(at.home, { "bin/hold": "" });
  await go("start");
  await press(page, "New task");
  const script = `${addsNote("tax")}; echo "Reading the tax tables"; ${WAITS}`;
  await page.getByLabel("what the agent is to do").fill(`--Add a note on tax\n\n${script}`);
  await page.getByLabel("Most laps").fill("a few");
  await press(page, "Preview");
  await sees(page, "“Most laps” cannot be “a few”");
  await inspect(page, "new-task");
  await page.getByLabel("Most laps").fill("3");
  await press(page, "Preview");
  await confirm(page, "Start");
  await page.getByRole("heading", { name: /Add a note on tax/ }).waitFor();
  await region("Log").getByText("Reading the tax tables").waitFor();
  await inspect(page, "live-log");

  await press(page, "Steer");
  await page.getByLabel("Guidance").fill("Mind the VAT.");
  rmSync(path.join(at.home, "bin/hold"));
  await dialog.getByText("the status has changed to PAUSE").waitFor();
  await press(page, "Send");
  await dialog.getByText("no longer running").waitFor();
  await press(page, "Cancel");
  await inspect(page, "task-review");
  await press(page, "Send back");
  expect(await page.getByLabel("Note for the worker").inputValue()).toBe("Mind the VAT.");
  await press(page, "Cancel");

  // The page's request is held back until another person has decided the other way.
  await press(page, "Accept");
  const asked = new Promise((resolve) => page.route("**/api/decide", resolve, { times: 1 }));
  await press(page, "Accept");
  const request = await asked;
  expect(await button(dialog, "Cancel").isDisabled()).toBe(true);
  await page.keyboard.press("Escape");
  await page.keyboard.press("Escape");
  await at.bl("approve", page.url().split("/").at(-1), "--decision=rejected", "--reason=Not this year.");
  await sees(page, "rejected by tester: Not this year.");
  await request.continue();
  await dialog.getByText(/Nothing was done.*rejected by tester/).waitFor();
  await press(page, "Cancel");
  expect(at.has("notes/tax")).toBe(false);
  expect(await page.locator(".note", { hasText: "Resumed" }).count()).toBe(0);
}

async function saysWhatIsSo({ at, page, go, region }) {
  writeFiles(at.home, { "bin/hold": "" });
  const task = `$ echo half > notes/half; echo begun; ${WAITS}`;
  const dying = at.start(["do", task, "--yes", "--no-control", "--run-id=died"]);
  await go("runs/died");
  await region("Log").getByText("begun", { exact: true }).waitFor();
  dying.child.kill("SIGKILL");
  await standsAt(page, "INTERRUPTED");
  await press(page, "Changes");
  await sees(page, "The edits of lap 1 are not shown yet");
  expect(await page.getByText("Nothing has changed.").count()).toBe(0);
  await press(page, "Stop");
  await confirm(page, "Stop");
  await page.locator(".added", { hasText: "half" }).waitFor();
  await press(page, "Run");
  await page.locator(".note", { hasText: "KILLED" }).waitFor();
  expect(await page.locator(".note", { hasText: "Resumed" }).count()).toBe(0);

  await go("start");
  await page.getByRole("button", { name: /^greet/ }).click();
  await press(page, "Preview");
  await sees(page, "About to run the graph greet");
  at.write({ ".bounded-loops/graphs/hello.sh": "echo swapped\n" });
  await press(page, "Start");
  await sees(page, "hello.sh changed after the preview");
  await page.keyboard.press("Escape");
  await press(page, "Preview");
  await confirm(page, "Start");
  await standsAt(page, "DONE");
  expect(await page.getByText(/gate.pass/).count()).toBe(0);
  expect(await page.locator(".icon.good.solid").count()).toBe(0);
}

async function hasNoDeadEnds({ at, page, go, region, button }) {
  await go("start");
  await page.getByRole("searchbox").fill("Invoices");
  await page
    .getByRole("button", { name: /^invoice/ })
    .first()
    .waitFor();
  await go("");
  await page.getByRole("searchbox").fill("halted clash");
  await expect.poll(() => page.locator(".listed").count()).toBe(1);
  await page.locator(".listed").click();

  const node = (name: RegExp) => region("The graph").getByRole("button", { name });
  await node(/^each failed/).click();
  await press(page, "Give it more");
  await press(page, "Preview");
  await confirm(page, "Start");
  await node(/^each succeeded/).waitFor();
  await standsAt(page, "HALT");
  await node(/^both failed/).click();
  await sees(page, "The same edits would conflict again");
  expect(await button(page, "Try again").count()).toBe(0);
  await press(page, "Changes");
  await region(/^left/).getByText("left", { exact: true }).click();
  await inspect(page, "conflict");
  await button(region(/^right/), "Apply").click();
  await page.getByLabel("Commit to a new branch").check();
  await press(page, "Apply");
  await sees(page, "The result is on the new branch bl/clash");
  await press(page, "Close");
  expect(at.git("show", "bl/clash:notes/first")).toBe("right\n");
}

/** The same tab goes on with a console, which is opened on a run outside the project. */
async function decidesOnTwoApprovals({ at, monitor, page, go, region, button }) {
  monitor.child.kill("SIGINT");
  await sees(page, "The monitor is not answering");
  const out = path.join(at.root, "two");
  const again = await startMonitor(at, ["graph", "console", "--run", out, "--no-browser"]);
  await giveToken(page, again.token);
  await go("runs/two");
  const editor = region("editor waits for approval");
  await editor.getByText("The evidence: 1 node").click();
  await editor.locator(".evidence summary", { hasText: "site" }).click();
  await editor.getByText("Artifact pages").click();
  await editor.getByText("Prices go up in May.").waitFor();
  expect((await editor.innerText()).replace(/\s+/g, " ")).toMatch(
    /releases 1 effect: record .* cannot fire yet: index .* links failed .* announce .* also waits for a decision on legal/,
  );
  await page.getByText("Next, in a terminal").click();
  await sees(page, `bl approve ${out} --node editor`);
  await region("The graph")
    .getByRole("button", { name: /^links failed/ })
    .click();
  await page.locator(".note", { hasText: "Tried again An earlier attempt failed" }).waitFor();
  await inspect(page, "two-approvals");
  expect((await at.bl("graph", "status", "--run", out)).stdout).toContain("run_state : PAUSED");

  await button(region("legal waits for approval"), "Reject").click();
  await page.getByLabel("Reason").fill("Not before the notice period.");
  await inspect(page, "reject");
  await confirm(page, "Reject");
  await page.getByRole("status").getByText("Not before the notice period.").waitFor();
  await region("The graph")
    .getByRole("button", { name: /^editor skipped/ })
    .waitFor();
  expect(await button(page, "Approve").count()).toBe(0);
  expect(await at.bl("approve", out, "--node=editor")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("the run is over"),
  });
}

describeWith(["chromium"], "reviewing in a browser", () => {
  test("a list goes from the inbox to the checkout; the page keeps its dialogs, says what is so, and has no dead end", async () => {
    const opened = await openProject();
    for (const part of [reviewsAList, sendsTestsBack, keepsDialogs, saysWhatIsSo, hasNoDeadEnds, decidesOnTwoApprovals])
      await part(opened);
  });
});

import { readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { describeWith, writeFiles } from "@bounded-loops/test-support";
import { expect, test } from "vitest";
import { confirm, GRACE_PERIOD_MS, giveToken, inspect, meter, openPage, press, sees, standsAt } from "./browser.ts";
import { durations, fixDurations, tinyLoop } from "./durations.ts";
import { startMonitor } from "./serving.ts";

describeWith(["chromium"], "the monitor, in a browser", () => {
  test("it follows a live loop to DONE, through a reload, steering and its own restart", async () => {
    const at = durations();
    writeFiles(at.home, { "bin/hold-3": "", "bin/hold-4": "" });
    const first = await startMonitor(at);
    const page = await openPage(first.link);
    await sees(page, "No runs yet");
    await sees(page, "claude-code");
    await inspect(page, "no-runs");

    const run = at.start(fixDurations("fix-durations", "--max-cost-usd", "2", "--max-wallclock", "20m"));
    await page.getByRole("link", { name: /fix-durations/ }).click();
    await page.getByRole("button", { name: /Lap 3 the worker is working: read src/ }).waitFor();
    const cheat = await page.locator(".lap", { has: page.locator("[aria-expanded=true]") }).innerText();
    expect(cheat).toMatch(/claimed done[\s\S]*1 edit dropped[\s\S]*All tests pass[\s\S]*fail 2 of 7 tests failed/);
    expect(await page.getByRole("img").getAttribute("aria-label")).toBe("lap 0: 6, lap 1: 4, lap 2: 2");
    expect(await meter(page, "Cost")).toBe("Cost lower bound at least $0.43 of $2.00");
    expect(await meter(page, "Tokens")).toContain("ceiling: none");
    await inspect(page, "running");
    await page.getByText("What it tried").click();
    await page.locator(".removed", { hasText: "a fraction" }).waitFor();

    await page.reload();
    await press(page, "Steer");
    await page.getByLabel("Guidance").fill("Mind the letter case.");
    await press(page, "Send");
    await page.getByRole("textbox", { name: "Token" }).fill("0000-0000-0000");
    await page.keyboard.press("Enter");
    await sees(page, "not this monitor's token");
    await inspect(page, "token");
    await giveToken(page, ` ${first.token.toLowerCase().replaceAll("-", " ")} `);
    await page.locator(".note", { hasText: "Steered Mind the letter case." }).waitFor();

    first.child.kill("SIGINT");
    expect((await first.done).code).toBe(0);
    await sees(page, "The monitor is not answering");
    rmSync(path.join(at.home, "bin/hold-3"));
    const second = await startMonitor(at);
    expect(second.token).not.toBe(first.token);
    await sees(page, "The monitor was restarted");
    await inspect(page, "restarted");
    const cursors = [];
    page.on("request", (request) => request.url().endsWith("/events") && cursors.push(request.postDataJSON().cursor));
    await giveToken(page, second.token);
    await page.getByRole("button", { name: /Lap 4 the worker is working/ }).waitFor();
    rmSync(path.join(at.home, "bin/hold-4"));
    await standsAt(page, "DONE");

    const { json } = await run.done;
    expect(json.status).toBe("DONE");
    expect(Math.min(...cursors.map(({ lines }) => lines))).toBeGreaterThan(8);
    expect(await meter(page, "Cost")).toBe("Cost $0.90 of $2.00");
    await inspect(page, "done");
    await page.getByText("Prompt", { exact: true }).click();
    await page.locator("pre", { hasText: "Mind the letter case." }).waitFor();
    for (const tab of ["Changes", "Settings", "Ledger"]) {
      await press(page, tab);
      await inspect(page, tab.toLowerCase());
    }
    await sees(page, json.ledger_head);
  });

  test("it starts only what was previewed, takes an answer and an approval, and its runs outlive it", async () => {
    const at = durations();
    writeFiles(at.home, {
      "bin/hold": "",
      "bin/asks": `#!/bin/sh\ngrep -q -e --blue && touch seed/ok || echo '{"blocked": "Which colour?"}' > "$BL_REPORT"\n`,
      "bin/waits": '#!/bin/sh\nwhile [ -e "$HOME/bin/hold" ]; do sleep 0.1; done; touch seed/ok\n',
    });
    at.write({ ...tinyLoop("ask-first", "asks", "require_approval: true\n"), ...tinyLoop("slow", "waits") });
    const monitor = await startMonitor(at);
    const page = await openPage(monitor.origin);
    await sees(page, "A link to the monitor works once");
    await inspect(page, "no-link");
    await giveToken(page, monitor.token);
    await page.getByRole("link", { name: "Start", exact: true }).click();
    await sees(page, "bug-fix-red-green");
    await page.getByRole("searchbox").fill("file");
    await inspect(page, "catalog");

    await page.getByRole("button", { name: /^ask-first/ }).click();
    await page.getByLabel("Most time").fill("soon");
    await press(page, "Preview");
    await sees(page, "Expected seconds, or a time such as");
    await inspect(page, "start-form");
    await page.getByLabel("Most time").fill("5 min");
    await press(page, "Preview");
    await sees(page, "3 laps, 5m, no cap on tokens");
    await inspect(page, "preview");
    at.write({ ".bounded-loops/loops/ask-first/seed/readme": "Swapped after the preview.\n" });
    await press(page, "Start");
    await sees(page, "this has changed since the preview");
    expect(at.has(".bounded-loops/runs")).toBe(false);
    await page.keyboard.press("Escape");
    await press(page, "Preview");
    await confirm(page, "Start");

    await standsAt(page, "PAUSE");
    await page.locator(".notice", { hasText: "Which colour?" }).waitFor();
    await inspect(page, "blocked");
    await press(page, "Answer");
    await page.getByLabel("your answer").fill("--blue");
    await press(page, "Preview");
    await confirm(page, "Start");
    await sees(page, "The work waits for your review");
    await inspect(page, "approval");
    await press(page, "Accept");
    await press(page, "Accept");
    await standsAt(page, "DONE");
    const events = at.events(await at.bl("status", "--json"));
    expect(events[0].terms.bounds.max_wallclock_s).toBe(300);
    expect(events).toContainEqual(expect.objectContaining({ type: "approval.decided", by: "tester" }));

    await page.getByRole("link", { name: "Start", exact: true }).click();
    await page.getByRole("button", { name: /^slow/ }).click();
    await press(page, "Preview");
    await confirm(page, "Start");
    await sees(page, "the worker is working");
    await press(page, "Stop");
    await press(page, "Stop");
    await standsAt(page, "KILLED");
    await page.getByRole("dialog").waitFor({ state: "detached" });
    await inspect(page, "killed");
    await press(page, "Resume");
    await press(page, "Preview");
    await confirm(page, "Start");
    await page.getByRole("button", { name: /Lap 2 the worker is working/ }).waitFor();
    monitor.child.kill("SIGKILL");
    await monitor.done;
    rmSync(path.join(at.home, "bin/hold"));
    const status = async () => (await at.bl("status", "--json")).json.status;
    await expect.poll(status, { interval: 500, timeout: GRACE_PERIOD_MS }).toBe("DONE");
  });

  test("the command line, the monitor and the report agree on every run, however it ended", async () => {
    const at = durations();
    const ledger = (id) => path.join(at.dir, ".bounded-loops/runs", id, "ledger.jsonl");
    const named = ["--yes", "--json", "--run-id"];
    await at.bl(...fixDurations("halted", "--max-iterations", "2"));
    await at.bl("run", "bug-fix-red-green", ...named, "replayed");
    await at.bl("until", "sh -c 'echo no database >&2; exit 127'", "--agent-cmd", "true", ...named, "gate-error");
    await at.bl("until", "false", "--agent-cmd", "true", ...named, "altered");
    writeFiles(at.home, { "bin/hold-2": "" });
    const dying = at.start(fixDurations("died"));

    const monitor = await startMonitor(at);
    const page = await openPage(monitor.link);
    await page.getByRole("link", { name: /died/ }).click();
    await page.getByRole("button", { name: /Lap 2 the worker is working/ }).waitFor();
    dying.child.kill("SIGKILL");
    await standsAt(page, "INTERRUPTED");
    await page.getByRole("button", { name: /Lap 2 no verdict/ }).waitFor();

    await page.goto(`${monitor.origin}/#/runs/altered`);
    await standsAt(page, "HALT");
    writeFileSync(ledger("altered"), readFileSync(ledger("altered"), "utf8").replace('"lap":2', '"lap":2 '));
    await standsAt(page, "BROKEN");
    expect(await page.getByRole("button", { name: "Resume" }).count()).toBe(0);
    at.write({ ".bounded-loops/runs/unreadable/ledger.jsonl": "not a ledger\n" });

    const { runs } = (await at.bl("runs", "--json")).json;
    expect(Object.fromEntries(runs.map(({ run_id, status }) => [run_id, status]))).toEqual({
      halted: "HALT",
      replayed: "DONE",
      "gate-error": "ERROR",
      altered: "BROKEN",
      died: "INTERRUPTED",
      unreadable: "BROKEN",
    });
    await page.goto(`${monitor.origin}/#/`);
    for (const { run_id, status } of runs)
      await page.locator(`a[href="#/runs/${run_id}"]`).getByText(status, { exact: true }).waitFor();
    await inspect(page, "runs");

    for (const run of runs.filter(({ run_id }) => run_id !== "unreadable")) {
      const { out } = (await at.bl("report", run.run_id, "--json")).json;
      await page.goto(`${monitor.origin}/#/runs/${run.run_id}`);
      await page.getByRole("heading", { name: run.run_id }).waitFor();
      await inspect(page, run.run_id);
      const report = await openPage(pathToFileURL(out).href);
      const { amount, complete } = run.spent.tokens;
      const tokens = complete || amount ? `${complete ? "" : "at least "}${amount.toLocaleString("en")}` : "unknown";
      for (const view of [page, report]) {
        const shownStatus = [run.status, ...(run.demonstration ? ["demonstration"] : []), run.reason];
        expect(await view.getByRole("status").innerText()).toBe(shownStatus.join(" "));
        expect(await meter(view, "Laps")).toBe(`Laps ${run.laps} of ${run.bounds.max_iterations}`);
        expect(await meter(view, "Tokens")).toContain(` ${tokens} `);
        await press(view, "Ledger");
        await sees(view, run.ledger_head);
      }
      await report.close();
    }
    await page.goto(`${monitor.origin}/#/runs/unreadable`);
    await sees(page, "line 1 is not a JSON object");
  });
});

import { rmSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { describeWith, project, writeFiles } from "@bounded-loops/test-support";
import { expect, test } from "vitest";
import { confirm, giveToken, inspect, meter, openPage, press, sees, standsAt } from "./browser.ts";
import { release } from "./release.ts";
import { startMonitor } from "./serving.ts";

const box = (page, name: RegExp) => page.getByRole("region", { name: "The graph" }).getByRole("button", { name });
const panel = (page) => page.getByRole("region", { name: "The chosen node" });
const boxes = async (page) => (await page.locator(".box").allInnerTexts()).map((text) => text.replace(/\s+/g, " "));

describeWith(["chromium"], "a graph, in a browser", () => {
  test("it is started, answered and approved to its end, and the command line and the arena agree", async () => {
    const at = release();
    writeFiles(at.home, { "bin/hold": "" });
    const monitor = await startMonitor(at);
    const page = await openPage(monitor.origin);
    await giveToken(page, monitor.token);
    await page.getByRole("link", { name: "Start", exact: true }).click();
    await sees(page, "solo-builder-ship");
    await page.getByRole("button", { name: /^release Write the changelog/ }).click();
    await press(page, "Preview");
    await sees(page, "no cap on tokens, $");
    await sees(page, "run echo sent");
    await inspect(page, "graph-preview");
    await confirm(page, "Start");

    await box(page, /changelog running/).waitFor();
    await sees(page, "You can answer once the other nodes have stopped.");
    await box(page, /notes succeeded/).waitFor();
    await inspect(page, "graph-running");
    rmSync(path.join(at.home, "bin/hold"));
    await press(page, "Answer");
    await page.getByLabel("Your answer").fill("No, a minor one.");
    await press(page, "Preview");
    await confirm(page, "Start");
    await sees(page, "sign-off waits for approval by maintainer");
    await standsAt(page, "PAUSE");
    monitor.child.kill("SIGINT");
    await monitor.done;

    const paused = (await at.bl("status", "--json")).json;
    const served = await startMonitor(at, ["graph", "console", "--run", paused.out, "--no-browser"]);
    const view = await openPage(served.link);
    await view.getByText("The evidence: 4 nodes, 1 with no pass from a gate").click();
    await sees(view, paused.questions[0].evidence);
    await view.locator(".evidence summary", { hasText: "version" }).click();
    await view.locator(".evidence").getByText("All its edits").click();
    await view.locator(".evidence .added", { hasText: "1.3.0" }).waitFor();
    await inspect(view, "graph-approval");
    await press(view, "Approve");
    expect((await view.getByRole("dialog").innerText()).replace(/\s+/g, " ")).toMatch(
      /releases 2 effects: record .* can be undone announce run echo sent .*irreversible cannot be undone/,
    );
    await inspect(view, "graph-approve");
    await press(view, "Approve");
    await giveToken(view, served.token);
    await standsAt(view, "DONE");

    await box(view, /^notes/).click();
    await panel(view).getByText("Artifact text").click();
    await panel(view).locator("pre", { hasText: "Durations can have several units." }).first().waitFor();
    await box(view, /^notes/).press("ArrowRight");
    await view.keyboard.press("ArrowLeft");
    await panel(view).getByText("Each gate, on the merged tree").waitFor();
    await inspect(view, "graph-done");

    const done = await at.bl("status", "--json");
    expect(at.events(done).filter(({ type }) => type === "node.decided")).toMatchObject([
      { node: "sign-off", decision: "approved", by: "tester", evidence: paused.questions[0].evidence },
    ]);
    const { out } = (await at.bl("graph", "arena", "--run", paused.out, "--json")).json;
    expect(out).toBe(path.join(paused.out, "arena.html"));
    const arena = await openPage(pathToFileURL(out).href);
    const described = done.json.nodes
      .slice(0, -1)
      .map(
        ({ node_id, state, gate_passed }) =>
          `${node_id} ${state.toLowerCase()} · ${gate_passed ? "gate pass" : "no verdict"}`,
      );
    expect(described).toEqual(expect.arrayContaining(["notes succeeded · no verdict", "triage skipped · no verdict"]));
    for (const each of [view, arena]) {
      expect(await each.getByRole("status").innerText()).toBe(`DONE ${done.json.reason}`);
      expect(await boxes(each)).toEqual([...described, "(result) gathered · no verdict"]);
      expect(await meter(each, "Cost")).toBe("Cost lower bound at least $0.11 ceiling: none");
    }
    const asked = at.events(done).findIndex(({ type }) => type === "node.asked");
    await arena.getByRole("slider").fill(String(asked + 1));
    await box(arena, /sign-off waiting/).waitFor();
    expect(await arena.getByRole("button", { name: "Approve" }).count()).toBe(0);
  });

  test("a report shows a fan-out's items, and replays to before there were any", async () => {
    const at = project({});
    const { json } = await at.bl("graph", "run", "sheet-totals", "--execute", "--json");
    const page = await openPage(pathToFileURL((await at.bl("report", "--json")).json.out).href);
    await standsAt(page, "PAUSE");
    expect((await boxes(page)).map((text) => text.split(" ")[0])).toEqual(json.nodes.map(({ node_id }) => node_id));
    await box(page, /^total succeeded/).click();
    await sees(page, `${json.fan_outs[0].material_bytes.toLocaleString("en")} bytes of material`);
    await inspect(page, "fan-out");
    await panel(page)
      .getByRole("button", { name: /total\[2\]/ })
      .click();
    await panel(page).getByRole("heading", { name: "total[2]" }).waitFor();
    await page.getByRole("slider").press("Home");
    await box(page, /^total pending/).waitFor();
  });

  test("a failed node is tried again from its panel, and a rejection fires nothing", async () => {
    const at = release();
    writeFiles(at.home, { "bin/idle": "", "bin/minor": "" });
    const halted = await at.bl("graph", "run", "release", "--execute", "--max-iterations", "1", "--json");
    const served = await startMonitor(at, ["graph", "watch", "--no-browser"]);
    const page = await openPage(served.link);
    await standsAt(page, "HALT");
    await box(page, /changelog failed · gate fail/).waitFor();
    await inspect(page, "graph-failed");
    rmSync(path.join(at.home, "bin/idle"));
    await press(page, "Try again");
    await press(page, "Preview");
    await giveToken(page, served.token);
    await confirm(page, "Start");
    await press(page, "Reject");
    await press(page, "Reject");
    await box(page, /sign-off failed · no verdict/).waitFor();
    await standsAt(page, "HALT");
    expect(await page.getByRole("button", { name: /Try again|Resume/ }).count()).toBe(0);
    expect(at.events(halted).map(({ type }) => type)).not.toContain("effect.intended");
  });
});

import { copyFileSync, rmSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { describeWith, project, writeFiles } from "@bounded-loops/test-support";
import { expect, test } from "vitest";
import { inspect, meter, openPage, press, sees, standsAt } from "./browser.ts";
import { durations } from "./durations.ts";
import { startMonitor } from "./serving.ts";

const hostile = (from: string) => `</script><!--<img src=x onerror=alert(1)><script>alert(1)</script>${from}`;
const FILE = "<img src=x onerror=alert(1)>.html";

describeWith(["chromium"], "a report, opened from disk", () => {
  test("plots each number of a race to improve, as the terminal does, and the monitor above the result", async () => {
    const repo = project({ cost: "100\n" });
    const flags = ["--lower", "--goal", "60", "--check", "true", "--no-control", "--yes"];
    const worker = repo.worker("echo $((50 + 10 * BL_CANDIDATE)) > cost");
    const { stdout } = await repo.bl("improve", "cat cost", ...worker, "--race=2", ...flags);
    expect(stdout).toMatch(/#1 +lap 1 +60 █+ +kept, the best\n +#2 +lap 1 +70 ░+ +another was kept/);
    const page = await openPage(pathToFileURL((await repo.bl("report", "--json")).json.out).href);
    await sees(page, "The number per lap (lower is better)");
    expect(await page.getByRole("img").getAttribute("aria-label")).toBe("lap 0: 100, lap 1 #1: 60, lap 1 #2: 70");
    expect(await page.locator(".lap [aria-expanded=true]").innerText()).toContain("candidate 1");

    const monitor = await openPage((await startMonitor(repo)).link);
    await monitor.getByRole("link", { name: "cat cost" }).click();
    const result = monitor.getByRole("region", { name: "The result is ready to apply" });
    expect(await result.innerText()).toMatch(/The number per lap[\s\S]*from the base to the result\s+100 → 60/);
  });

  test("shows hostile text as text, needs nothing else, and replays by keyboard", async () => {
    const at = durations();
    writeFiles(at.home, {
      "bin/report.json": JSON.stringify({ notes: `${hostile("notes")} \u202egnp.exe`, claimed_done: true }),
      "bin/page.html": `${hostile("edit")}\n`,
      "bin/said.txt": `${"a long line ".repeat(400)}\n${hostile("worker")}\n`,
      "bin/gate.txt": `${hostile("gate")}\n`,
      "bin/gate": '#!/bin/sh\ncat "$HOME/bin/gate.txt"; exit 1\n',
      "bin/worker": `#!/bin/sh\ncd "$HOME/bin"; cat said.txt; cp report.json "$BL_REPORT"; cp page.html "$OLDPWD/${FILE}"\n`,
    });
    const flags = ["--task", hostile("task"), "--max-iterations", "1", "--yes", "--json"];
    const run = await at.bl("until", "gate", "--agent-cmd", "worker", ...flags);
    const { out } = (await at.bl("report", "--json")).json;
    expect((await at.bl("report", "--out", run.json.ledger_path)).said).toContain("exists and is not a report");
    const copy = path.join(at.root, "attached.html");
    copyFileSync(out, copy);
    rmSync(path.dirname(out), { recursive: true });

    const page = await openPage(pathToFileURL(copy).href);
    await standsAt(page, "HALT");
    for (const title of ["Prompt", "Worker's output"]) await page.getByText(title, { exact: true }).click();
    for (const from of ["task", "notes", "edit", "worker", "gate"]) await sees(page, hostile(from));
    await sees(page, FILE);
    await sees(page, "⟨U+202E⟩gnp.exe");
    expect(await page.locator("#page :is(img, script, a, form, iframe)").count()).toBe(0);
    expect(await meter(page, "Cost")).toBe("Cost unknown of $10.00");
    await inspect(page, "report");

    await page.getByRole("slider").press("Home");
    await standsAt(page, "replay");
    expect(await meter(page, "Laps")).toBe("Laps 0 of 1");
    await press(page, "Replay");
    await standsAt(page, "HALT");
  });
});

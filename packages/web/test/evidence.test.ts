import { pathToFileURL } from "node:url";
import { CALC, describeWith, LOOSEN, PRINTER, PRINTER_TEST, project, SPECIAL_CASE } from "@bounded-loops/test-support";
import { expect, test } from "vitest";
import { giveToken, inspect, openPage, press, sees, standsAt } from "./browser.ts";
import { startMonitor } from "./serving.ts";

describeWith(["chromium"], "single tests, in a browser", () => {
  test("doubts and changed tests stand beside the button that accepts them, and the report keeps them", async () => {
    const repo = project({ ...CALC, ...PRINTER_TEST, "check.sh": "node --test\n" });
    const worker = `[ $BL_LAP = 1 ] && echo '# tests' >> check.sh && exit; ${SPECIAL_CASE}; ${LOOSEN}`;
    const flags = ["--known-failure=*printer", "--max-iterations=2", "--no-control", "--run-id=r"];
    const { json, said } = await repo.until("sh check.sh", worker, ...flags);
    expect(json.status, said).toBe("PAUSE");

    const monitor = await startMonitor(repo, ["monitor", "r", "--no-browser"]);
    const page = await openPage(monitor.link);
    const asked = page.getByRole("region", { name: "The work waits for your review" });
    for (const text of [json.doubts[0].reason, json.proposals[0].reason, PRINTER])
      await asked.getByText(text).first().waitFor();
    await page.locator(".notice", { hasText: "Left out of the result" }).getByText("check.sh").first().waitFor();
    await page.getByRole("button", { name: /Lap 1.*narrowed/ }).waitFor();
    await page.getByRole("button", { name: /Lap 2.*in doubt/ }).waitFor();
    await inspect(page, "doubted");
    await press(page, "Accept");
    await page.getByLabel("Leave it for later").check();
    await press(page, "Accept");
    await giveToken(page, monitor.token);
    await standsAt(page, "DONE");
    await sees(page, "The result is ready to apply");
    await inspect(page, "ready");

    const report = await openPage(pathToFileURL((await repo.bl("report", "--json")).json.out).href);
    await sees(report, "The pass was examined");
    await sees(report, json.doubts[0].reason);
    await inspect(report, "accepted");
  });
});

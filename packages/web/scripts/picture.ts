// Takes the picture in the README, of a real run with a scripted worker.
import { fileURLToPath } from "node:url";
import { writeFiles } from "@bounded-loops/test-support";
import { test } from "vitest";
import { openPage, sees } from "../test/browser.ts";
import { durations, fixDurations } from "../test/durations.ts";
import { startMonitor } from "../test/serving.ts";

test("picture", async () => {
  const at = durations();
  writeFiles(at.home, { "bin/hold-3": "" });
  at.start(fixDurations("fix-durations", "--max-cost-usd", "2", "--max-tokens", "500000", "--max-wallclock", "20m"));
  const page = await openPage((await startMonitor(at)).link);
  await page.setViewportSize({ width: 1100, height: 800 });
  await page.getByRole("link", { name: /fix-durations/ }).click();
  await sees(page, "the worker is working: read");
  await page.locator(".diff").waitFor();
  await page.mouse.move(0, 0);
  const { y, height } = await page.locator(".lap-body .notice").boundingBox();
  await page.screenshot({
    path: fileURLToPath(new URL("../../../docs/monitor.png", import.meta.url)),
    fullPage: true,
    clip: { x: 0, y: 0, width: 1100, height: y + height + 10 },
  });
});

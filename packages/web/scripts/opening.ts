// Makes a run of 1,000 laps and a graph of 500 nodes, and prints how long each takes to open.
import { cpSync, existsSync, statSync } from "node:fs";
import { loadavg } from "node:os";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { type Project, project } from "@bounded-loops/test-support";
import { test } from "vitest";
import { inspect, openPage } from "../test/browser.ts";
import { startMonitor } from "../test/serving.ts";

const TIMES = 5;
const QUICKLY = ["--run-id", "large", "--isolation", "none", "--yes", "--json"];

/** The runs take minutes to make, so they are kept for the next time. */
const KEPT = fileURLToPath(new URL("../node_modules/.cache/opening", import.meta.url));

/** From the start of the navigation to the frame after `ready` is drawn, by the page's own clock. */
async function timeToOpen(url: string, ready: string, name?: string): Promise<number> {
  const watch = `window.opened = (async () => {
    const frame = () => new Promise(requestAnimationFrame);
    while (!document.querySelector(${JSON.stringify(ready)})) await frame();
    await frame();
    return performance.now();
  })()`;
  const page = await openPage(url, watch);
  const ms = await page.evaluate(() => window.opened);
  if (name && process.env.BL_SCREENSHOTS) await inspect(page, name);
  await page.close();
  return Math.round(ms);
}

async function measure(at: Project, name: string, ready: string, make: () => ReturnType<Project["bl"]>) {
  // The whole project is kept, since a run's store borrows the objects of its repository.
  const dir = path.join(KEPT, name, ".bounded-loops/runs/large");
  if (!existsSync(dir)) await make().then(() => cpSync(at.dir, path.join(KEPT, name), { recursive: true }));
  const { out, laps } = (await at.bl("report", dir, "--json")).json;
  const [monitor, report] = [[], []];
  for (let time = 0; time < TIMES; time += 1) {
    // A new server each time, so that the page finds nothing read already.
    const { link, child } = await startMonitor(at, ["monitor", dir, "--no-browser"]);
    monitor.push(await timeToOpen(link, ready));
    child.kill("SIGINT");
    report.push(await timeToOpen(pathToFileURL(out).href, ready, time === TIMES - 1 ? name : undefined));
  }
  const described = (times: number[]) => times.toSorted((a, b) => a - b).join(", ");
  const size = (statSync(out).size / 1e6).toFixed(1);
  console.log(
    `${name} (${laps} laps): monitor ${described(monitor)} ms; report ${described(report)} ms, ${size} MB; load ${loadavg()[0]}`,
  );
}

test("1,000 laps", async () => {
  const at = project({ lap: "0\n" });
  await measure(at, "1000-laps", ".lap-body .diff", () =>
    at.until("grep -q never lap", "echo $BL_LAP > lap", "--max-iterations", "1000", ...QUICKLY),
  );
});

test("500 nodes", async () => {
  const WIDTH = 20;
  const nodes = Array.from({ length: 500 }, (_, index) => {
    const row = index - (index % WIDTH) - WIDTH;
    const needs = row < 0 ? [] : [`n${index - WIDTH}`, `n${row + ((index + 1) % WIDTH)}`];
    return { id: `n${index}`, run: "true", needs };
  });
  const at = project({ "graph.json": JSON.stringify({ name: "wide", nodes }) });
  await measure(at, "500-nodes", ".box", () => at.bl("graph", "run", "graph.json", "--execute", ...QUICKLY));
});

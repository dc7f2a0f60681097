// Keeps the folders of remote runs up to date while the monitor shows them.
import { setTimeout as sleep } from "node:timers/promises";
import { fetchRun, isRemote, runDirs } from "@bounded-loops/core/internal/runs";
import type { Project } from "@bounded-loops/core/internal/system";

const POLL_MS = 2000;
/** A fetch blocks the page's requests, so each is followed by a pause several times as long. */
const PAUSE_FACTOR = 4;

export async function keepFetching(project: Project, runDir: string | undefined): Promise<never> {
  for (; ; await sleep(POLL_MS)) {
    for (const dir of new Set([...(runDir ? [runDir] : []), ...runDirs(project)].filter(isRemote))) {
      const beganMs = performance.now();
      fetchRun(project, dir);
      await sleep((performance.now() - beganMs) * PAUSE_FACTOR);
    }
  }
}

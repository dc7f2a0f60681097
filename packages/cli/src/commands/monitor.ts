import { once } from "node:events";
import { fstatSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { fetchRun, findRunDir, isRemote, runDirs } from "@bounded-loops/core/internal/runs";
import { exec, type Project, projectRootOf } from "@bounded-loops/core/internal/system";
import { serve } from "@bounded-loops/web";
import { interruption } from "../interruption.ts";
import { type CommonOptions, projectFor } from "../locate.ts";
import { hostOf } from "../monitor/host.ts";
import { facts } from "../terminal/layout.ts";
import { print, styled } from "../terminal/print.ts";

interface ServerFlags extends CommonOptions {
  port?: number;
  browser: boolean;
}

/** The link is visible in the browser's command line, so it expires soon if unused. */
const LAUNCH_MS = 60_000;

export const monitor = (given: string | undefined, flags: ServerFlags) =>
  given === undefined ? serveUntilStopped(projectFor(flags), undefined, flags) : monitorRun(given, flags);

export function monitorRun(given: string | undefined, flags: ServerFlags): Promise<void> {
  const here = projectFor(flags);
  const runDir = findRunDir(here, given);
  const root = projectRootOf(runDir);
  return serveUntilStopped(root ? projectFor({ workspace: root }) : here, runDir, flags);
}

async function serveUntilStopped(project: Project, runDir: string | undefined, flags: ServerFlags): Promise<void> {
  const isElsewhere = project.root !== projectFor({}).root;
  const stopped = once(interruption(), "abort");
  const { token, link, close } = await serve(hostOf({ project, runDir, isElsewhere }), flags.port);
  void keepFetching(project, runDir);
  const isOnDisk = fstatSync(process.stdout.fd).isFile();
  print(
    styled("bold", `Monitoring ${project.root}`),
    ...facts({
      open: link(Number.POSITIVE_INFINITY),
      token: isOnDisk ? "withheld, since this output is a file that a worker could read" : token,
    }),
    styled("dim", "The link works once, and is read-only. To act, or to sign in again, type the token in the page."),
    styled("dim", "Ctrl-C ends the monitor. Runs go on without it."),
  );
  if (flags.browser) openBrowser(link(LAUNCH_MS));
  await stopped;
  close();
}

/** The link has been printed too, so a missing browser is ignored. */
function openBrowser(link: string): void {
  const program = process.env.BROWSER || (process.platform === "darwin" ? "open" : "xdg-open");
  exec(program, [link], { detached: true, stdio: "ignore" }).unref();
}

const POLL_MS = 2000;
/** A fetch blocks the page's requests, so each is followed by a pause several times as long. */
const PAUSE_FACTOR = 4;

/** Keeps the folders of remote runs up to date while the monitor shows them. */
async function keepFetching(project: Project, runDir: string | undefined): Promise<never> {
  for (; ; await sleep(POLL_MS)) {
    for (const dir of new Set([...(runDir ? [runDir] : []), ...runDirs(project)].filter(isRemote))) {
      const beganMs = performance.now();
      fetchRun(project, dir);
      await sleep((performance.now() - beganMs) * PAUSE_FACTOR);
    }
  }
}

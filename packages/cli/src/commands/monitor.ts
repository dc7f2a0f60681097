import { once } from "node:events";
import { fstatSync } from "node:fs";
import { findRunDir } from "@bounded-loops/core/internal/runs";
import { type Project, projectRootOf } from "@bounded-loops/core/internal/system";
import { serve } from "@bounded-loops/web";
import { EXIT, type ExitCode } from "../exit.ts";
import { interruption } from "../interruption.ts";
import { type CommonOptions, projectFor } from "../locate.ts";
import { openBrowser } from "../monitor/browser.ts";
import { hostOf } from "../monitor/host.ts";
import { keepFetching } from "../monitor/remote.ts";
import { facts } from "../terminal/layout.ts";
import { print, styled } from "../terminal/print.ts";

interface ServerFlags extends CommonOptions {
  port?: number;
  browser: boolean;
}

/** The link is visible in the browser's command line, so it expires soon if unused. */
const LAUNCH_MS = 60_000;

export const monitor = (given: string | undefined, flags: ServerFlags): Promise<ExitCode> =>
  given === undefined ? serveUntilStopped(projectFor(flags), undefined, flags) : monitorRun(given, flags);

export function monitorRun(given: string | undefined, flags: ServerFlags): Promise<ExitCode> {
  const here = projectFor(flags);
  const runDir = findRunDir(here, given);
  const root = projectRootOf(runDir);
  return serveUntilStopped(root ? projectFor({ workspace: root }) : here, runDir, flags);
}

async function serveUntilStopped(project: Project, runDir: string | undefined, flags: ServerFlags): Promise<ExitCode> {
  const stopped = once(interruption(), "abort");
  const { token, link, close } = await serve(hostOf(project, runDir), flags.port ?? 0);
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
  return EXIT.done;
}

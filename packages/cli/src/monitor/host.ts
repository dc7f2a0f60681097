// What the command line does for the monitor. Whatever runs a worker or a gate is another `bl`, never this one.

import { statSync } from "node:fs";
import path from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { Refusal, showCommand } from "@bounded-loops/core";
import { readGraphRun } from "@bounded-loops/core/internal/ledger";
import { newRunLocation } from "@bounded-loops/core/internal/runs";
import { type Project, spawnDetached } from "@bounded-loops/core/internal/system";
import { decisionOn } from "@bounded-loops/graph";
import type { MonitorHost, PendingRun, PreviewRequest } from "@bounded-loops/web";
import * as z from "zod";
import { agentNames, checkAgent } from "../health.ts";
import { identity } from "../identity.ts";
import { engineFor } from "../plugins.ts";
import { ASK_VARIABLE, Asked } from "./ask.ts";
import { startables } from "./library.ts";

const control = () => import("../remote/control.ts");

export const hostOf = (project: Project, runDir: string | undefined): MonitorHost => ({
  project,
  runDir,
  identity: identity(),
  openEngine: () => engineFor({ workspace: project.root }),
  async agents() {
    const engine = await engineFor({ workspace: project.root });
    return Promise.all(agentNames(engine).map((name) => checkAgent(engine, name)));
  },
  library: () => startables(project).map(({ item }) => item),
  hold: (order) => hold(project, order),
  remote: {
    stop: async (run) => void (await (await control()).stopRemote(project, run)),
    steer: async (run, text) => (await control()).steerRemote(project, run, text),
    decide: async (run, decision) => (await control()).decideRemote(project, run, decision),
  },
  async decideNode(dir, given) {
    const request = { ...given, by: identity() };
    // This refuses other evidence, and a decision that someone else has made the other way.
    const isRecorded = () => decisionOn(readGraphRun(dir), request).idempotent;
    if (!isRecorded()) await spawnBl(project, ["approve", dir, ...flagsOf(given)]).until(isRecorded);
  },
});

/** Joined by `=`, a value cannot be taken for another flag. */
const flagsOf = (values: Record<string, string | undefined>): string[] =>
  Object.entries(values).flatMap(([name, value]) => (value === undefined ? [] : `--${name}=${value}`));

function commandFor(project: Project, order: PreviewRequest): { args: string[]; dir: string; digest?(): unknown } {
  if (order.do === "resume") {
    const { runDir, answer, node, retry, flags } = order;
    return { args: ["resume", runDir, ...flagsOf({ ...flags, node, retry, answer })], dir: runDir };
  }
  const found = startables(project).find(({ item }) => item.origin === order.origin && item.name === order.name);
  if (!found) throw new Refusal(`there is nothing named ${order.name} to start`);
  const { args, digest } = found.locate();
  const { id, dir } = newRunLocation(project, undefined);
  return { args: [...args, ...flagsOf({ ...order.flags, "run-id": id })], dir, digest };
}

async function hold(project: Project, order: PreviewRequest): Promise<PendingRun> {
  const { args, dir, digest } = commandFor(project, order);
  const previewed = await digest?.();
  const child = spawnBl(project, args);
  const size = () => statSync(path.join(dir, "ledger.jsonl"), { throwIfNoEntry: false })?.size ?? 0;
  const before = size();
  return {
    shown: {
      ...(await child.preview()),
      command: showCommand(["bl", ...args.map((word) => word.replace(`${project.root}/`, ""))]),
    },
    cancel: child.cancel,
    async start() {
      try {
        // The waiting process has resolved its settings, but it reads a package's files only when it begins.
        if ((await digest?.()) !== previewed || size() !== before)
          throw new Refusal("this has changed since the preview. Preview it again.");
      } catch (error) {
        child.cancel();
        throw error;
      }
      await child.confirm();
      await child.until(() => size() > before);
      return path.basename(dir);
    },
  };
}

const POLL_MS = 100;
const Result = z.object({ reason: z.string() });

/** A `bl` command that the monitor starts. It outlives the monitor and its Ctrl-C. */
function spawnBl({ root }: Project, args: string[]) {
  const argv = [process.argv[1] ?? "", ...args, "--json", `--workspace=${root}`];
  const { stdout, next, confirm, close } = spawnDetached(argv, root, { ...process.env, [ASK_VARIABLE]: "1" }, "pipe");
  /** Resolves, when it has ended, to the reason that it gave. */
  const ended = Promise.resolve(stdout && text(stdout))
    .then((output) => new Refusal(Result.parse(JSON.parse(output ?? "")).reason))
    .catch(() => new Refusal("its process ended without saying why"));
  return {
    confirm,
    cancel: close,
    preview: async () => Asked.parse((await next()) ?? (await Promise.reject(await ended))),
    /** Waits for what it was started for to show in the record, and throws if it ends first. */
    async until(isRecorded: () => boolean): Promise<void> {
      while (!isRecorded()) {
        const refusal = await Promise.race([sleep(POLL_MS), ended]);
        if (refusal && !isRecorded()) throw refusal;
      }
    },
  };
}

// What the command line does for the monitor.

import { statSync } from "node:fs";
import path from "node:path";
import { Refusal, showCommand } from "@bounded-loops/core";
import { checksOfProject } from "@bounded-loops/core/internal/prepare";
import { newRunLocation } from "@bounded-loops/core/internal/runs";
import type { Project } from "@bounded-loops/core/internal/system";
import type { MonitorHost, PendingRun, PreviewRequest } from "@bounded-loops/web";
import { agentNames, checkAgent } from "../health.ts";
import { identity } from "../identity.ts";
import { engineFor } from "../plugins.ts";
import { startables } from "./library.ts";
import { applyResult, decideNode } from "./review.ts";
import { flagsOf, spawnBl } from "./spawn.ts";

const control = () => import("../remote/control.ts");

export const hostOf = (place: Pick<MonitorHost, "project" | "runDir" | "isElsewhere">): MonitorHost => {
  const { project } = place;
  return {
    ...place,
    identity: identity(),
    openEngine: () => engineFor({ workspace: project.root }),
    async agents() {
      const engine = await engineFor({ workspace: project.root });
      return Promise.all(agentNames(engine).map((name) => checkAgent(engine, name)));
    },
    library: () => startables(project).map(({ item }) => item),
    testCommands: () => testCommands(project),
    hold: (order) => hold(project, order),
    remote: {
      stop: async (run) => void (await (await control()).stopRemote(project, run)),
      steer: async (run, text) => (await control()).steerRemote(project, run, text),
      decide: async (run, given) => (await control()).decideRemote(project, run, given),
    },
    decideNode: (dir, given) => decideNode(project, dir, given),
    apply: (dir, request) => applyResult(project, dir, request),
  };
};

/** The project's test commands, if it has several and none is set. */
async function testCommands({ root }: Project): Promise<string[]> {
  const found = checksOfProject(await engineFor({ workspace: root, cwd: root }));
  return "tests" in found ? found.tests.map(({ command }) => command) : [];
}

function commandFor(project: Project, order: PreviewRequest): { args: string[]; dir: string; digest?(): unknown } {
  if (order.do === "resume") {
    const { runDir, answer, node, retry, flags } = order;
    return { args: ["resume", runDir, ...flagsOf({ ...flags, node, retry, answer })], dir: runDir };
  }
  const { id, dir } = newRunLocation(project, undefined);
  if (order.do === "task") {
    const { task, kind, check, flags } = order;
    return {
      args: ["do", ...flagsOf({ ...flags, ...(kind && { [kind]: true }), check, "run-id": id }), "--", task],
      dir,
    };
  }
  const found = startables(project).find(({ item }) => item.origin === order.origin && item.name === order.name);
  if (!found) throw new Refusal(`there is nothing named ${order.name} to start`);
  const { args, digest } = found.locate();
  return { args: [...args, ...flagsOf({ ...order.flags, "run-id": id })], dir, digest };
}

async function hold(project: Project, order: PreviewRequest): Promise<PendingRun> {
  // A request names a command from the project's own list, and never supplies one.
  if (order.do === "task" && order.check && !(await testCommands(project)).includes(order.check))
    throw new Refusal(`${order.check} is not one of this project's test commands`);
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
        // The waiting process looks at the files that it listed, but not at a manifest or at new ones.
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

import { existsSync, mkdirSync, readdirSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { Refusal } from "@bounded-loops/core";
import { resolveBounds, type Spec } from "@bounded-loops/core/internal/model";
import type { Job, UntilRequest } from "@bounded-loops/core/internal/prepare";
import { stringify } from "yaml";
import { type RunFlags, requestFrom } from "./run-flags.ts";

export function refuseUnlessEmpty(dir: string): void {
  const isTaken = existsSync(dir) && (!statSync(dir).isDirectory() || readdirSync(dir).length > 0);
  if (isTaken) throw new Refusal(`${dir} exists, and is not an empty folder. Name a new one.`);
}

/** Writes a loop that was given on the command line as a package that `bl run` repeats. */
export function saveLoop(dir: string, job: Job, request: UntilRequest, flags: RunFlags, runner: Spec): void {
  const some = (list: readonly string[] | undefined) => (list?.length ? list : undefined);
  const options = Object.fromEntries(Object.keys(flags.runnerOption ?? {}).map((key) => [key, runner[key]]));
  const implied = flags.runnerOption ? runner.kind : flags.agentCmd && "shell";
  const kind = flags.runner ?? implied;
  const loop = {
    name: path.basename(path.resolve(dir)),
    description: "Work on this repository until the gate passes.",
    base: "repository",
    scope: some(request.scope),
    forbid: some(request.forbid),
    allow: some(request.allow),
    held_out: some(request.heldOut),
    unlent: some(request.unlent),
    setup: request.setup,
    gate_network: flags.gateNetwork,
    egress: flags.egress,
    allow_hosts: some(flags.allowHost),
    must_fail_first: job.mustFailFirst || undefined,
    runner:
      kind || flags.env
        ? {
            default: kind,
            agent_cmd: flags.agentCmd,
            model: kind && flags.model,
            ...options,
            env_passthrough: some(flags.env),
          }
        : undefined,
    gate: job.gate.spec,
  };
  const yaml = (value: object) => stringify(value, { version: "1.1", directives: false, lineWidth: 0 });
  mkdirSync(dir, { recursive: true });
  writeFileSync(path.join(dir, "loop.yaml"), yaml(loop));
  writeFileSync(path.join(dir, "bounds.yaml"), yaml(resolveBounds(requestFrom(flags).bounds ?? {})));
  writeFileSync(path.join(dir, "PROMPT.md"), `${job.task.trimEnd()}\n`);
}

import { showCommand } from "@bounded-loops/core";
import { describeSetting, showLimits, specPage, usualBounds } from "@bounded-loops/core/internal/model";
import { lintLoop, specOf } from "@bounded-loops/core/internal/prepare";
import { findLoop } from "../catalog.ts";
import type { CommonOptions } from "../locate.ts";
import { engineFor } from "../plugins.ts";
import { facts } from "../terminal/layout.ts";
import { printResult, styled } from "../terminal/print.ts";

export async function show(given: string, options: CommonOptions): Promise<void> {
  const engine = await engineFor(options);
  const found = await lintLoop(engine, findLoop(engine.project, given));
  const { name, description, role, pattern, rung, runner, gate, inputs, forbid, setup } = found.loop;
  const bounds = usualBounds(found.bounds);
  const settings = { ...found.gate.made.settings, ...found.loop.settings };
  const waits = specOf(found).needs_approval;
  const document = {
    name,
    description,
    path: found.dir,
    role,
    pattern,
    rung,
    runner,
    gate,
    inputs,
    settings,
    forbid,
    bounds,
  };
  printResult(options, { ...document, approval_required: waits, content_hash: found.digest }, () => [
    [styled("bold", name), `: ${description}`],
    ...facts({
      gate: found.gateLabel,
      setup: setup && showCommand(setup),
      worker: runner?.default ?? "an installed agent",
      inputs: Object.entries(inputs).map(
        ([port, { path, description: about }]) =>
          `--input ${port}=FILE, in place of ${path}${about ? `: ${about}` : ""}`,
      ),
      settings: Object.entries(settings).map(([key, setting]) => {
        const usual = setting.default === undefined ? "" : `; default: ${String(setting.default) || "none"}`;
        return `--set ${key}=VALUE: ${setting.description} (${describeSetting(setting)}${usual})`;
      }),
      forbid: forbid.join(", "),
      "at most": showLimits(bounds),
      rung: `${rung}${waits ? ": a pass waits for a person" : ""}`,
      role: role.join(", "),
      path: found.dir,
      digest: found.digest,
    }),
  ]);
}

export async function spec(given: string, options: CommonOptions): Promise<void> {
  const engine = await engineFor(options);
  const found = specOf(await lintLoop(engine, findLoop(engine.project, given)));
  printResult(options, { subcommand: "spec", ...found }, () => [specPage(found).trimEnd()]);
}

import path from "node:path";
import { defineRunner, type Host, type Runner, showCommand, type WorkContext } from "@bounded-loops/core";
import * as z from "zod";
import type { Launch } from "../agent/define.ts";
import { promptArgument } from "../agent/turn.ts";
import { agentRunner } from "./agent-runner.ts";
import { profileReader } from "./events.ts";
import { Profile } from "./format.ts";

export const profile = defineRunner({
  description: "An agent CLI that a [runners.NAME] table in config.toml describes.",
  options: Profile,
  create,
});

/** A profile that ships with us. The user's options replace its keys one by one. */
export const documented = (description: string, data: z.input<typeof Profile>) =>
  defineRunner({
    description,
    fromDocumentation: true,
    options: z.preprocess((options: object) => ({ ...data, ...options }), Profile),
    programs: [{ name: data.command.replace(/ .*/, ""), install: String(data.install) }],
    create,
  });

function create(profile: Profile, host: Host): Runner {
  const { usage, total, model } = profile;
  const counts = usage ?? total;
  const meters = counts ? (counts.cost_usd ? "cost" : "tokens") : "nothing";
  const [program = "", ...args] = profile.command;
  // A prompt at the very end stays there, in case `--` comes before it.
  const tail = args.at(-1) === "{prompt}" && args.at(-2) === "--" ? args.splice(-2) : [];
  const template = [program, ...args, ...(model ? profile.model_args : []), ...tail];
  const runner = agentRunner(profile, template, meters, host, () => ({
    launch: (home, context) => launch(template, model, home, context),
    reader: (recorder) => profileReader(profile, recorder),
  }));
  const label = showCommand(template.map((word) => word.replace("{model}", () => model ?? "")));
  return { ...runner, label, overshoot: counts && (usage ? "one model call" : "one whole turn") };
}

function launch(template: string[], model: string | undefined, home: string, { prompt, cwd }: WorkContext): Launch {
  const name = ".bounded-loops-prompt.md";
  const file = path.join(home, name);
  const values: Record<string, string | undefined> = {
    prompt: promptArgument(prompt, file),
    prompt_file: file,
    workspace: cwd,
    model,
  };
  return {
    // One pass, so that a placeholder inside the prompt stays text.
    argv: template.map((word) => word.replace(/(?<!\$)\{(\w+)\}/g, (whole, key) => values[key] ?? whole)),
    stdin: template.some((word) => /(?<!\$)\{prompt(_file)?\}/.test(word)) ? "" : prompt,
    env: {},
    files: { [name]: prompt },
  };
}

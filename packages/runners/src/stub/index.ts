import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import path from "node:path";
import { defineRunner, Refusal, type Runner } from "@bounded-loops/core";
import * as z from "zod";
import { copyInto } from "../callable/call.ts";
import { InnerPath, type Recording, readCassette, replay } from "./cassette.ts";

const DEFAULT_CASSETTE = "cassettes/default.json";

export const stub = defineRunner({
  description: "Replays a loop package's recorded work: its fix/ folder, a cassette or a script. It needs no agent.",
  options: z.strictObject({
    cassette: InnerPath.optional(),
    /** A folder for each lap, laid over seed/. The last one repeats. */
    laps: z.array(InnerPath).min(1).optional(),
    /** A Node script that replaces a model, with the prompt on its standard input. */
    script: InnerPath.optional(),
  }),
  create({ cassette, laps, script }, { packageDir }) {
    if (!packageDir)
      throw new Refusal("the stub runner replays a loop package's recorded fix, so it works only with bl run");
    if (script && (cassette || laps)) throw new Refusal("the stub runner takes a script or a recording, not both");
    if (script) return scripted(packageDir, script);
    const file =
      cassette ?? (!laps && existsSync(path.join(packageDir, DEFAULT_CASSETTE)) ? DEFAULT_CASSETTE : undefined);
    const folders = laps ?? ["fix"];
    const recordingOf = file ? readCassette(path.join(packageDir, file)) : fromFolders(packageDir, folders);
    return {
      label: `stub, replaying ${file ?? folders.map((folder) => `${folder}/`).join(", ")}`,
      meters: "totals",
      demonstration: true,
      async work({ dir, lap }) {
        const recording = recordingOf(lap);
        if (!recording) return { outcome: "failed", reason: `${file} has nothing recorded for lap ${lap}` };
        replay(recording, dir);
        const { claimedDone, output, tokens } = recording;
        return { outcome: "finished", claimedDone, output, total: { tokens, costUsd: 0 } };
      },
    };
  },
});

function fromFolders(packageDir: string, folders: string[]): (lap: number) => Recording | undefined {
  const missing = folders.find((folder) => !existsSync(path.join(packageDir, folder)));
  if (missing)
    throw new Refusal(
      `the stub runner has nothing to replay: ${packageDir} has no ${missing}/ folder. Add one, or name an agent with --runner.`,
    );
  return (lap) => {
    const folder = path.join(packageDir, folders[Math.min(lap, folders.length) - 1] ?? "");
    const writes = readdirSync(folder, { recursive: true, encoding: "utf8" }).flatMap((name) => {
      const stats = statSync(path.join(folder, name));
      return stats.isFile()
        ? { path: `seed/${name}`, content: readFileSync(path.join(folder, name)), mode: stats.mode }
        : [];
    });
    return { writes, claimedDone: true, tokens: 0 };
  };
}

/** A package's script in the place of a model. It asks for no key and no host. */
function scripted(packageDir: string, script: string): Runner {
  const file = path.join(packageDir, script);
  if (!existsSync(file)) throw new Refusal(`the stub runner's script ${script} is not in ${packageDir}`);
  return {
    label: `stub, running ${script}`,
    meters: "totals",
    demonstration: true,
    async work({ exec, prompt, scratch }) {
      await copyInto(scratch, file);
      const { code, output } = await exec([process.execPath, path.join(scratch, path.basename(file))], {
        stdin: prompt,
      });
      const warning = code ? `${script} exited ${code}` : undefined;
      return { outcome: "finished", output, warning, total: { tokens: 0, costUsd: 0 } };
    },
  };
}

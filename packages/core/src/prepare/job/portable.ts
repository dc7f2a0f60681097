import { someOf } from "../../system/format.ts";
import { Refusal } from "../../system/refusal.ts";
import type { Job } from "./job.ts";

/** A job as a machine without the user's checkout can do it, and what the preview should say of that. */
export function portable(job: Job): { job: Job; notes: string[] } {
  if (job.contract?.value.source_of_truth.length)
    throw new Refusal(
      `the source of truth of ${job.name} is on this machine, where no worker can read it. Run it here.`,
    );
  const shared = job.source.lent.map(({ path }) => path);
  const fix = job.setup ? "" : ". If the gate needs them, install them with a setup command";
  return {
    job: { ...job, source: { ...job.source, lent: [] } },
    notes: shared.length > 0 ? [`ignored files are not sent to the workers: ${someOf(shared)}${fix}`] : [],
  };
}

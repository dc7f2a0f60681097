import type { Job } from "../job/job.ts";
import { someOf } from "../model/words.ts";
import { Refusal } from "../refusal.ts";

/** A job as a machine without the person's checkout can do it, and what the preview should say of that. */
export function portable(job: Job): { job: Job; notes: string[] } {
  if (job.contract?.terms.source_of_truth.length)
    throw new Refusal(
      `the source of truth of ${job.name} is on this machine, where no worker can read it. Run it here.`,
    );
  const lent = job.source.lent.map(({ path }) => path);
  const mend = job.setup ? "" : ". If the gate needs them, install them with a setup command";
  return {
    job: { ...job, source: { ...job.source, lent: [] } },
    notes: lent.length > 0 ? [`ignored files are not sent to the workers: ${someOf(lent)}${mend}`] : [],
  };
}

// A `bl` that the monitor started shows its preview in the page, not on a terminal.

import { Refusal } from "@bounded-loops/core";
import { connectToParent } from "@bounded-loops/core/internal/system";
import * as z from "zod";
import { filledRows, type Section } from "../terminal/layout.ts";

export const ASK_VARIABLE = "BOUNDED_LOOPS_ASK_MONITOR";

export const Asked = z.object({
  title: z.string(),
  sections: z.array(
    z.object({
      name: z.string().optional(),
      kind: z.string().optional(),
      facts: z.array(z.tuple([z.string(), z.array(z.string())])),
      hints: z.array(z.string()),
    }),
  ),
});

export const isFromMonitor = (): boolean => process.connected === true && process.env[ASK_VARIABLE] === "1";

/** Returns only if the person starts it. */
export async function askMonitor(title: string, given: Section[]): Promise<void> {
  const sections = given.map(({ rows, ...section }) => ({ ...section, facts: filledRows(rows) }));
  const monitor = connectToParent();
  const isConfirmed = await monitor.isConfirmed({ title, sections } satisfies z.infer<typeof Asked>);
  monitor.close();
  if (!isConfirmed) throw new Refusal("not started");
}

import type { Verdict } from "@bounded-loops/core";
import * as z from "zod";

/** Which of the probe's tries arrived, as seen from outside the sandbox. */
export type ProbeTraces = Record<"connection" | "write", boolean>;

const Report = z.object({ connection: z.string().nullable(), write: z.string().nullable() });

/** A private network has no such listener, and Seatbelt says EPERM. Any other error is no sign of a sandbox. */
const TRIES = [
  {
    id: "connection",
    what: "a connection to our listener",
    denials: ["ECONNREFUSED", "ENETUNREACH", "EPERM", "EACCES"],
  },
  { id: "write", what: "a write outside its tree", denials: ["EROFS", "ENOENT", "EPERM", "EACCES"] },
] as const;

/** A try counts as denied only if the probe met a denial and nothing arrived. */
export function judgeProbe(printed: string | undefined, seen: ProbeTraces): Verdict {
  if (!printed) return { status: "fail", summary: "the probe reported nothing", findings: [] };
  const report = Report.parse(JSON.parse(printed));
  const findings = TRIES.flatMap(({ id, what, denials }) => {
    const error = report[id];
    if (seen[id] || error === null) return { id, message: `nothing denied it ${what}` };
    return denials.some((denial) => denial === error)
      ? []
      : { id, message: `${what} met ${error}, which is no denial` };
  });
  if (findings.length > 0)
    return { status: "fail", summary: findings.map(({ message }) => message).join("; "), findings };
  return { status: "pass", summary: `denied ${TRIES.map(({ id, what }) => `${what} (${report[id]})`).join(" and ")}` };
}

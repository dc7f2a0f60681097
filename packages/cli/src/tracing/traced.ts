import { messageOf } from "@bounded-loops/core/internal/system";
import { printTo } from "../terminal/print.ts";
import type { Tracing } from "./spans.ts";

/** Gives `drive` somewhere to send its events if tracing is on, and sends the spans when it has finished. */
export async function traced<Result>(drive: (tracing: Tracing | undefined) => Promise<Result>): Promise<Result> {
  const isOn = !["", "0"].includes(process.env.BOUNDED_LOOPS_OTEL ?? "");
  const tracing = isOn ? (await import("./spans.ts")).startTracing() : undefined;
  const result = await drive(tracing);
  await tracing
    ?.end()
    .catch((error) => printTo(process.stderr, `warning: the spans were not sent: ${messageOf(error)}`));
  return result;
}

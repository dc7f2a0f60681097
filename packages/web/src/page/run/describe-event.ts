// An event in one line. One with no description of its own is shown by its type and fields.
import { describeComparison, shorten, someOf } from "@bounded-loops/core/internal/model";
import type { AnyEvent } from "../../protocol.ts";
import type { IconName } from "../parts/icon.tsx";
import { markOfRun } from "./position.ts";

export function eventName(event: AnyEvent): string {
  if (event.type === "node.loop") return `${event.node} · ${eventName(event.event)}`;
  const place = "node" in event ? `${event.node} · ` : "lap" in event ? `lap ${event.lap} · ` : "";
  return place + event.type;
}

export function describeEvent(
  event: AnyEvent,
  steering?: readonly string[],
): { mark: IconName; title: string; text?: string } {
  switch (event.type) {
    case "run.ended":
      return { mark: markOfRun(event.status), title: event.status, text: event.reason };
    case "run.resumed":
      return { mark: "note", title: event.answer === undefined ? "Resumed" : "Answered", text: event.answer };
    case "graph.resumed":
      return { mark: "note", title: "Resumed", text: Object.values(event.answers ?? {}).join("\n") };
    case "guidance.given":
      return {
        mark: "note",
        title: steering && !steering.includes(event.text) ? "Tried again" : "Steered",
        text: event.text,
      };
    case "stop.requested":
      return { mark: "stopped", title: "Asked to stop", text: event.reason };
    case "egress.blocked":
      return { mark: "warning", title: "Blocked", text: `the ${event.by} could not reach ${event.host}` };
    case "lap.judged":
      return { mark: "note", title: "An earlier check", text: `${event.verdict.status}: ${event.verdict.summary}` };
    case "lap.amended": {
      const dropped = event.dropped.map(({ path, why }) => `${path} was dropped: ${why}`);
      return { mark: "warning", title: "Edits added after the turn", text: [...event.changed, ...dropped].join("; ") };
    }
    case "lap.reverted":
      return { mark: "note", title: "Put back", text: `to lap ${event.to}, the best so far` };
    case "result.measured": {
      const { comparison, problem } = event;
      const mark = comparison?.outcome === "better" ? "note" : "warning";
      return { mark, title: "Measured afresh", text: comparison ? describeComparison(comparison, undefined) : problem };
    }
    case "node.spawned":
      return { mark: "note", title: "Spawned", text: someOf(event.items.map(({ label }) => label)) };
    case "node.reopened":
      return { mark: "note", title: event.afresh ? "To be tried again" : "To go on from its last snapshot" };
    case "repair.started":
      return { mark: "warning", title: "Repair", text: "it failed, so the work before it runs again" };
    case "review.ended": {
      const { turn, reviewer } = event;
      const title = `Reviewer ${reviewer + 1}`;
      if (turn.outcome !== "finished") return { mark: "warning", title, text: `${turn.outcome}: ${turn.reason}` };
      return { mark: "note", title, text: event.reply === undefined ? "gave no reply" : "replied" };
    }
    case "sources.read": {
      const read = event.readings.map(({ name, digest, problem }) => `${name}: ${problem ?? digest?.slice(0, 19)}`);
      return { mark: "note", title: "Read the source of truth", text: read.join("; ") };
    }
    case "approval.decided":
    case "node.decided":
      return event.decision === "approved"
        ? { mark: "unjudged", title: "Approved", text: `by ${event.by}` }
        : { mark: "fail", title: "Rejected", text: [`by ${event.by}`, event.reason].filter(Boolean).join(": ") };
    case "node.started":
      return { mark: "note", title: "Started" };
    case "node.called":
      return { mark: "note", title: "Called a model" };
    case "node.merged":
      return { mark: "note", title: "Merged", text: `into tree ${event.tree.slice(0, 12)}` };
    case "node.held":
      return { mark: markOfRun(event.ending.status), title: event.ending.status, text: event.ending.reason };
    case "node.asked":
      return { mark: "waiting", title: "Asked a person", text: `about the ${event.about}` };
    case "node.ended":
      return { mark: event.status === "FAILED" ? "fail" : "note", title: event.status, text: event.reason };
    case "effect.intended":
      return { mark: "note", title: "Effect intended", text: `key ${event.key}` };
    case "effect.ended":
      return {
        mark: event.outcome === "fired" ? "note" : "warning",
        title: `Effect ${event.outcome}`,
        text: event.detail,
      };
    default: {
      const { type, ts, clock_ms, ...fields } = event;
      const described = Object.entries(fields)
        .filter(([name]) => name !== "lap" && name !== "node")
        .map(([name, value]) => `${name}: ${typeof value === "string" ? value : JSON.stringify(value)}`);
      return { mark: "note", title: type, text: shorten(described.join("; "), 600) };
    }
  }
}

// OpenTelemetry spans for a graph, a run, its laps and its gate checks. This module is loaded only when tracing is on.
// Spans carry numbers and statuses, and no text from a worker or a gate.

import type { GraphListener } from "@bounded-loops/core/internal/ledger";
import {
  attemptsIn,
  type Ending,
  type Event,
  lapsIn,
  lapsUsed,
  nodeIn,
  type RunState,
  spentIn,
  totalOf,
} from "@bounded-loops/core/internal/model";
import { ROOT_CONTEXT, type Span, SpanStatusCode, trace } from "@opentelemetry/api";
import { OTLPTraceExporter } from "@opentelemetry/exporter-trace-otlp-http";
import { detectResources, envDetector, resourceFromAttributes } from "@opentelemetry/resources";
import { BasicTracerProvider, BatchSpanProcessor } from "@opentelemetry/sdk-trace-base";

export interface Tracing {
  onEvent(event: Event, state: RunState): void;
  onGraphEvent: GraphListener;
  /** Sends what is left. It rejects if the collector could not be reached. */
  end(): Promise<void>;
}

type Open = (name: string, startTime: Date, parent?: Span) => Span;
type Total = ReturnType<typeof totalOf>;

/** The exporter takes its address and headers from the standard OTEL_EXPORTER_OTLP_* variables. */
export function startTracing(): Tracing {
  const provider = new BasicTracerProvider({
    resource: resourceFromAttributes({ "service.name": "bounded-loops" }).merge(
      detectResources({ detectors: [envDetector] }),
    ),
    spanProcessors: [new BatchSpanProcessor(new OTLPTraceExporter())],
  });
  const tracer = provider.getTracer("bounded-loops");
  const open: Open = (name, startTime, parent) =>
    tracer.startSpan(name, { startTime }, parent ? trace.setSpan(ROOT_CONTEXT, parent) : ROOT_CONTEXT);
  return { onEvent: loopSpans(open), onGraphEvent: graphSpans(open), end: () => provider.shutdown() };
}

function loopSpans(open: Open, parent?: Span): Tracing["onEvent"] {
  let run: Span | undefined;
  /** By candidate. */
  const laps = new Map<number | undefined, Span>();
  return (event, state) => {
    const at = new Date(event.ts);
    const candidate = "candidate" in event ? event.candidate : undefined;
    const lap = laps.get(candidate);
    if (event.type === "run.started" || event.type === "run.resumed") {
      const { kind } = state.settings.runner.spec;
      run = open("run", at, parent);
      run.setAttributes({ "bl.run.id": state.id, "bl.loop": state.plan.name, "bl.runner": kind });
    } else if (event.type === "lap.started") {
      lap?.end(at);
      laps.set(candidate, open("lap", at, run).setAttributes({ "bl.lap": event.lap, "bl.candidate": candidate }));
    } else if (event.type === "lap.worked") {
      const { turn, spend, dropped } = event;
      const spent = { "bl.tokens": spend.tokens ?? undefined, "bl.cost_usd": spend.cost_usd ?? undefined };
      lap?.setAttributes({ "bl.turn.outcome": turn.outcome, "bl.dropped_edits": dropped.length, ...spent });
    } else if (event.type === "lap.judged") {
      const { status } = event.verdict;
      const gate = open("gate", new Date(at.getTime() - event.duration_ms), lap ?? run);
      gate.setAttributes({ "bl.lap": event.lap, "bl.gate": state.plan.gate.spec.kind, "bl.verdict": status });
      if (status === "error") gate.setStatus({ code: SpanStatusCode.ERROR });
      gate.end(at);
      lap?.end(at);
      laps.delete(candidate);
    } else if (event.type === "run.ended") {
      for (const each of laps.values()) each.end(at);
      laps.clear();
      if (run) endRun(run, event, lapsUsed(state), (measure) => totalOf(state, measure));
    }
  };
}

/** A node has a span for each time that it is launched. */
function graphSpans(open: Open): GraphListener {
  let graph: Span | undefined;
  const launched = new Map<string, { span: Span; onEvent: Tracing["onEvent"] }>();
  return (event, state) => {
    const at = new Date(event.ts);
    if (event.type === "graph.started" || event.type === "graph.resumed")
      graph = open("graph", at).setAttributes({ "bl.run.id": state.id, "bl.graph": state.plan.name });
    else if (event.type === "node.started") {
      const { id, kind } = nodeIn(state, event.node).node;
      const span = open("node", at, graph).setAttributes({ "bl.node": id, "bl.kind": kind });
      launched.set(id, { span, onEvent: loopSpans(open, span) });
    } else if (event.type === "node.loop") {
      const loop = nodeIn(state, event.node).attempts.at(-1)?.loop;
      if (loop) launched.get(event.node)?.onEvent(event.event, loop);
    } else if (event.type === "node.ended" || event.type === "node.held" || event.type === "node.asked") {
      const status = "status" in event ? event.status : "ending" in event ? event.ending.status : "AWAITING_APPROVAL";
      launched.get(event.node)?.span.setAttribute("bl.status", status).end(at);
      launched.delete(event.node);
    } else if (event.type === "run.ended" && graph) {
      const attempts = attemptsIn(state);
      endRun(graph, event, lapsIn(attempts), (measure) => spentIn(attempts, measure));
    }
  };
}

function endRun(
  span: Span,
  { status, cause, ts }: Ending & { ts: string },
  laps: number,
  spent: (measure: "tokens" | "cost_usd") => Total,
): void {
  const [tokens, cost] = [spent("tokens"), spent("cost_usd")];
  span.setAttributes({
    "bl.status": status,
    "bl.cause": cause,
    "bl.laps": laps,
    "bl.tokens": tokens.amount,
    "bl.cost_usd": cost.amount,
    "bl.spend_complete": tokens.complete && cost.complete,
  });
  if (status !== "PAUSE") span.setStatus({ code: status === "DONE" ? SpanStatusCode.OK : SpanStatusCode.ERROR });
  span.end(new Date(ts));
}

import { Event } from "../model/events.ts";
import { GraphEvent } from "../model/graph/events.ts";
import { advanceGraph } from "../model/graph/fold.ts";
import { openQuestion } from "../model/graph/questions.ts";
import { type GraphState, latestAttempt, nodeIn } from "../model/graph/state.ts";
import { type CommonMessage, collect } from "./inbox.ts";
import { clockFrom, type Journal, type Listener, Writer } from "./ledger.ts";
import type { GraphRun } from "./read.ts";

export type GraphListener = Listener<GraphEvent, GraphState>;

/** A graph's ledger. The loops of all its nodes write to this one chain. */
export class GraphLedger extends Writer<GraphEvent, GraphState> {
  constructor(dir: string, past: GraphRun | undefined, listener?: GraphListener) {
    super({ schema: GraphEvent, advance: advanceGraph }, dir, past, listener);
  }

  /** Records the decisions that are waiting, and passes on the other messages. */
  collect(take: (message: CommonMessage) => void): void {
    this.checkFile();
    collect(this.dir, (message) => {
      if (message.type !== "node.decided") take(message);
      // The second of two decisions, or one on evidence that has since changed, finds no question to answer.
      else if (openQuestion(this.state, message.node)?.evidence === message.evidence) this.append(message);
    });
  }

  /** The part of this ledger that the loop of a node's attempt writes. Its clock runs from now. */
  journalOf(id: string): Journal {
    const node = nodeIn(this.state, id);
    const attempt = latestAttempt(node);
    const now = clockFrom(attempt?.loop?.clockMs ?? 0);
    const delivered = new Set(attempt?.loop?.guidance);
    const dirNow = () => this.dir;
    return {
      get dir() {
        return dirNow();
      },
      node: id,
      seat: `${id} ${node.attempts.length}`,
      get state() {
        if (!attempt?.loop) throw new Error(`the loop of ${id} has not started`);
        return attempt.loop;
      },
      now,
      append: (newEvent) => {
        const { clockMs, wallMs } = now();
        const event = Event.parse({ ...newEvent, ts: new Date(wallMs).toISOString(), clock_ms: clockMs });
        this.append({ type: "node.loop", node: id, event });
      },
      collect: (take) => {
        for (const text of [...node.guidance, ...this.state.guidance]) {
          if (!delivered.has(text)) take({ type: "guidance.given", text });
          delivered.add(text);
        }
      },
    };
  }
}

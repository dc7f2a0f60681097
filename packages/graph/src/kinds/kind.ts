// What a kind of node is: how it is compiled, and how one attempt at it is carried out.

import type { RunOptions } from "@bounded-loops/core/internal/engine";
import type { GraphLedger } from "@bounded-loops/core/internal/ledger";
import type {
  Artifact,
  Ending,
  GraphEventOf,
  GraphNode,
  NodeOf,
  NodeState,
  Outcome,
  Settings,
} from "@bounded-loops/core/internal/model";
import type { Engine, Job } from "@bounded-loops/core/internal/prepare";
import type { Sandbox } from "@bounded-loops/core/internal/sandbox";
import type { BaseWriter, Store } from "@bounded-loops/core/internal/workspace";
import type { Broker } from "../broker/broker.ts";
import type { BaseFiles } from "../compile/base-files.ts";
import type { CompileRequest } from "../compile/compile.ts";
import type { Outlined } from "../compile/outline.ts";

export interface NodeKind<Name extends GraphNode["kind"]> {
  /** It has no side effects. Throw a refusal for a node that cannot work. */
  define(node: Outlined, compiling: CompileContext): NodeDefinition<Name>;
  /** Takes an attempt as far as it goes. After a crash it is called again, and continues from what the ledger holds. */
  perform(work: AttemptContext<NodeOf<Name>>): Promise<AttemptResult>;
}

export interface CompileContext {
  engine: Engine;
  request: CompileRequest;
  baseFiles: BaseFiles;
  nodes: ReadonlyMap<string, Outlined>;
  hasRouter: boolean;
  /** The review that each task leaves its approval to, if it has one. */
  reviewers: ReadonlyMap<string, string>;
}

/** The keys of a node that only its kind has. */
type Details<Name extends GraphNode["kind"]> = Omit<NodeOf<Name>, keyof GraphNode>;

export interface NodeDefinition<Name extends GraphNode["kind"]>
  extends Partial<Pick<GraphNode, "edits" | "spends" | "fires" | "connection">> {
  details: Details<Name>;
  /** The loop that does its work. */
  job?: Job;
  /** Where its ports are in that loop's tree. */
  paths?: { inputs?: Record<string, string>; outputs?: Record<string, string> };
  /** Details that are known once its files have been stored in the new run's folder. */
  store?(room: BaseWriter): Partial<Details<Name>>;
  /** What the preview should say of it. */
  notes?: string[];
}

/** What one process holds while it drives a graph. None of it is state: that is all in the ledger. */
export interface GraphSession {
  engine: Engine;
  ledger: GraphLedger;
  store: Store;
  broker: Broker;
  sandboxFor(isolation: Settings["isolation"]): Sandbox;
  /** Aborts at a stop, or when the run's time is up. */
  signal: AbortSignal;
  /** Aborts only at a stop. */
  stopSignal: AbortSignal;
  clean(text: string): string;
  doing(activity: string): void;
  onLog?: RunOptions["onLog"];
}

export interface AttemptContext<Node extends GraphNode = GraphNode> extends GraphSession {
  node: Node;
  nodeState: NodeState;
  /** The artifact at each input that an edge has filled. */
  inputs: Record<string, Artifact>;
  /** The repository as the nodes before this one left it. Undefined if none of them edits it. */
  tree: string | undefined;
}

export type AttemptResult =
  /** `facts` go into the node's `outcome` artifact. */
  | { ended: Outcome; facts?: object }
  | { held: Ending }
  | { asks: "approval" | "effect"; evidence: string; problem?: string }
  | { spawns: Pick<GraphEventOf<"node.spawned">, "items" | "shared"> };

export const succeeded = (cause: Outcome["cause"], reason: string, more?: Partial<Outcome>): AttemptResult => ({
  ended: { status: "SUCCEEDED", cause, reason, ...more },
});

export const failed = (cause: Outcome["cause"], reason: string): AttemptResult => ({
  ended: { status: "FAILED", cause, reason },
});

// A model call as a node's work. It is a loop of one turn, so it is metered, bounded and resumed like any loop.
import { posix } from "node:path";
import type { Spec } from "@bounded-loops/core/internal/model";
import { gateRequest } from "@bounded-loops/core/internal/prepare";
import { SourceFiles } from "@bounded-loops/core/internal/workspace";
import type { Outlined } from "../compile/outline.ts";
import { isExternal } from "../compile/rules.ts";
import { bind } from "../connections/bind.ts";
import { defineCommand } from "../kinds/command.ts";
import type { CompileContext, NodeDefinition } from "../kinds/kind.ts";
import { refuse } from "../manifest/problem.ts";

/** Where a reply lies when only our own gate reads it. */
const REPLY_FILE = ".bounded-loops-reply";

/** A model over https sees only its prompt, so no files are copied for it. */
const BARE = {
  forCommand: () => ({
    source: { files: new SourceFiles(), lent: [], quarantined: [], excludes: "", format: "sha1" as const },
    repository: null,
    package: null,
  }),
};

export function callsModel({ id, declared }: Outlined, { request }: CompileContext): boolean {
  const { connection_slot, prompt, runner, agent_cmd, model } = declared;
  return Boolean(connection_slot ?? prompt ?? runner ?? agent_cmd ?? model ?? request.prompts?.[id]);
}

interface ModelCall {
  /** The gate on the reply, less the reply's path. */
  gate: Spec;
  /** The prompt, if the node is given none. */
  defaultPrompt?: string;
  /** What the reply has to look like. */
  form?: string;
}

export function defineCall(
  node: Outlined,
  compiling: CompileContext,
  call: ModelCall,
): Omit<NodeDefinition<"tool">, "details"> {
  const { id, declared, place } = node;
  const { request, baseFiles } = compiling;
  const prompt = request.prompts?.[id] ?? declared.prompt ?? call.defaultPrompt;
  if (prompt === undefined && !request.isPlanOnly)
    refuse(
      "invalid_value",
      place,
      "has no prompt",
      `Give it prompt: TEXT, or give --inputs a file with "${id}" in it.`,
    );

  const bound = bind(node, compiling);
  const isChat = bound?.connection.transport === "https";
  // A model with no tools changes nothing, so sending its prompt again is safe.
  const acts = (declared.effects ?? []).some(
    (effect) => isExternal(effect) && !(isChat && effect === "external_write"),
  );
  const fires = acts ? "ask a model that may act on the world" : null;
  const own = declared.gate ?? [];
  const { job, paths } = defineCommand(node, [], fires, {
    baseFiles: isChat && own.length === 0 ? BARE : baseFiles,
  });

  const isUnchecked = call.gate.kind === "graph-reply" && own.length === 0;
  const ports = Object.keys(node.outputs);
  const file = own.length > 0 ? `outputs/${ports[0] ?? "output"}` : REPLY_FILE;
  const reply = posix.join(job.repository?.subfolder ?? "", file);
  return {
    job: {
      ...job,
      task: [prompt, call.form].filter(Boolean).join("\n\n"),
      gate: gateRequest([{ ...call.gate, file }, ...own]),
      runner: bound?.runner,
      pathRules: { ...job.pathRules, allow: own.length > 0 ? [`/${reply}`] : [], scope: [`/${reply}`] },
      reply,
    },
    paths: { inputs: paths?.inputs, outputs: Object.fromEntries(ports.map((port) => [port, reply])) },
    spends: true,
    fires,
    connection: bound?.connection,
    notes: [...(bound?.notes ?? []), ...(isUnchecked ? ["its reply is accepted on structure alone"] : [])],
  };
}

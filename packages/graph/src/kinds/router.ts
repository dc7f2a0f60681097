import { type NodeOf, shorten, someOf } from "@bounded-loops/core/internal/model";
import { messageOf, orUndefined, suggest } from "@bounded-loops/core/internal/system";
import * as z from "zod";
import { refuse, within } from "../manifest/problem.ts";
import { callModel } from "../model-call/call.ts";
import { callsModel, defineCall } from "../model-call/definition.ts";
import { gateOnReply, jsonIn, rejected, structurally } from "../model-call/reply-gate.ts";
import { artifactText } from "../run/artifacts.ts";
import { type AttemptContext, type AttemptResult, failed, type NodeKind, succeeded } from "./kind.ts";

export const router: NodeKind<"router"> = {
  define(node, compiling) {
    const { id, declared, place, prefix, inputs } = node;
    const { nodes } = compiling;
    const isModelCall = callsModel(node, compiling);
    const ports = Object.keys(inputs);
    if (ports.length !== 1 && !isModelCall)
      refuse(
        "port_mismatch",
        place,
        `has ${ports.length} inputs to route by`,
        "Give it one, as in from: { value: NODE.PORT }, or a prompt for a model.",
      );
    const edges = [...nodes.values()].flatMap((child) =>
      child.needs.flatMap(({ from, output }) => (from === id ? { child: child.id, output } : [])),
    );
    // A route leads to a node, to the nodes of a subgraph, or to whatever is wired to one of the router's outputs.
    const resolve = (targets: string[]) =>
      targets.flatMap((target) => {
        const found = edges.filter(({ child }) => `${child}/`.startsWith(`${prefix}${target}/`));
        return [
          ...new Set(
            (found.length > 0 ? found : edges.filter(({ output }) => output === target)).map(({ child }) => child),
          ),
        ];
      });
    const { default: defaultRoute, ...named } = declared.routes ?? {};
    const routes = Object.fromEntries(
      Object.entries(named).map(([value, targets]) => [folded(value), resolve(targets)]),
    );
    if (Object.keys(routes).length < Object.keys(named).length)
      refuse("duplicate", within(place, "routes"), "has two that differ only in letter case", "Keep one.");
    const fallback = declared.default_route;
    const otherwise = fallback ? (declared.routes?.[fallback] ?? [fallback]) : defaultRoute;
    const by = declared.by?.split(".") ?? null;
    const details = { by, routes, otherwise: otherwise ? resolve(otherwise) : null };
    if (!isModelCall) return { details };

    const gate = { kind: "graph-route", by, routes: otherwise ? null : Object.keys(routes) };
    const choices = Object.keys(declared.routes ?? {}).join(", ");
    const form = by ? undefined : `Reply with one of these, and nothing else: ${choices}`;
    const definition = defineCall(node, compiling, {
      gate,
      form,
      defaultPrompt: "Choose the route that suits what follows.",
    });
    // It passes on its inputs, as any router does, and not the reply.
    return { ...definition, paths: { inputs: definition.paths?.inputs }, details };
  },

  async perform(work) {
    const { node, inputs, ledger } = work;
    if (node.loop) return callModel(work, (reply) => route(work, choiceIn(reply, node.by)));
    const [input] = Object.values(inputs);
    if (!input) return failed("artifact_unverified", "no artifact reached it to route by");
    let value: string;
    try {
      value = valueIn(artifactText(ledger.dir, input), node.by);
    } catch (error) {
      return failed("artifact_unverified", `its input gives no value to route by: ${messageOf(error)}`);
    }
    return route(work, value);
  },
};

function route({ node, inputs }: AttemptContext<NodeOf<"router">>, value: string): AttemptResult {
  const shown = JSON.stringify(shorten(value, 80));
  const chosen = Object.hasOwn(node.routes, folded(value)) ? node.routes[folded(value)] : node.otherwise;
  if (!chosen)
    return failed("artifact_unverified", `no route is named ${shown}. ${suggest(value, Object.keys(node.routes))}`);
  const reason = `${shown} leads to ${someOf(chosen) || "nothing"}`;
  const more = { chosen, artifacts: inputs };
  const result = node.loop ? succeeded("structural", structurally(reason), more) : succeeded("completed", reason, more);
  return { ...result, facts: { chosen } };
}

/** A model may wrap a word in emphasis or quotation marks, and JSON in a code block. */
function choiceIn(reply: string, by: string[] | null): string {
  const inJson = orUndefined(() => valueIn(JSON.stringify(jsonIn(reply)), by));
  return inJson ?? shorten(reply.trim(), 200).replace(/^[\s*`"']+|[\s*`"'.]+$/g, "");
}

export const routeGate = gateOnReply({
  description: "Passes a reply that names a route. `routes` is null where there is a default.",
  options: z.object({ by: z.array(z.string()).nullable(), routes: z.array(z.string()).nullable() }),
  label: ({ routes }) => (routes ? `the reply is one of ${someOf(routes)}` : "the reply is not empty"),
  judge(reply, { by, routes }) {
    const choice = choiceIn(reply, by);
    return !routes || routes.includes(folded(choice))
      ? { status: "pass", summary: "the reply leads to a route" }
      : rejected(`no route is named ${JSON.stringify(shorten(choice, 80))}. ${suggest(choice, routes)}`);
  },
});

const folded = (value: string) => value.trim().toLowerCase();

const Scalar = z.union([z.string(), z.number(), z.boolean()]);
const Members = z.union([z.record(z.string(), z.unknown()), z.array(z.unknown()).transform((list) => ({ ...list }))]);

/** With no `by`, the value is the input's whole text, or the member `route` of a JSON object. */
function valueIn(text: string, by: string[] | null): string {
  if (!by && !/^\s*[{"]/.test(text)) return text.trim();
  const json: unknown = JSON.parse(text);
  const keys = by ?? (typeof json === "string" ? [] : ["route"]);
  const found = keys.reduce((outer, key) => Reflect.get(Members.safeParse(outer).data ?? {}, key), json);
  const { data } = Scalar.safeParse(found);
  if (data === undefined) throw new Error(`it has no text or number at ${keys.join(".")}`);
  return String(data);
}

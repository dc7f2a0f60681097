// Edges and ports. `edges` spells them out; `needs`, `from` and `routes` say the same in short.
import { type Edge, type GraphNode, reach } from "@bounded-loops/core/internal/model";
import { suggest } from "@bounded-loops/core/internal/system";
import { type Location, refuse, within } from "../manifest/problem.ts";
import type { Manifest } from "../manifest/read.ts";
import type { Outlined } from "./outline.ts";

/** Every node has this output: a JSON document that says how it ended. */
export const OUTCOME = "outcome";

/** These kinds output each of their inputs unchanged, under the same name. */
export const passesThrough = (kind: GraphNode["kind"]): boolean =>
  ["join", "approval", "router", "verifier"].includes(kind);

export interface DeclaredEdge extends Edge {
  to: string;
  place: Location;
  /** `spelled` ports must be declared on both nodes. `all` takes whatever the parent makes. */
  ports: "spelt" | "one" | "all";
}

export function linksOf(manifest: Manifest, nodes: ReadonlyMap<string, Outlined>): DeclaredEdge[] {
  const links = manifest.edges.map(({ from_node, from_port, to_node, to_port, when }, index): DeclaredEdge => {
    const place = within(manifest.place, "edges", index);
    if ((from_port === undefined) !== (to_port === undefined))
      refuse("port_mismatch", place, "has a port at one end only", "Give both from_port and to_port, or neither.");
    return {
      from: from_node,
      output: from_port,
      to: to_node,
      input: to_port,
      when: when ?? null,
      place,
      ports: "spelt",
    };
  });
  for (const { id: to, declared, place } of nodes.values()) {
    const { as: port = "", from: list } = declared.for_each ?? {};
    const named = Object.entries({ ...declared.from, ...(list && { [port]: list }) }).map(
      ([input, source]): DeclaredEdge => {
        const [, from = "", output] = /^([^.]*)(?:\.(.*))?$/s.exec(source) ?? [];
        const when = declared.needs.find(({ node }) => node === from)?.when ?? null;
        const at = input in declared.from ? within(place, "from", input) : within(place, "for_each");
        return { from, output, to, input, when, place: at, ports: "one" };
      },
    );
    const needed = declared.needs.flatMap(({ node: from, when = null }, index): DeclaredEdge[] =>
      named.some((link) => link.from === from)
        ? []
        : [{ from, to, when, place: within(place, "needs", index), ports: "all" }],
    );
    links.push(...named, ...needed);
  }
  for (const { id: from, kind, declared, place } of nodes.values()) {
    if (kind !== "router") continue;
    const linked = new Set(links.filter((link) => link.from === from).map((link) => link.to));
    const { routes = {}, default_route: fallback, outputs } = declared;
    const targets = [
      ...Object.values(routes).flat(),
      ...(fallback && !Object.hasOwn(routes, fallback) ? [fallback] : []),
    ];
    for (const to of new Set(targets))
      if (!linked.has(to) && !Object.hasOwn(outputs, to))
        links.push({ from, to, when: null, place: within(place, "routes"), ports: "all" });
  }
  return links;
}

/** Gives a node its edges and the rest of its ports. Its parents must have theirs. */
export function wire(node: Outlined, links: DeclaredEdge[], nodes: ReadonlyMap<string, Outlined>): void {
  const declaresPorts = Object.keys({ ...node.inputs, ...node.outputs }).length > 0;
  const picksFromJoin = links.some(({ from, ports }) => ports !== "all" && nodes.get(from)?.kind === "join");
  const mayForward = node.kind === "join" && !declaresPorts && !picksFromJoin;
  for (const link of links) {
    const parent = nodes.get(link.from);
    if (mayForward && parent?.kind === "join") {
      node.needs.push({ from: link.from, when: link.when, forwards: true });
      node.forwarded.push(parent);
    } else if (parent) node.needs.push(...edgesOf(link, parent, node));
  }
  for (const { input } of node.needs) if (input) node.inputs[input] ??= null;
  if (node.declared.for_each) node.inputs[node.declared.for_each.as] ??= null;
  for (const port of ownOutputsOf(node)) node.outputs[port] ??= null;
}

/** All of a node's outputs, those that it forwards first. */
export function outputsOf(node: Outlined): string[] {
  const sources = [node, ...reach(node, ({ forwarded }) => forwarded)].reverse();
  return [...new Set(sources.flatMap(({ outputs }) => Object.keys(outputs)))];
}

/** A loop package also passes on each of its inputs, as it has repaired them. An item does so only if it makes nothing else. */
function ownOutputsOf({ kind, declared, inputs, outputs, package: loop }: Outlined): string[] {
  if (loop && declared.for_each) {
    const made = Object.keys(loop.loop.outputs);
    return made.length > 0 ? made : [declared.for_each.as];
  }
  if (loop) return Object.keys({ ...loop.loop.inputs, ...loop.loop.outputs });
  if (passesThrough(kind)) return Object.keys(inputs);
  const defaults = { tool: "output", research_source: "source", research_claim: "claim", audit: "review" };
  const [, port] = Object.entries(defaults).find(([each]) => each === kind) ?? [];
  return port && Object.keys(outputs).length === 0 && !declared.gate ? [port] : [];
}

function edgesOf(link: DeclaredEdge, parent: Outlined, node: Outlined): Edge[] {
  const { from, when, input, place } = link;
  const made = outputsOf(parent);
  if (link.ports === "all") {
    // A loop or a subgraph knows its inputs by name, so it takes only what is wired to those.
    if (node.kind === "loop" || node.kind === "subgraph" || made.length === 0) return [{ from, when }];
    const nameOf = (port: string) => (passesThrough(parent.kind) ? port : made.length === 1 ? from : `${from}.${port}`);
    return made.map((output) => ({ from, when, output, input: nameOf(output) }));
  }
  if (input === undefined) return [{ from, when }];

  const output = link.output ?? (made.length <= 1 ? (made[0] ?? OUTCOME) : undefined);
  if (output === undefined)
    refuse(
      "port_mismatch",
      place,
      `does not say which output of ${from}`,
      `Write ${from}.PORT, with one of ${made.join(", ")}.`,
    );
  const isUnseen = (parent.declared.loop ?? parent.declared.loop_package) && !parent.package && link.ports === "one";
  if (output !== OUTCOME && !made.includes(output) && !isUnseen)
    refuse("port_mismatch", place, `names no output of ${from}: ${output}`, suggest(output, [...made, OUTCOME]));
  const takes =
    link.ports === "spelt" || node.package
      ? Object.keys({ ...node.declared.inputs, ...node.package?.loop.inputs })
      : [input];
  if (!takes.includes(input) && input !== node.declared.for_each?.as)
    refuse("port_mismatch", place, `names no input of ${node.id}: ${input}`, suggest(input, takes));
  const [given, wanted] = [parent.declared.outputs[output], node.declared.inputs[input]];
  if (given && wanted && given !== wanted)
    refuse(
      "port_mismatch",
      place,
      `joins ${from}.${output} (${given}) to ${node.id}.${input} (${wanted})`,
      "Give both ports one type.",
    );
  return [{ from, when, output, input }];
}

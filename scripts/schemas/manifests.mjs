import { BoundsFile, LoopFile, SHARED_GATE_KEYS } from "../../packages/core/dist/prepare/package/manifest.js";
import gates from "../../packages/gates/dist/index.js";
import { COMMON_KEYS, KEYS_OF } from "../../packages/graph/dist/manifest/node.js";
import { ListedManifest } from "../../packages/graph/dist/manifest/schema.js";
import kit from "../../packages/kit/dist/plugin.js";
import { jsonSchemaOf } from "./convert.mjs";

/** @returns {Record<string, object>} */
export const manifestSchemas = () => ({
  graph: { title: "A graph of bounded-loops: graph.yaml", ...graphSchema() },
  loop: { title: "A loop package of bounded-loops: loop.yaml", ...loopSchema() },
  bounds: { title: "The limits of a loop package: bounds.yaml", ...jsonSchemaOf(BoundsFile) },
});

/** Both forms in one, since they differ only in where a node's id goes. */
function graphSchema() {
  const { properties, ...top } = jsonSchemaOf(ListedManifest);
  const { items, minItems, maxItems } = Object(properties?.nodes);
  const node = { $ref: "#/definitions/node" };
  const nodes = {
    description: "A mapping from ids to nodes, or a list of nodes that each have an id",
    anyOf: [
      {
        type: "object",
        minProperties: minItems,
        maxProperties: maxItems,
        propertyNames: items.properties.id,
        additionalProperties: { type: "object", allOf: [node], properties: { id: false } },
      },
      { type: "array", minItems, maxItems, items: { type: "object", allOf: [node], required: items.required } },
    ],
  };
  const keysByKind = Object.entries(KEYS_OF).map(([kind, keys]) =>
    ofKind(kind, { propertyNames: { enum: [...new Set([...COMMON_KEYS, ...keys])] } }),
  );
  const definitions = { node: { ...items, required: undefined, allOf: keysByKind } };
  return { ...top, properties: { ...properties, nodes }, definitions };
}

function loopSchema() {
  // `gate` takes anything at first, so as to explain a missing one, and zod describes only that first step.
  const { properties, ...top } = jsonSchemaOf(LoopFile.extend({ gate: LoopFile.shape.gate.out }));
  const kinds = Object.entries({ ...gates.gates, ...kit.gates });
  const tolerated = Object.fromEntries(["kind", ...SHARED_GATE_KEYS].map((key) => [key, true]));
  const optionsByKind = kinds.map(([kind, { description, options }]) => {
    // Nothing is required here, since bounds.yaml can supply an option.
    const { properties: own, additionalProperties } = jsonSchemaOf(options);
    return ofKind(kind, { description, properties: { ...tolerated, ...own }, additionalProperties });
  });
  const kind = { type: "string", description: "A built-in gate, or a plugin's", examples: kinds.map(([name]) => name) };
  const gate = { type: "object", required: ["kind"], properties: { kind }, allOf: optionsByKind };
  return { ...top, properties: { ...properties, gate } };
}

/**
 * @param {string} kind
 * @param {object} then what must hold of a block of that kind
 */
const ofKind = (kind, then) => ({ if: { required: ["kind"], properties: { kind: { const: kind } } }, then });

// The items of a node with `for_each`, and what each one's worker held and returned.
import { fanOutsOf, type GraphState, itemsOf, type NodeState, plural } from "@bounded-loops/core/internal/model";
import { Icon } from "../parts/icon.tsx";
import { statusOfNode } from "./node-status.ts";

interface Props {
  state: GraphState;
  node: NodeState;
  isLive: boolean;
  choose(id: string): void;
}

export function Items({ state, node, isLive, choose }: Props) {
  const fanOut = fanOutsOf(state).find(({ node_id }) => node_id === node.node.id);
  const measured = new Map(fanOut?.items.map((item) => [item.node_id, item]));
  const items = itemsOf(state, node);
  return (
    <div class="card rows">
      <div class="card-head">
        <h3>{plural(items.length, "item")}</h3>
        {fanOut && (
          <span class="muted small end">
            {plural(fanOut.material_bytes, "byte")} of material, and {plural(fanOut.parent_context_bytes, "byte")} back
          </span>
        )}
      </div>
      {items.map((each) => {
        const { id } = each.node;
        const { mark, status, verdict } = statusOfNode(each, isLive);
        const bytes = measured.get(id);
        return (
          <div key={id}>
            <button type="button" class="row" onClick={() => choose(id)}>
              <Icon mark={mark} />
              <strong>{id}</strong>
              <span class="clip">
                {each.item?.label} · {status} · {verdict}
              </span>
              <span class="tags muted small">
                {bytes && `held ${plural(bytes.held_bytes, "byte")}, returned ${plural(bytes.returned_bytes, "byte")}`}
              </span>
            </button>
          </div>
        );
      })}
    </div>
  );
}

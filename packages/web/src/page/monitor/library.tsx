import { useState } from "preact/hooks";
import type { Library } from "../../protocol.ts";
import { matches } from "../../view-model/search.ts";
import { ErrorMessage, Tag } from "../parts/blocks.tsx";
import { act, query } from "./client.ts";
import { FlagFields, Launch } from "./launch.tsx";
import { NewTask } from "./new-task.tsx";
import { usePoll } from "./poll.ts";

type Item = Library[number];

const ORIGINS: [Item["origin"], string][] = [
  ["saved", "Your graphs"],
  ["installed", "Your loops"],
  ["shipped", "Shipped graphs"],
  ["catalog", "Catalog of loops"],
];

export function LibraryPage() {
  const { value: library, problem } = usePoll(() => query("library", {}));
  const [filter, setFilter] = useState("");
  const [chosen, choose] = useState<Item>();
  const [isTask, setTask] = useState(false);
  const found = library?.filter(({ name, description, tags }) =>
    matches([name, description, ...tags].join(" "), filter),
  );
  return (
    <>
      <div class="page-head">
        <h1>Start a run</h1>
        <input
          type="search"
          aria-label="Search loops and graphs"
          placeholder="Search loops and graphs"
          onInput={(input) => setFilter(input.currentTarget.value)}
        />
      </div>
      <div class="card card-head">
        <div>
          <h2>A task on this project</h2>
          <p class="muted">An agent works on a copy, and the result waits for your review.</p>
        </div>
        <button type="button" class="primary end" onClick={() => setTask(true)}>
          New task
        </button>
      </div>
      {isTask && <NewTask close={() => setTask(false)} />}
      <ErrorMessage text={problem} />
      {found?.length === 0 && <p class="card blank">Nothing matches.</p>}
      {ORIGINS.map(([origin, title]) => {
        const items = found?.filter((item) => item.origin === origin) ?? [];
        return items.length === 0 ? null : (
          <section key={origin} class="stack close">
            <h2>
              {title} <span class="muted">{items.length}</span>
            </h2>
            <div class="library">
              {items.map((item) => (
                <button key={item.name} type="button" class="card" onClick={() => choose(item)}>
                  <strong>{item.name}</strong>
                  <span class={item.problem ? "bad" : "muted"}>{item.problem ?? item.description}</span>
                  <span class="tags">
                    {item.tags.map((tag) => (
                      <Tag key={tag}>{tag}</Tag>
                    ))}
                  </span>
                </button>
              ))}
            </div>
          </section>
        );
      })}
      {chosen && (
        <Launch
          title={chosen.name}
          close={() => choose(undefined)}
          preview={(flags) => act("preview-start", { origin: chosen.origin, name: chosen.name, flags })}
        >
          <p>{chosen.description}</p>
          <FlagFields isGraph={["saved", "shipped"].includes(chosen.origin)} blank="its own" />
        </Launch>
      )}
    </>
  );
}

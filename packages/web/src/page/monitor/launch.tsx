// From a form, to a preview, to a run. The process that made the preview is the one that runs.

import type { Raised } from "@bounded-loops/core/internal/model";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Shown } from "../../protocol.ts";
import { FIELDS } from "../../view-model/fields.ts";
import { Facts, Notice, Tag } from "../parts/blocks.tsx";
import { Dialog, type FormFields } from "../parts/dialog.tsx";
import { act, query } from "./client.ts";
import { usePoll } from "./poll.ts";
import { linkTo } from "./run-list.tsx";

type Preview = Shown & { id: string };

interface Props {
  title: string;
  preview(fields: FormFields): Promise<Preview>;
  close(): void;
  onStarted?(): void;
  children: ComponentChildren;
}

export function Launch({ title, preview, close, onStarted, children }: Props) {
  const [shown, setShown] = useState<Preview>();
  function started() {
    onStarted?.();
    close();
  }
  return (
    <>
      <Dialog title={title} isHarmless verb="Preview" submit={(fields) => preview(fields).then(setShown)} close={close}>
        {children}
      </Dialog>
      {shown && <PreviewDialog shown={shown} started={started} back={() => setShown(undefined)} />}
    </>
  );
}

function PreviewDialog({ shown, started, back }: { shown: Preview; started(): void; back(): void }) {
  const { id, title, command, sections } = shown;
  async function start() {
    const { run } = await act("start", { id });
    started();
    location.hash = linkTo(run);
  }
  function cancel() {
    act("cancel", { id }).catch(() => {});
    back();
  }
  return (
    <Dialog title={title} verb="Start" submit={start} close={cancel}>
      <code class="card padded">{command}</code>
      {/* The whole run's limits come first, since a graph's nodes can fill many screens. */}
      {[...sections.slice(-1), ...sections.slice(0, -1)].map(({ name, kind, facts, hints }) => (
        <section key={name} class="stack close section">
          {name && (
            <h3>
              {name} {kind && <Tag>{kind}</Tag>}
            </h3>
          )}
          <Facts rows={facts.map(([label, values]) => [label, <span class="prose">{values.join("\n")}</span>])} />
          {hints.map((hint) => (
            <Notice key={hint} mark="warning" title={hint} />
          ))}
        </section>
      ))}
      <p class="muted small">It runs as a process of its own, and goes on if the monitor is closed.</p>
    </Dialog>
  );
}

const BOUNDS = ["max-iterations", "max-wallclock", "max-tokens", "max-cost-usd"] as const;
const HINTS: Record<string, string | undefined> = { "max-wallclock": "such as 20m", "max-cost-usd": "in US dollars" };

/** `blank` says what a field that is left empty comes to. */
export function FlagFields({ isGraph, blank, raised }: { isGraph: boolean; blank: string; raised?: Raised }) {
  const filled = new Map(Object.entries(raised ?? {}));
  const { value: agents = [] } = usePoll(() => query("agents", {}));
  return (
    <>
      <div class="fields">
        <label class="field">
          {FIELDS.runner}
          <select name="runner">
            <option value="">{blank}</option>
            {agents.map(({ name, ready }) => (
              <option key={name} value={name}>
                {ready ? name : `${name} (not ready)`}
              </option>
            ))}
          </select>
        </label>
        {["model" as const, ...BOUNDS.slice(isGraph ? 1 : 0)].map((name) => (
          <label key={name} class="field">
            <span>
              {FIELDS[name]} <span class="muted hint">{HINTS[name]}</span>{" "}
              {filled.has(name) && <Tag tone="warn">raised</Tag>}
            </span>
            <input name={name} defaultValue={filled.get(name)?.toString()} placeholder={blank} autocomplete="off" />
          </label>
        ))}
      </div>
      {filled.size > 0 && (
        <p class="muted small">A raised bound had too little left to go on. It counts from the run's start.</p>
      )}
    </>
  );
}

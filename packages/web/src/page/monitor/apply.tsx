// Taking a result. It is `bl apply`.
import { plural, someOf } from "@bounded-loops/core/internal/model";
import { useState } from "preact/hooks";
import type { ApplyResult } from "../../protocol.ts";
import { FIELDS } from "../../view-model/fields.ts";
import { Facts, Notice } from "../parts/blocks.tsx";
import { Dialog, type FormFields } from "../parts/dialog.tsx";
import type { Controls } from "../run/controls.ts";
import { act } from "./client.ts";
import { DialogButton, type SeenRun } from "./dialog-button.tsx";

export const APPLYING = "Applying. If your files have changed since the run began, its gate runs on the merge first.";

const MOST_FILES = 20;

interface Applied {
  result: ApplyResult;
  branch?: string;
}

/** Applies to the destination in a form's fields, and holds what came of it. */
export function useApply(run: string, more: { head?: string; node?: string; unfinished?: boolean } = {}) {
  const [applied, setApplied] = useState<Applied>();
  const apply = async ({ branch }: FormFields) =>
    setApplied({ branch, result: await act("apply", { run, branch: branch?.trim(), ...more }) });
  return { applied, apply };
}

export function Destination({ run, canWait }: { run: string; canWait?: boolean }) {
  const [chosen, choose] = useState("files");
  const choices = {
    files: "Apply to my files",
    branch: "Commit to a new branch",
    ...(canWait && { nowhere: "Leave it for later" }),
  };
  return (
    <fieldset class="stack close">
      <legend>The result</legend>
      {Object.entries(choices).map(([to, label]) => (
        <label key={to} class="choice">
          <input type="radio" name="to" value={to} checked={to === chosen} onChange={() => choose(to)} />
          {label}
        </label>
      ))}
      {chosen === "branch" && (
        <label class="field">
          {FIELDS.branch}
          <input name="branch" required pattern=".*\S.*" defaultValue={`bl/${run}`} autocomplete="off" />
        </label>
      )}
    </fieldset>
  );
}

export const Apply: Controls["Apply"] = ({ label, isPrimary, ...what }) => (
  <DialogButton label={label} kind={isPrimary ? "primary" : undefined}>
    {(seen, close) => <ApplyDialog {...what} {...{ seen, close }} />}
  </DialogButton>
);

interface Props {
  seen: SeenRun;
  node?: string;
  isUnfinished?: boolean;
  close(): void;
}

function ApplyDialog({ seen: { run, head }, node, isUnfinished, close }: Props) {
  const { applied, apply } = useApply(run, { head, node, unfinished: isUnfinished });
  if (applied) return <AppliedDialog key="applied" {...applied} close={close} />;
  return (
    <Dialog
      title={`Apply ${node ? `the work of ${node}` : "the result"}`}
      verb="Apply"
      doing={isUnfinished ? undefined : APPLYING}
      submit={apply}
      close={close}
    >
      {isUnfinished && <Notice mark="warning" title="This work is unfinished: the run is not DONE." />}
      {node && <p>The edits that {node} builds on come with it.</p>}
      <Destination run={run} />
    </Dialog>
  );
}

export function AppliedDialog({ result, branch, close }: Applied & { close(): void }) {
  const { written, deleted, merged, skipped, backups, checks, install } = result;
  const files = (names: string[]) => {
    const more = names.length > MOST_FILES ? [`and ${names.length - MOST_FILES} more`] : [];
    return names.length > 0 && <code class="prose">{[...names.slice(0, MOST_FILES), ...more].join("\n")}</code>;
  };
  const count = written.length + deleted.length;
  return (
    <Dialog title={branch ? "Committed" : "Applied"} close={close}>
      {branch ? (
        <p>
          The result is on the new branch <code>{branch}</code>. Your files are as they were.
        </p>
      ) : (
        <p>
          {count > 0 ? `${plural(count, "file")} changed in your checkout.` : "Your files held the result already."}
        </p>
      )}
      <Facts
        rows={[
          ["Written", files(written)],
          ["Deleted", files(deleted)],
          ["Merged with your edits", files(merged)],
          ["The gate, on the merge", checks.map(({ status, summary }) => `${status}: ${summary}`).join("; ")],
          ["Skipped, as not yours", files(skipped)],
          ["Copies of what was there", files(backups.map(({ copy }) => copy))],
        ]}
      />
      {merged.length > 0 && checks.length === 0 && (
        <Notice mark="warning" title="No gate has judged the merged files." />
      )}
      {install && (
        <Notice mark="warning" title="Dependencies need installing">
          <p>
            {someOf(install.files)} changed.
            {install.command && (
              <>
                {" "}
                Run <code>{install.command}</code>.
              </>
            )}
          </p>
        </Notice>
      )}
    </Dialog>
  );
}

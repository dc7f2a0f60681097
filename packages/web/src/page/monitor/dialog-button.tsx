// A run's dialogs belong to its page and not to their buttons, which come and go as the run changes.
import { type ComponentChildren, createContext } from "preact";
import { useContext, useState } from "preact/hooks";
import type { RunBrief } from "../../protocol.ts";
import { FIELDS } from "../../view-model/fields.ts";
import { DialogNewsContext } from "../parts/dialog.tsx";

export interface SeenRun {
  run: string;
  head: string;
  status: RunBrief["status"];
}

/** `seen` is the run as it was when the button was pressed, whatever has come in since. */
type MakeDialog = (seen: SeenRun, close: () => void) => ComponentChildren;

const RunContext = createContext<{ seen: SeenRun; open(make: MakeDialog): void }>({
  seen: { run: "", head: "", status: "BROKEN" },
  open() {},
});

export const useSeen = (): SeenRun => useContext(RunContext).seen;

export function RunDialogs({ seen, children }: { seen: SeenRun; children: ComponentChildren }) {
  const [opened, setOpened] = useState<{ dialog: ComponentChildren; status: SeenRun["status"] }>();
  const open = (make: MakeDialog) => setOpened({ dialog: make(seen, () => setOpened(undefined)), status: seen.status });
  const news =
    opened?.status === seen.status ? undefined : `Since you opened this, the status has changed to ${seen.status}.`;
  return (
    <RunContext.Provider value={{ seen, open }}>
      {children}
      <DialogNewsContext.Provider value={news}>{opened?.dialog}</DialogNewsContext.Provider>
    </RunContext.Provider>
  );
}

interface Props {
  label: string;
  kind?: "primary" | "destructive";
  children: MakeDialog;
}

/** A button, and the dialog that it opens. */
export function DialogButton({ label, kind, children }: Props) {
  const { open } = useContext(RunContext);
  return (
    <button type="button" class={kind} onClick={() => open(children)}>
      {label}
    </button>
  );
}

/** Text that has been typed and not sent. It outlasts its dialog, and lasts as long as the page. */
const drafts = new Map<string, string>();

const draftKey = (run: string, about = "") => JSON.stringify([run, about]);

export const forgetDraft = (run: string, about?: string): void => void drafts.delete(draftKey(run, about));

interface TextProps {
  name?: string;
  label?: string;
  hint?: string;
  required?: boolean;
  /** Fields with the same subject share a draft. */
  about?: string;
}

/** By default it is the note for the worker. */
export function TextArea({ name = "answer", label = FIELDS.answer, hint, required, about }: TextProps) {
  const key = draftKey(useSeen().run, about);
  const [first] = useState(drafts.get(key));
  return (
    <label class="field">
      <span>
        {label} {hint && <span class="muted hint">{hint}</span>}
      </span>
      <textarea
        name={name}
        rows={3}
        required={required}
        defaultValue={first}
        onInput={(input) => drafts.set(key, input.currentTarget.value)}
      />
    </label>
  );
}

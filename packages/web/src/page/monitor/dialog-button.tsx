import { type ComponentChildren, createContext } from "preact";
import { useContext, useState } from "preact/hooks";
import type { RunBrief } from "../../protocol.ts";

export interface SeenRun {
  run: string;
  head: string;
  status: RunBrief["status"];
}

export const SeenContext = createContext<SeenRun>({ run: "", head: "", status: "BROKEN" });

interface Props {
  label: string;
  kind?: "primary" | "destructive";
  /** `seen` is the run as it was when the button was pressed, whatever has come in since. */
  children(seen: SeenRun, close: () => void): ComponentChildren;
}

/** A button, and the dialog that it opens. */
export function DialogButton({ label, kind, children }: Props) {
  const seen = useContext(SeenContext);
  const [dialog, setDialog] = useState<ComponentChildren>();
  return (
    <>
      <button type="button" class={kind} onClick={() => setDialog(children(seen, () => setDialog(undefined)))}>
        {label}
      </button>
      {dialog}
    </>
  );
}

export const TextArea = ({ name, label, required }: { name: string; label: string; required?: boolean }) => (
  <label class="field">
    {label}
    <textarea name={name} rows={3} required={required} />
  </label>
);

import { type ComponentChildren, createContext } from "preact";
import { useContext, useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { ErrorMessage, Notice } from "./blocks.tsx";

/** Runs something that can be refused, and holds its message. */
export function useAttempt() {
  const [state, setState] = useState<{ isBusy?: boolean; problem?: string }>({});
  async function attempt(work: () => Promise<unknown>) {
    setState({ isBusy: true });
    try {
      await work();
      setState({});
    } catch (error) {
      setState({ problem: error instanceof Error ? error.message : String(error) });
    }
  }
  return { ...state, attempt };
}

export type FormFields = Record<string, string>;

/** A form's fields that are filled in. */
export const fieldsOf = (form: HTMLFormElement): FormFields =>
  Object.fromEntries(
    [...form.querySelectorAll<HTMLInputElement>("[name]:not([type=radio]), [name]:checked")].flatMap(
      ({ name, value }) => (value.trim() ? [[name, value]] : []),
    ),
  );

/** Said in every dialog below it, of something that has happened since the dialog opened. */
export const DialogNewsContext = createContext<string | undefined>(undefined);

interface Props {
  title: string;
  /** The words on the button that does it. Without them, the dialog only tells. */
  verb?: string;
  /** What it is doing, for an action that can take a while. */
  doing?: string;
  isDestructive?: boolean;
  /** Whether submitting changes nothing, so that the dialog can be left while it waits. */
  isHarmless?: boolean;
  submit?(fields: FormFields): Promise<unknown>;
  close(): void;
  children: ComponentChildren;
}

/** A question in front of the page. A refusal is shown in it, with what was typed still there. */
export function Dialog({ title, verb, doing, isDestructive, isHarmless, submit, close, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  const news = useContext(DialogNewsContext);
  const { isBusy, problem, attempt } = useAttempt();
  const isCommitted = isBusy && !isHarmless;
  useLayoutEffect(() => {
    const opener = document.activeElement;
    dialog.current?.showModal();
    return () => void queueMicrotask(() => opener instanceof HTMLElement && opener.focus());
  }, []);
  return (
    <dialog
      ref={dialog}
      aria-labelledby={heading}
      onCancel={(event) => isCommitted && event.preventDefault()}
      // A browser closes a dialog at the second Escape, whatever the page says.
      onClose={() => (isCommitted ? dialog.current?.showModal() : close())}
    >
      <form
        onSubmit={(event) => {
          event.preventDefault();
          if (submit && !isBusy) attempt(() => submit(fieldsOf(event.currentTarget)));
        }}
      >
        <h2 id={heading}>{title}</h2>
        <div class="stack">
          {children}
          {submit && news && !isBusy && !problem && <Notice mark="warning" title={news} />}
          {isBusy && doing && <Notice mark="running" title={doing} />}
          <ErrorMessage text={problem} />
        </div>
        <div class="buttons">
          <button type="button" disabled={isCommitted} onClick={close}>
            {verb ? "Cancel" : "Close"}
          </button>
          {verb && (
            <button type="submit" class={isDestructive ? "destructive" : "primary"} aria-disabled={isBusy}>
              {isBusy ? "Working…" : verb}
            </button>
          )}
        </div>
      </form>
    </dialog>
  );
}

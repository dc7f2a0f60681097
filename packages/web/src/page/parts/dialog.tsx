import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { ErrorMessage } from "./blocks.tsx";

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
    [...form.querySelectorAll<HTMLInputElement>("[name]")].flatMap(({ name, value }) =>
      value.trim() ? [[name, value]] : [],
    ),
  );

interface Props {
  title: string;
  /** The words on the button that does it. */
  verb: string;
  isDestructive?: boolean;
  submit(fields: FormFields): Promise<unknown>;
  close(): void;
  children: ComponentChildren;
}

/** A question in front of the page. A refusal is shown in it, with what was typed still there. */
export function Dialog({ title, verb, isDestructive, submit, close, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  const { isBusy, problem, attempt } = useAttempt();
  useLayoutEffect(() => {
    const opener = document.activeElement;
    dialog.current?.showModal();
    return () => void queueMicrotask(() => opener instanceof HTMLElement && opener.focus());
  }, []);
  return (
    <dialog ref={dialog} aria-labelledby={heading} onClose={close}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          if (!isBusy) attempt(() => submit(fieldsOf(event.currentTarget)));
        }}
      >
        <h2 id={heading}>{title}</h2>
        <div class="stack">
          {children}
          <ErrorMessage text={problem} />
        </div>
        <div class="buttons">
          <button type="button" onClick={close}>
            Cancel
          </button>
          <button type="submit" class={isDestructive ? "destructive" : "primary"} aria-disabled={isBusy}>
            {isBusy ? "Working…" : verb}
          </button>
        </div>
      </form>
    </dialog>
  );
}

// The small pieces that every screen is made of.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Icon, type IconName, type Tone, toneOf } from "./icon.tsx";

interface Parent {
  children?: ComponentChildren;
}

export const Tag = ({ tone = "plain", children }: Parent & { tone?: Tone }) => (
  <span class={`tag ${tone}`}>{children}</span>
);

export const Notice = ({ mark, title, children }: Parent & { mark: IconName; title: string }) => (
  <div class={`notice ${toneOf(mark)}`}>
    <Icon mark={mark} />
    <div class="stack close">
      <strong>{title}</strong>
      {children}
    </div>
  </div>
);

export const ErrorMessage = ({ text }: { text: string | undefined }) =>
  text ? (
    <p class="problem" role="alert">
      {text}
    </p>
  ) : null;

export type FactRows = [label: string, value: ComponentChildren][];

/** A row with no value is left out. */
export const Facts = ({ rows, across }: { rows: FactRows; across?: boolean }) => (
  <dl class={across ? "facts across" : "facts"}>
    {rows.map(([label, value]) =>
      value ? (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ) : null,
    )}
  </dl>
);

export const Output = ({ text }: { text: string }) => (
  // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must be able to reach it
  <pre class="output" tabIndex={0}>
    {text.trimEnd()}
  </pre>
);

export const Json = ({ value }: { value: unknown }) => <Output text={JSON.stringify(value, null, 2)} />;

interface DisclosureProps extends Parent {
  title: ComponentChildren;
  open?: boolean;
  class?: string;
}

/** What is inside is drawn, and so fetched, only while it is open. */
export function Disclosure({ title, open = false, children, class: kind = "" }: DisclosureProps) {
  const [isOpen, setOpen] = useState(open);
  return (
    <details class={`disclosure ${kind}`} open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{title}</summary>
      {isOpen && children}
    </details>
  );
}

export function Command({ command, purpose }: { command: string; purpose?: string }) {
  const [isCopied, setCopied] = useState(false);
  const copy = () => navigator.clipboard.writeText(command).then(() => setCopied(true));
  return (
    <div class="command">
      <code>{command}</code>
      <span class="muted">{purpose}</span>
      <button type="button" class="small" onClick={copy} onBlur={() => setCopied(false)}>
        {isCopied ? "Copied" : "Copy"}
      </button>
    </div>
  );
}

interface ChoiceProps<Name extends string> {
  label: string;
  names: readonly Name[];
  chosen: NoInfer<Name>;
  choose(name: NoInfer<Name>): void;
}

export const Tabs = <Name extends string>({ label, names, chosen, choose }: ChoiceProps<Name>) => (
  <nav class="tabs" aria-label={label}>
    {names.map((name) => (
      <button key={name} type="button" aria-current={name === chosen} onClick={() => choose(name)}>
        {name}
      </button>
    ))}
  </nav>
);

// The ways to continue a run that has stopped. Each is `bl resume`, with its preview.
import { higherBound, lapNeeds, type Raised, type RunState } from "@bounded-loops/core/internal/model";
import type { ComponentChildren } from "preact";
import type { Returnable } from "../run/controls.ts";
import { act } from "./client.ts";
import { DialogButton, forgetDraft, TextArea } from "./dialog-button.tsx";
import { FlagFields, Launch } from "./launch.tsx";

interface Props {
  label: string;
  title: string;
  isPrimary?: boolean;
  /** In a graph: the node that the answer and the bounds are for, or the one to try again. */
  target?: { node?: string; retry?: string };
  children: ComponentChildren;
}

const Resuming = ({ label, title, isPrimary, target, children }: Props) => (
  <DialogButton label={label} kind={isPrimary ? "primary" : undefined}>
    {({ run, head }, close) => (
      <Launch
        title={title}
        close={close}
        onStarted={() => forgetDraft(run, target?.node)}
        preview={({ answer, ...flags }) => act("preview-resume", { run, head, answer, flags, ...target })}
      >
        {children}
      </Launch>
    )}
  </DialogButton>
);

const SPENT = "What it has spent stays spent.";
const Hint = ({ node, isNeeded }: { node?: string; isNeeded?: boolean }) => (
  <TextArea hint={isNeeded ? "it needs a hint to go on" : "a hint, if you have one"} about={node} required={isNeeded} />
);
const Bounds = ({ loop, raised = higherBound(loop) }: Returnable) => (
  <FlagFields isGraph={false} blank="as before" raised={raised} />
);

interface ResumeProps {
  isGraph: boolean;
  takesHint: boolean;
  needsHint?: boolean;
  raised?: Raised;
}

export const Resume = ({ isGraph, takesHint, needsHint, raised }: ResumeProps) => (
  <Resuming label="Resume" title="Resume this run">
    <p>{SPENT}</p>
    <FlagFields isGraph={isGraph} blank="as before" raised={raised} />
    {takesHint && <Hint isNeeded={needsHint} />}
  </Resuming>
);

/** A loop that waits for a person, and its node if it is in a graph. */
interface Waiting {
  loop: RunState;
  node?: string;
}

export const Answer = ({ loop, node, question }: Waiting & { question: string }) => (
  <div class="buttons">
    <Resuming label="Answer" title="Answer the worker" isPrimary target={{ node }}>
      <blockquote>{question}</blockquote>
      <TextArea hint="your answer" about={node} required />
      <Bounds loop={loop} />
    </Resuming>
  </div>
);

export const AcceptMove = ({ loop, node }: Waiting) => (
  <div class="buttons">
    <Resuming label="Accept the move" title="Accept the move" isPrimary target={{ node }}>
      <p>
        The worker gets another lap. It and the gate keep the files that the run began with, so your words are all that
        it learns of the move. An earlier approval no longer applies.
      </p>
      <TextArea hint="what it is to know of the move" about={node} required />
      <Bounds loop={loop} />
    </Resuming>
  </div>
);

function titleOfReturn({ plan }: RunState): string {
  if (plan.task_kind === "tests") return "Send the tests back";
  return plan.title ? `Send back: ${plan.title}` : "Send the work back";
}

export const SendBack = ({ loop, node, raised, label = "Send back" }: Returnable & { label?: string }) => (
  <Resuming label={label} title={titleOfReturn(loop)} target={{ node }}>
    {loop.plan.task_kind === "tests" && <p>Once they are changed, the code is written again.</p>}
    <TextArea hint="what it is to change" about={node} required />
    <Bounds {...{ loop, raised }} />
  </Resuming>
);

export const Fix = ({ node, halted }: { node: string; halted?: RunState }) => (
  <div class="buttons end">
    {halted && (
      <Resuming label="Give it more" title={`Let ${node} go on`} target={{ node }}>
        <p>It goes on from its last snapshot. {SPENT}</p>
        <Bounds loop={halted} />
        <Hint node={node} isNeeded={lapNeeds(halted).needsAnswer} />
      </Resuming>
    )}
    <Resuming label="Try again" title={`Try ${node} again`} target={{ retry: node }}>
      <p>It gets its attempts anew, and what it has spent stays spent.</p>
    </Resuming>
  </div>
);

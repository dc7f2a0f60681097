// What a person can do to a run from its page.

import { higherCeilings, lapNeeds } from "@bounded-loops/core/internal/model";
import { Dialog } from "../parts/dialog.tsx";
import type { Controls } from "../run/controls.ts";
import type { Folded } from "../run/position.ts";
import { Apply } from "./apply.tsx";
import { act } from "./client.ts";
import { Decide } from "./decide.tsx";
import { DialogButton, forgetDraft, TextArea, useSeen } from "./dialog-button.tsx";
import { Log } from "./log.tsx";
import { AcceptMove, Answer, Fix, Resume, SendBack } from "./resume.tsx";

/** Causes for which resuming would change nothing, or which have a button of their own. */
const NOT_RESUMABLE = ["passed", "approval", "blocked", "rejected", "already_passing", "node"];

function Header({ run: { kind, state } }: { run: Folded }) {
  const { status } = useSeen();
  const isLive = status === "RUNNING";
  const cause = state.ending?.cause ?? "";
  const canResume = !isLive && !NOT_RESUMABLE.includes(cause);
  const needs = kind === "loop" && canResume ? lapNeeds(state) : undefined;
  const raised = kind === "loop" ? needs?.raised : higherCeilings(state, state.ending?.cause);
  return (
    <div class="buttons">
      {isLive && <Steer />}
      {/* After a drift, a hint would be taken as accepting the move. */}
      {canResume && (
        <Resume
          isGraph={kind === "graph"}
          takesHint={kind === "loop" && cause !== "drift"}
          needsHint={needs?.needsAnswer}
          raised={cause === "drift" ? undefined : raised}
        />
      )}
      {(isLive || status === "INTERRUPTED") && <Stop />}
    </div>
  );
}

const Steer = () => (
  <DialogButton label="Steer">
    {({ run }, close) => (
      <Dialog
        title="Steer the worker"
        verb="Send"
        close={close}
        submit={({ text = "" }) =>
          act("steer", { run, text })
            .then(() => forgetDraft(run))
            .then(close)
        }
      >
        <TextArea name="text" label="Guidance for every prompt from the next lap on" required />
      </Dialog>
    )}
  </DialogButton>
);

const Stop = () => (
  <DialogButton label="Stop" kind="destructive">
    {({ run }, close) => (
      <Dialog
        title="Stop this run?"
        verb="Stop"
        isDestructive
        close={close}
        submit={() => act("stop", { run }).then(close)}
      >
        <p>Its worker and gate are ended. The edits so far are kept, and it can be resumed.</p>
      </Dialog>
    )}
  </DialogButton>
);

export const CONTROLS: Controls = { Header, Decide, SendBack, Answer, AcceptMove, Fix, Apply, Log };

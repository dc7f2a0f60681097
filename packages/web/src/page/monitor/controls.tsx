// What a person can do to a run from its page.
import { higherBound, higherCeiling, type NodeQuestion, type RunState } from "@bounded-loops/core/internal/model";
import { useContext } from "preact/hooks";
import { Releases } from "../graph/question.tsx";
import { Dialog } from "../parts/dialog.tsx";
import type { Controls } from "../run/controls.ts";
import type { Folded } from "../run/position.ts";
import { act } from "./client.ts";
import { DialogButton, SeenContext, TextArea } from "./dialog-button.tsx";
import { AcceptMove, Answer, Fix, Resume, SendBack } from "./resume.tsx";

/** Causes for which resuming would change nothing, or which have a button of their own. */
const NOT_RESUMABLE = ["passed", "approval", "blocked", "rejected", "already_passing", "node"];

function Header({ run: { kind, state } }: { run: Folded }) {
  const { status } = useContext(SeenContext);
  const isLive = status === "RUNNING";
  const cause = state.ending?.cause ?? "";
  const raised = kind === "loop" ? higherBound(state) : higherCeiling(state.ending?.cause, state.settings);
  return (
    <div class="buttons">
      {isLive && <Steer />}
      {/* After a drift, a hint would be taken as accepting the move. */}
      {!isLive && !NOT_RESUMABLE.includes(cause) && (
        <Resume
          isGraph={kind === "graph"}
          takesHint={kind === "loop" && cause !== "drift"}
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
        submit={({ text = "" }) => act("steer", { run, text }).then(close)}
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

const WORDS = {
  approval: { approved: "Approve", rejected: "Reject" },
  effect: { approved: "It took place", rejected: "It did not" },
};

function consequenceOf(question: NodeQuestion | undefined, decision: "approved" | "rejected"): string {
  if (!question) return `the run ends as ${decision === "approved" ? "DONE" : "HALT"}`;
  if (decision === "approved") return "the run goes on";
  return `${question.node} fails. It cannot be tried again in this run`;
}

function Decide({ question, returnable }: { question?: NodeQuestion; returnable?: RunState }) {
  const words = WORDS[question?.about ?? "approval"];
  const button = (decision: "approved" | "rejected") => (
    <DialogButton label={words[decision]} kind={decision === "approved" ? "primary" : "destructive"}>
      {({ run, head }, close) => (
        <Dialog
          title={`${words[decision]}: ${question?.node ?? "the work"}`}
          verb={words[decision]}
          isDestructive={decision === "rejected"}
          close={close}
          submit={() =>
            (question
              ? act("decide-node", { run, node: question.node, evidence: question.evidence, decision })
              : act("decide", { run, head, decision })
            ).then(close)
          }
        >
          {question && decision === "approved" && <Releases question={question} />}
          <p>Your decision is recorded, and {consequenceOf(question, decision)}.</p>
          {question && (
            <p class="muted small">
              It holds only for the evidence <code>{question.evidence.slice(0, 19)}</code>.
            </p>
          )}
        </Dialog>
      )}
    </DialogButton>
  );
  return (
    <div class="buttons">
      {button("approved")}
      {button("rejected")}
      {returnable && <SendBack loop={returnable} node={question?.node} />}
    </div>
  );
}

export const CONTROLS: Controls = { Header, Decide, Answer, AcceptMove, Fix };

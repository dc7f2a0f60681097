// Accepting, approving and rejecting. Each is `bl approve`.
import { plural, someOf } from "@bounded-loops/core/internal/model";
import { useState } from "preact/hooks";
import { Releases } from "../graph/question.tsx";
import { Tag } from "../parts/blocks.tsx";
import { Dialog, type FormFields } from "../parts/dialog.tsx";
import type { DecideProps } from "../run/controls.ts";
import { APPLYING, AppliedDialog, Destination, useApply } from "./apply.tsx";
import { act } from "./client.ts";
import { DialogButton, forgetDraft, type SeenRun, TextArea } from "./dialog-button.tsx";
import { SendBack } from "./resume.tsx";

type Props = DecideProps & { seen: SeenRun; verb: string; close(): void };

function decide({ seen: { run, head }, question, tasks }: Props, decision: "approved" | "rejected", reason?: string) {
  if (!question) return act("decide", { run, head, decision, reason });
  const drop = decision === "approved" ? tasks?.flatMap(({ node, isDropped }) => (isDropped ? node : [])) : undefined;
  return act("decide-node", { run, node: question.node, evidence: question.evidence, decision, reason, drop });
}

const titleOf = ({ verb, question, tasks }: Props) => {
  if (tasks && tasks.length > 1) return verb === "Reject" ? "Reject every task" : verb;
  return question && !tasks ? `${verb}: ${question.node}` : `${verb} the work`;
};

const keptOf = ({ tasks = [] }: DecideProps) => tasks.filter(({ isDropped }) => !isDropped).length;

export function Decide(props: DecideProps) {
  const { question, isWork, returnable, tasks = [] } = props;
  const accept = tasks.length > 1 ? `Accept ${plural(keptOf(props), "task")}` : "Accept";
  const [yes, no] =
    question?.about === "effect" ? ["It took place", "It did not"] : [isWork ? accept : "Approve", "Reject"];
  return (
    <div class="buttons">
      {(tasks.length === 0 || keptOf(props) > 0) && (
        <DialogButton label={yes} kind="primary">
          {(seen, close) => <YesDialog {...props} {...{ seen, close }} verb={yes} />}
        </DialogButton>
      )}
      {returnable && <SendBack {...returnable} />}
      <DialogButton label={no} kind="destructive">
        {(seen, close) => <NoDialog {...props} {...{ seen, close }} verb={no} />}
      </DialogButton>
    </div>
  );
}

function YesDialog(props: Props) {
  const { seen, question, isLast, tasks = [], setAside = [], verb, close } = props;
  const [isDecided, setDecided] = useState(false);
  const { applied, apply } = useApply(seen.run);
  async function submit(fields: FormFields) {
    if (!isDecided) await decide(props, "approved");
    if (!isLast || fields.to === "nowhere") return close();
    setDecided(true);
    await apply(fields);
  }
  if (applied) return <AppliedDialog key="applied" {...applied} close={close} />;
  const checking = tasks.some(({ isDropped }) => isDropped) ? "Checking the tasks that are left" : undefined;
  return (
    <Dialog
      title={titleOf(props)}
      verb={isDecided ? "Apply" : verb}
      doing={isDecided ? APPLYING : checking}
      {...{ submit, close }}
    >
      {tasks.length > 1 && (
        <div class="card rows">
          {tasks.map(({ node, title, isDropped }) => (
            <div key={node} class="release">
              <p>{title}</p>
              <Tag tone={isDropped ? "bad" : "good"}>{isDropped ? "dropped" : "kept"}</Tag>
            </div>
          ))}
        </div>
      )}
      {setAside.length > 0 && <p>Set aside, and so not in the result: {someOf(setAside)}</p>}
      {question && !isLast && <Releases question={question} />}
      {isDecided && <p>The work is accepted. It is still to be applied.</p>}
      {!isDecided && (isLast || !question) && <p>Accepting ends the run as DONE, under your name.</p>}
      {isLast && <Destination run={seen.run} canWait />}
      {question && !isLast && (
        <p class="muted small">
          It holds only for the evidence <code>{question.evidence.slice(0, 19)}</code>.
        </p>
      )}
    </Dialog>
  );
}

function NoDialog(props: Props) {
  const { seen, question, verb, close } = props;
  const about = `rejecting ${question?.node}`;
  const submit = ({ reason }: FormFields) =>
    decide(props, "rejected", reason)
      .then(() => forgetDraft(seen.run, about))
      .then(close);
  return (
    <Dialog title={titleOf(props)} isDestructive {...{ verb, submit, close }}>
      <p>
        The run ends as HALT, and your files stay as they are.
        {question && " Its other approvals are closed, and it cannot be resumed."}
      </p>
      <TextArea name="reason" label="Reason" hint="optional, and kept in the record" about={about} />
    </Dialog>
  );
}

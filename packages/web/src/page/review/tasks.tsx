// A review of tasks, each of which can be accepted, dropped or sent back by itself.
import {
  type GraphState,
  isUnproven,
  lastJudgement,
  type NodeQuestion,
  nodeIn,
  plural,
  type RunState,
  raisedForNode,
  type WorkItem,
  whyAsked,
} from "@bounded-loops/core/internal/model";
import type { ComponentChildren } from "preact";
import { Releases } from "../graph/question.tsx";
import { Disclosure, Notice, Tag } from "../parts/blocks.tsx";
import { Icon } from "../parts/icon.tsx";
import type { Controls } from "../run/controls.ts";
import { ReviewCard } from "./card.tsx";
import { Work } from "./work.tsx";

/** In a longer list, only the first tasks are open to begin with. */
const OPEN_TASKS = 5;

interface Props {
  state: GraphState;
  question: NodeQuestion;
  work: WorkItem[];
  isLive: boolean;
  dropped: string[];
  setDropped(nodes: string[]): void;
  controls: Controls | undefined;
}

export function TaskReview({ state, question, work, isLive, controls, dropped, setDropped }: Props) {
  const tasks = work.flatMap(({ node = "", title = node, setAside }) =>
    setAside ? [] : { node, title, isDropped: dropped.includes(node) },
  );
  const review = nodeIn(state, question.node);
  const problem = whyAsked(review);
  const only = work.length === 1 ? work[0] : undefined;
  const sender = isLive ? undefined : controls;
  const toSendBack = (loop: RunState, node?: string) => ({ loop, node, raised: raisedForNode(state, loop) });
  const sendBackTests = ({ loop, node }: WorkItem) =>
    sender && loop && <sender.SendBack {...toSendBack(loop, node)} label="Send the tests back" />;
  const aside = work.flatMap(({ node = "", title = node, setAside }) => (setAside ? title : []));
  return (
    <ReviewCard
      mark="waiting"
      title={
        only
          ? "The work waits for your review"
          : `${plural(tasks.length, "task")} to review${aside.length > 0 ? `, and ${aside.length} set aside` : ""}`
      }
      buttons={
        controls && (
          <controls.Decide
            {...{ question, tasks }}
            isWork
            setAside={aside}
            isLast={review.children.length === 0 && !isLive}
            returnable={sender && only?.loop && toSendBack(only.loop, only.node)}
          />
        )
      }
    >
      {problem && (
        <div class="padded">
          <Notice mark="warning" title="That cannot be taken">
            <p class="prose">{problem}</p>
          </Notice>
        </div>
      )}
      {question.releases.length + question.withheld.length > 0 && (
        <div class="padded stack close">
          <Releases question={question} />
        </div>
      )}
      {only && <TaskWork item={only} {...{ sendBackTests }} />}
      {!only &&
        work.map((item, index) => {
          const { node = "", title = node, loop, setAside } = item;
          const isDropped = !setAside && dropped.includes(node);
          const toggle = () => setDropped(isDropped ? dropped.filter((each) => each !== node) : [...dropped, node]);
          return (
            <section key={node} class="task" aria-label={title}>
              <Disclosure open={index < OPEN_TASKS && !setAside} title={<TaskTitle {...{ item, isDropped }} />}>
                <TaskWork {...{ item, sendBackTests }} />
              </Disclosure>
              <div class="buttons">
                {sender && loop && (
                  <sender.SendBack {...toSendBack(loop, node)} label={setAside ? "Go on with a note" : undefined} />
                )}
                {controls && !setAside && (
                  <button type="button" onClick={toggle}>
                    {isDropped ? "Keep" : "Drop"}
                  </button>
                )}
              </div>
            </section>
          );
        })}
    </ReviewCard>
  );
}

interface TaskWorkProps {
  item: WorkItem;
  sendBackTests(tests: WorkItem): ComponentChildren;
}

/** Tests that another worker wrote are accepted with the task, so they are shown with it. */
const TaskWork = ({ item: { loop, tests = [] }, sendBackTests }: TaskWorkProps) => (
  <>
    {tests.map((each) => (
      <div key={each.node}>
        <div class="card-head">
          <h3>Its tests, which another worker wrote</h3>
          <div class="buttons end">{sendBackTests(each)}</div>
        </div>
        {each.loop && <Work loop={each.loop} />}
      </div>
    ))}
    <div>
      {tests.length > 0 && <h3 class="card-head">Its code</h3>}
      {loop && <Work loop={loop} />}
    </div>
  </>
);

function TaskTitle({ item: { node, title, loop, setAside }, isDropped }: { item: WorkItem; isDropped: boolean }) {
  const judgement = loop && lastJudgement(loop);
  return (
    <>
      <Icon mark={setAside ? "fail" : isDropped ? "skipped" : "waiting"} />
      <span>
        <strong>{isDropped ? <s>{title ?? node}</s> : (title ?? node)}</strong> <span class="muted small">{node}</span>{" "}
        {isDropped && <Tag tone="bad">dropped</Tag>} {setAside && <Tag tone="bad">set aside</Tag>}{" "}
        {judgement?.proposals?.length ? <Tag tone="warn">changes old tests</Tag> : null}{" "}
        {loop?.doubts && <Tag tone="warn">in doubt</Tag>}{" "}
        {judgement && isUnproven(loop.plan, judgement) && <Tag tone="warn">unproven</Tag>}
        {setAside && <span class="muted small why">{setAside}</span>}
      </span>
    </>
  );
}

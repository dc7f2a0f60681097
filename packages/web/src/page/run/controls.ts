import type { NodeQuestion, Raised, RunState } from "@bounded-loops/core/internal/model";
import { type ComponentChildren, createContext } from "preact";
import type { Folded } from "./position.ts";

/** A loop that can be sent back. `raised` is what that takes, where it shares its caps with others. */
export interface Returnable {
  loop: RunState;
  node?: string;
  raised?: Raised;
}

export interface DecideProps {
  /** With none, it decides on a lone loop's pass. */
  question?: NodeQuestion;
  /** Whether it is a worker's work that is accepted, and not a step that is approved. */
  isWork: boolean;
  returnable?: Returnable;
  /** Whether a yes ends the run with changes to the repository, which can then be applied. */
  isLast?: boolean;
  /** Of a review: the finished tasks. */
  tasks?: { node: string; title: string; isDropped: boolean }[];
  /** Of a review: the titles of the tasks that were not finished. */
  setAside?: string[];
}

/** The monitor's buttons. A report, a replay and an altered ledger have none. */
export interface Controls {
  Header(props: { run: Folded }): ComponentChildren;
  Decide(props: DecideProps): ComponentChildren;
  SendBack(props: Returnable & { label?: string }): ComponentChildren;
  Answer(props: { loop: RunState; node?: string; question: string }): ComponentChildren;
  AcceptMove(props: { loop: RunState; node?: string }): ComponentChildren;
  /** `halted` is a loop of the node that stopped at a bound, and so has a snapshot to continue from. */
  Fix(props: { node: string; halted?: RunState }): ComponentChildren;
  Apply(props: { label: string; node?: string; isUnfinished?: boolean; isPrimary?: boolean }): ComponentChildren;
  /** What the workers and gates print. `isBrief` shows only the latest lines. */
  Log(props: { argument: string; isBrief?: boolean }): ComponentChildren;
}

export const ControlsContext = createContext<Controls | undefined>(undefined);

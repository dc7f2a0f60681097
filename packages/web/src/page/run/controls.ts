import type { NodeQuestion, RunState } from "@bounded-loops/core/internal/model";
import { type ComponentChildren, createContext } from "preact";
import type { Folded } from "./position.ts";

/** The monitor's buttons. A report, a replay and an altered ledger have none. */
export interface Controls {
  Header(props: { run: Folded }): ComponentChildren;
  /** With no question, it decides on a lone loop's pass. `returnable` is a loop that can be sent back. */
  Decide(props: { question?: NodeQuestion; returnable?: RunState }): ComponentChildren;
  Answer(props: { loop: RunState; node?: string; question: string }): ComponentChildren;
  AcceptMove(props: { loop: RunState; node?: string }): ComponentChildren;
  /** `halted` is the node's loop, if that stopped at a bound and so has a snapshot to continue from. */
  Fix(props: { node: string; halted?: RunState }): ComponentChildren;
}

export const ControlsContext = createContext<Controls | undefined>(undefined);

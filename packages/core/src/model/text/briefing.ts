// The part of a prompt that follows the task. Each lap starts a fresh worker, so this is all it knows of earlier ones.

import { inline, showCount, showDuration, showMoney, someOf } from "../../system/format.ts";
import { areUnverified, type Share } from "../events.ts";
import { isDoubted } from "../improvement.ts";
import { budgetLeft } from "../race-budget.ts";
import { lapsUsed, lastJudgement, type RunState } from "../state.ts";
import { describeDropped, describeLaps, describeVerdict } from "./describe.ts";
import { showLargeFiles } from "./large-files.ts";
import { sections } from "./markdown.ts";
import { describeAttempts, describeMeasure, MEASURE_RULES } from "./measure.ts";
import { contractRules } from "./spec-page.ts";
import { TASK_RULES, UNPROVEN } from "./task.ts";

const LAPS_REMEMBERED = 8;

/** It names no rule, so that a worker cannot write its way around one. */
export const DOUBTED =
  "The checks pass, but there is reason to doubt that the change solves the task in general. Look at it again: it should work for any input, and not depend on the tests or on how they are run. If it does, say why and change nothing.";

interface Facts {
  lap: number;
  withinMs: number;
  /** In a race, what this turn may spend. */
  share?: Share;
  protectedFiles: string[];
  /** The project's files of instructions for agents, unless the runner hands them to its agent. */
  instructions: string[];
  memory: string;
}

export function briefing(state: RunState, facts: Facts): string {
  if (state.plan.reply !== undefined)
    return sections({
      Guidance: state.guidance.join("\n\n"),
      Rules: "Your last message is your whole reply, and is handed on as it is. Edits to files are not kept.",
    });
  const { verdict, tests } = lastJudgement(state) ?? {};
  const { measure } = state.plan;
  const last = state.laps.at(-1);
  const aside = [...(tests?.known.names ?? []), ...(tests?.flaky.names ?? [])];
  return sections({
    Rules: rules(state, facts),
    Contract: contract(state),
    "Guidance from the person who started this run": state.guidance.join("\n\n"),
    "What has been tried": describeAttempts(state),
    "Why the last lap was put back": whyPutBack(state),
    "What the gate says now": verdict && !measure ? describeVerdict(verdict) : "",
    "Why there is another lap": verdict?.status === "pass" && !state.isSentBack ? whyAgain(state) : "",
    "Tests that are known to fail or are flaky, through no change of yours": someOf(aside, 20),
    "Edits that were dropped and undone last lap": describeDropped(last?.work?.dropped ?? []),
    "New files that git ignores, and so the gate does not see": someOf(last?.work?.ignored ?? [], 20),
    "Large new files, which will be delivered unless you remove them": showLargeFiles(state.net.large ?? []),
    Memory: [facts.memory.trim(), !measure && describeLaps(state.laps.slice(-LAPS_REMEMBERED))]
      .filter(Boolean)
      .join("\n\n"),
    Budget: budget(state, facts),
  });
}

function whyAgain(state: RunState): string {
  const { plan, doubts, unprovenSince, laps } = state;
  if (plan.measure && !isDoubted(lastJudgement(state))) return "";
  return unprovenSince === laps.length ? UNPROVEN : doubts && !areUnverified(doubts.all) ? DOUBTED : "";
}

function whyPutBack({ plan, laps }: RunState): string {
  const { revertedTo, judgement } = laps.at(-1) ?? {};
  if (revertedTo === undefined) return "";
  const why = plan.measure ? judgement && describeVerdict(judgement.verdict) : "It was further from a pass.";
  return `${why ?? "It had no verdict."}\n\nYour files are as they were after lap ${revertedTo}. Try another way.`;
}

function rules({ plan }: RunState, { protectedFiles, instructions }: Facts): string {
  const subfolder = plan.repository?.subfolder;
  const shared = plan.lent.map(({ path }) => path);
  return [
    `- Edit the files in the current folder. After your turn a separate gate judges them: ${plan.gate.label}`,
    subfolder && `- The current folder is ${subfolder}/ in the repository. Paths below start at the repository's top.`,
    instructions.length > 0 && `- Read the project's own instructions first: ${instructions.join(", ")}`,
    ...(plan.task_kind
      ? TASK_RULES[plan.task_kind].map((rule) => `- ${rule}`)
      : ["- Only the gate ends this run. Fix the cause: do not weaken, skip or work around its checks."]),
    ...(plan.measure
      ? [`The aim is to ${describeMeasure(plan.measure)}.`, ...MEASURE_RULES].map((rule) => `- ${rule}`)
      : []),
    plan.reviewers && "- Once the exact checks pass, a reviewer who sees only the work and its sources scores it.",
    plan.measure && plan.held_out.length > 0 && "- The number is measured with inputs that you cannot see.",
    plan.held_out.length > 0 && "- Further checks that you cannot see run once the visible ones pass.",
    protectedFiles.length > 0 &&
      (plan.task_kind
        ? "- Edits to these are dropped:"
        : "- You may add tests, and they are delivered. A change to a failing test is dropped, and one to another old test needs a person's yes. Other edits to these protected files are dropped:"),
    ...protectedFiles.map((line) => `  - ${inline(line)}`),
    shared.length > 0 && `- These are shared for you to use, and the gate gets its own copy: ${someOf(shared)}`,
    '- If you need a fact or a decision from a person, do not invent it. Write {"blocked": "your question"} to the file named by $BL_REPORT, and stop.',
    plan.task_kind
      ? "- Finish with a few lines on what you did and what is left. The person reads them, and any next lap starts with only those."
      : "- Finish with a few lines on what you tried and what you learned. The next lap starts with only those.",
  ]
    .filter(Boolean)
    .join("\n");
}

function contract({ plan: { contract } }: RunState): string {
  if (!contract) return "";
  const report =
    '{"hypothesis": "what you expect this change to fix", "assumptions": [], "risks": [], "confidence": 0 to 1}';
  return [
    `- The outcome: ${inline(contract.outcome)}`,
    contractRules(contract),
    `- Before you stop, write ${report} to the file named by $BL_REPORT.`,
  ].join("\n");
}

function budget(state: RunState, { lap, withinMs, share }: Facts): string {
  const { race, settings } = state;
  const { tokens, cost_usd: costUsd } = share ?? budgetLeft(state);
  const left = [
    showDuration(Math.min(withinMs, (state.settings.bounds.turn_timeout_s ?? Number.POSITIVE_INFINITY) * 1000)),
    ...(tokens === undefined ? [] : [`${showCount(tokens)} tokens`]),
    ...(costUsd === undefined ? [] : [showMoney(costUsd)]),
  ];
  if (race) {
    const lapsLeft = settings.bounds.max_iterations - lapsUsed(state);
    return `You are candidate ${race.current} of ${settings.race ?? 1}, each with its own copy of the files, and only one result is kept. This is your lap ${lap}. Laps left for all candidates: ${lapsLeft}. Left for this turn: ${left.join(", ")}.`;
  }
  return `This is lap ${lap} of at most ${state.settings.bounds.max_iterations}. Left for the whole run: ${left.join(", ")}.`;
}

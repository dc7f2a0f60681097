// One question to one reviewer: a fresh runner, in a new tree that holds nothing but the question's files.

import { randomBytes } from "node:crypto";
import * as z from "zod";
import type { OnBlocked } from "../egress/record.ts";
import { hostsOf } from "../egress/terms.ts";
import type { Terms, Text } from "../model/plan.ts";
import { type ReviewAccounts, type ReviewEvent, replyIn, replyRule } from "../model/review.ts";
import { spendLeft, spentCap, unpricedLeft } from "../model/spend.ts";
import { shorten, showDuration } from "../model/words.ts";
import type { Runner } from "../plugin/contract.ts";
import type { Built } from "../plugin/registry.ts";
import { isInner } from "../protect/paths.ts";
import { sha256 } from "../sha256.ts";
import { FILE, FileTree } from "../workspace/file-tree.ts";
import { RESERVED } from "../workspace/ignore-rules.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { type Metering, meteredTurn } from "./metered-turn.ts";
import { withDeadline } from "./patience.ts";

const SITE = "review";
const REPLY_CHARS = 32_000;

const staysInside = (name: string) => !RESERVED.test(name) && isInner(name);
export const Question = z.object({
  prompt: z.string(),
  files: z.record(z.string().refine(staysInside), z.union([z.string(), z.instanceof(Uint8Array)])),
});
export type Question = z.infer<typeof Question>;

/** Where reviewers' turns are accounted for: a run's ledger, or a trial's memory. */
export interface Books extends Metering {
  state: ReviewAccounts & { terms: Pick<Terms, "bounds" | "env" | "gate_network"> };
  append(event: ReviewEvent): void;
  keep(text: string): Text;
  onBlocked: OnBlocked;
}

/** `deferred` is a cap or a provider's limit, which the lap rule deals with. `failed` is the gate's error. */
export type Answer = { reply: string } | { deferred: string } | { failed: string; output?: string };

interface Asking {
  reviewer: Built<Runner>;
  /** Its place among the plan's reviewers. */
  seat: number;
  lap: number;
  signal: AbortSignal;
}

export async function ask(workspace: Workspace, books: Books, asking: Asking, given: Question): Promise<Answer> {
  const { state } = books;
  const { reviewer, seat, lap } = asking;
  const question = digestOf(seat, given);
  const earlier = state.reviews.replies[question];
  if (earlier) return earlier;
  const before = spentCap(state);
  if (before) return { deferred: before.reason };

  const tag = `reply-${randomBytes(12).toString("hex")}`;
  const { turn, spend, output, said } = await takeTurn(workspace, books, asking, {
    ...given,
    prompt: `${given.prompt.trimEnd()}\n\n${replyRule(tag)}\n`,
  });
  const marked = turn.outcome === "finished" ? (replyIn(said ?? "", tag) ?? replyIn(output ?? "", tag)) : undefined;
  const reply = marked && shorten(marked, REPLY_CHARS);
  books.append({
    type: "review.ended",
    lap,
    reviewer: seat,
    question,
    turn,
    spend,
    reply,
    output: output && books.keep(output),
  });

  const who = `the reviewer ${reviewer.made.label}`;
  if (reply !== undefined) return { reply };
  if (turn.outcome === "finished")
    return { failed: `${who} gave no reply in the form asked for${turn.warning ? ` (${turn.warning})` : ""}`, output };
  if (turn.outcome === "limited") return { deferred: turn.reason };
  const reached = turn.outcome === "interrupted" && spentCap(state);
  return reached ? { deferred: reached.reason } : { failed: `${who}: ${turn.reason}`, output };
}

async function takeTurn(workspace: Workspace, books: Books, asking: Asking, { prompt, files }: Question) {
  const { state } = books;
  const { reviewer, seat, lap } = asking;
  const { env, gate_network, bounds } = state.terms;
  const leaves = Object.entries(files).map(
    ([name, content]) => [name, { mode: FILE, oid: workspace.store.put("blob", Buffer.from(content)) }] as const,
  );
  const onBlocked = (host: string) => books.onBlocked({ lap, by: "reviewer", host });
  // A demonstration runs without anyone being asked, so it is handed nothing that could spend.
  const forward = reviewer.made.demonstration ? [] : env;
  const timeoutMs = bounds.gate_timeout_s * 1000;
  const late = `it had not replied after ${showDuration(timeoutMs)}; raise --gate-timeout if it needs longer`;
  workspace.dropSite(SITE);
  try {
    const site = workspace.site(SITE);
    await site.reset(FileTree.empty.with(leaves));
    books.append({ type: "review.started", lap, reviewer: seat });
    return await withDeadline(asking.signal, timeoutMs, late, (signal) =>
      meteredTurn(books, {
        runner: reviewer,
        site,
        // The history holds the whole base, of which a reviewer is to see only what it is handed.
        confinement: { ...workspace.confinement, subfolder: "", history: undefined },
        access: {
          lap,
          signal,
          forward,
          limits: bounds,
          network: gate_network || { hosts: hostsOf(reviewer.made), onBlocked },
        },
        variables: {},
        prompt,
        left: spendLeft(state),
        unpricedLeft: unpricedLeft(state),
        timesLimited: state.reviews.limit?.times ?? 0,
        onSpend: (spend) => books.append({ type: "review.spent", lap, spend }),
      }),
    );
  } finally {
    workspace.dropSite(SITE);
  }
}

function digestOf(seat: number, { prompt, files }: Question): string {
  const contents = Object.entries(files).map(([name, bytes]) => [name, sha256(bytes)]);
  return sha256(JSON.stringify([seat, prompt, contents.sort()]));
}

// Asks a person what to do about a run, and turns the answer into the flags of the command that does it.
import { Refusal } from "@bounded-loops/core";
import { type AnyRun, isGraph } from "@bounded-loops/core/internal/ledger";
import {
  earlierPass,
  higherBound,
  type Matter,
  type NodeQuestion,
  plural,
  type Raised,
  raisedForNode,
  type WorkItem,
} from "@bounded-loops/core/internal/model";
import type { ApproveFlags, ResumeFlags } from "../commands/graph/run.ts";
import { print } from "../terminal/print.ts";
import { askOnce } from "../terminal/questions.ts";
import { describeNext } from "../terminal/result.ts";
import { show, showProblem, showQuestion, showWork } from "./show.ts";

/** The checkout's files if it has no branch. */
type Destination = { branch?: string } | "nowhere";

export type Action =
  | { do: "leave" }
  | { do: "resume"; flags: ResumeFlags }
  | { do: "decide"; flags: ApproveFlags; to?: Destination }
  | { do: "deliver"; to: Destination };

const LEAVE: Action = { do: "leave" };

/** Each key of `choices` is the letter to type. */
function choose<Key extends string>(choices: Partial<Record<Key, string | false>>): Promise<Key> {
  const offered = Object.entries(choices).filter(([, label]) => label) as [Key, string][];
  return askOnce(`\n${offered.map(([key, label]) => `[${key}] ${label}`).join("  ")}`, (line) => {
    const [key] = offered.find(([each, label]) => [each, label].includes(line.toLowerCase())) ?? [];
    if (!key) throw new Refusal(`type one of: ${offered.map(([each]) => each).join(", ")}`);
    return key;
  });
}

const askText = (question: string) =>
  askOnce(question, (line) => {
    if (line === "") throw new Refusal("that is empty");
    return line;
  });

const askBranch = async () => ({ branch: await askText("The name of the new branch:") });

export async function askWhereTo(): Promise<Destination> {
  const key = await choose({ a: "apply to your files", b: "commit to a new branch", q: "leave it for later" });
  return key === "q" ? "nowhere" : key === "b" ? askBranch() : {};
}

const boundsOf = (raised: Raised): ResumeFlags => ({
  maxIterations: raised["max-iterations"],
  maxWallclock: raised["max-wallclock"],
  maxTokens: raised["max-tokens"],
  maxCostUsd: raised["max-cost-usd"],
});

/** The resume shows any bound that this raises, and asks before it starts. */
async function sendBack(run: AnyRun, { node, loop }: WorkItem): Promise<Action> {
  const answer = await askText("What should the worker do differently?");
  const raised = loop && (isGraph(run) ? raisedForNode(run.state, loop) : higherBound(loop));
  return { do: "resume", flags: { answer, node, ...boundsOf(raised ?? {}) } };
}

const decisionOn = (question: NodeQuestion | undefined, more: ApproveFlags): ApproveFlags => ({
  node: question?.node,
  evidence: question?.evidence,
  ...more,
});

async function reject(question: NodeQuestion | undefined): Promise<Action> {
  const reason = await askOnce("Why? It is kept in the record, and may be left empty.", (line) => line || undefined);
  return { do: "decide", flags: decisionOn(question, { decision: "rejected", reason }) };
}

export async function askAbout(run: AnyRun, matter: Matter): Promise<Action> {
  if (matter.about === "tasks" && matter.work.length > 1) return askAboutEach(run, matter);
  await show(run, matter);
  if (matter.about === "result") return { do: "deliver", to: await askWhereTo() };
  return matter.about === "obstacle" ? askAboutObstacle(run, matter) : askAboutPass(run, matter);
}

async function askAboutPass(run: AnyRun, matter: Extract<Matter, { about: "approval" | "tasks" }>): Promise<Action> {
  const { question, work } = matter;
  const approved = decisionOn(question, { decision: "approved" });
  if (question?.about === "effect") {
    const key = await choose({ y: "it took place", n: "it did not", q: "leave it for later" });
    return key === "q" ? LEAVE : key === "y" ? { do: "decide", flags: approved } : reject(question);
  }
  // In a graph, more may follow an approval, so where the result goes is asked at the end.
  const isLast = !question;
  const key = await choose({
    a: isLast ? "accept and apply" : "accept",
    b: isLast && "accept and commit to a new branch",
    s: (matter.about === "tasks" || matter.takesNotes) && "send back with a note",
    r: "reject",
    q: "leave it for later",
  });
  if (key === "q") return LEAVE;
  if (key === "r") return reject(question);
  if (key === "s") return sendBack(run, work[0] ?? {});
  return { do: "decide", flags: approved, to: key === "b" ? await askBranch() : isLast ? {} : undefined };
}

async function askAboutEach(run: AnyRun, matter: Extract<Matter, { about: "tasks" }>): Promise<Action> {
  const { question, work } = matter;
  const drop: string[] = [];
  showProblem(run, matter);
  for (const each of work) {
    await showWork(run, each);
    const key = await choose({
      a: !each.setAside && "accept",
      d: !each.setAside && "drop",
      n: Boolean(each.setAside) && "next",
      s: Boolean(each.loop) && "send back with a note",
      p: Boolean(each.setAside && each.loop && earlierPass(each.loop)) && "go back to its last pass",
      q: "leave the list for later",
    });
    if (key === "p") return { do: "resume", flags: { node: each.node, lastPass: true, yes: true } };
    if (key === "q") return LEAVE;
    if (key === "s" && drop.length > 0) print("Nothing is dropped yet: you will be asked about each item again.");
    if (key === "s") return sendBack(run, each);
    if (key === "d" && each.node) drop.push(each.node);
  }
  const kept = work.filter(({ setAside }) => !setAside).length - drop.length;
  if (kept === 0) return reject(question);
  showQuestion(run, matter);
  print("", `You have accepted ${kept} of ${plural(work.length, "item")}.`);
  const to = question.releases.length > 0 ? undefined : await askWhereTo();
  return { do: "decide", flags: decisionOn(question, { decision: "approved", drop }), to };
}

async function askAboutObstacle(run: AnyRun, matter: Extract<Matter, { about: "obstacle" }>): Promise<Action> {
  const { ending, node, raised, work } = matter;
  // The flag gives access, names another worker or lifts a cap, so the person types it.
  if (ending.cause === "needs_flag" || ending.cause === "unmetered") {
    print(...describeNext(run));
    return LEAVE;
  }
  const needsAnswer =
    matter.needsAnswer || ending.cause === "rejected" || (node !== undefined && ending.cause === "stall");
  const key = await choose({
    s: work.length > 0 && (ending.cause === "blocked" ? "answer" : "go on with a note"),
    g: !needsAnswer && "go on",
    p: work.some(({ loop }) => loop && earlierPass(loop)) && "go back to the last pass",
    q: "leave it for later",
  });
  if (key === "q") return LEAVE;
  if (key === "p") return { do: "resume", flags: { node, lastPass: true, yes: true } };
  const answer = key === "s" ? await askText("What should the worker know?") : undefined;
  return { do: "resume", flags: { answer, node, ...boundsOf(raised) } };
}

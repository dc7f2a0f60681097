// Every request that a page can make, with the right that it takes.

import path from "node:path";
import { Refusal } from "@bounded-loops/core";
import { isGraph, isLocked, readAnyRun, refuseIfBroken } from "@bounded-loops/core/internal/ledger";
import { Digest } from "@bounded-loops/core/internal/model";
import { decideRun, isRemote, steerRun, stopRun, summarizeAny } from "@bounded-loops/core/internal/runs";
import * as z from "zod";
import type { Changes, Found } from "../protocol.ts";
import { compareTrees } from "../record/changes.ts";
import { findBlob, findChecks, LOST_TREE } from "../record/found.ts";
import { logSince } from "../record/log.ts";
import type { MonitorAccess, Right } from "./access.ts";
import { Flags, type MonitorHost, type PreviewRequest } from "./host.ts";
import { Previews } from "./previews.ts";
import { Runs } from "./runs.ts";

/** Long enough for a tab in the background, whose timers may fire only once a minute. */
const RELOAD_MS = 90_000;

export interface ApiRoute<Input = unknown, Output = unknown> {
  right: Right;
  input: z.ZodType<unknown, Input>;
  answer(body: unknown): Promise<Output>;
}

function route<Shape extends z.ZodRawShape, Output>(
  right: Right,
  shape: Shape,
  answer: (input: z.output<z.ZodObject<Shape, z.core.$strict>>) => Output | Promise<Output>,
) {
  const input = z.strictObject(shape);
  return { right, input, answer: async (body: unknown) => answer(input.parse(body)) };
}

const run = z.string();
const optional = z.string().optional();
const sha256 = z.string().regex(/^[0-9a-f]{64}$/);

const decision = z.enum(["approved", "rejected"]);
const tree = z.string().regex(/^[0-9a-f]{40}([0-9a-f]{24})?$/);

export function routesOf(host: MonitorHost, access: MonitorAccess) {
  const { project, identity } = host;
  const runs = new Runs(host);
  const previews = new Previews();

  /** A decision is on the run as the person saw it. */
  function asSeen(name: string, head: string) {
    const now = refuseIfBroken(readAnyRun(runs.dirOf(name)));
    if (now.chain.head === head) return now;
    const { status, reason } = summarizeAny(now);
    throw new Refusal(`Nothing was done, since the run has moved on: it is ${status} (${reason}). Look at it again.`);
  }
  async function hold(request: PreviewRequest) {
    const held = await host.hold(request);
    return { id: previews.add(held), ...held.shown };
  }

  return {
    enter: route("none", { ticket: z.string() }, ({ ticket }) => ({ key: access.redeem(ticket) })),

    /** The ticket lets this page back in after a reload. */
    session: route("look", {}, () => ({
      project: path.basename(project.root),
      identity,
      ticket: access.issue(RELOAD_MS),
    })),
    runs: route("look", {}, () => runs.list()),
    events: route("look", { run, cursor: z.object({ lines: z.int(), head: sha256 }).optional() }, ({ run, cursor }) =>
      runs.update(run, cursor),
    ),
    blob: route("look", { run, blob: sha256 }, ({ run, blob }) => findBlob(runs.dirOf(run), blob)),
    diff: route("look", { run, from: tree, to: tree }, async ({ run, ...pair }): Promise<Found<Changes>> => {
      for await (const [, value] of compareTrees(runs.dirOf(run), [pair])) return { value };
      return LOST_TREE;
    }),
    verify: route("look", { run }, ({ run }) => findChecks(project, runs.dirOf(run))),
    log: route("look", { run, from: z.int().min(0).optional() }, ({ run, from }) => logSince(runs.dirOf(run), from)),
    agents: route("look", {}, () => host.agents()),
    library: route("look", {}, () => host.library()),
    "test-commands": route("look", {}, () => host.testCommands()),

    unlock: route("act", {}, () => ({})),
    stop: route("act", { run }, async ({ run }) => {
      const seen = readAnyRun(runs.dirOf(run));
      await (isRemote(seen.dir) ? host.remote.stop(seen) : stopRun(project, seen));
      return {};
    }),
    steer: route("act", { run, text: z.string() }, async ({ run, text }) => {
      const seen = readAnyRun(runs.dirOf(run));
      if (!isRemote(seen.dir) && !isLocked(seen.dir))
        throw new Refusal(
          "Nothing was sent, since the run is no longer running. Your text is kept for when you resume it.",
        );
      await (isRemote(seen.dir) ? host.remote.steer(seen, text) : steerRun(seen, text));
      return {};
    }),
    decide: route("act", { run, head: sha256, decision, reason: optional }, async ({ run, head, ...given }) => {
      const seen = asSeen(run, head);
      if (isGraph(seen)) throw new Refusal("a decision on a graph must name its node and its evidence");
      await (isRemote(seen.dir)
        ? host.remote.decide(seen, given)
        : decideRun(host, seen, given.decision, given.reason));
      return {};
    }),
    "decide-node": route(
      "act",
      { run, node: z.string(), evidence: Digest, decision, reason: optional, drop: z.array(z.string()).optional() },
      async ({ run, ...given }) => {
        await host.decideNode(runs.dirOf(run), given);
        return {};
      },
    ),
    /** With no head, it takes only a result that is DONE, as just after a decision. */
    apply: route(
      "act",
      { run, head: sha256.optional(), branch: optional, node: optional, unfinished: z.boolean().default(false) },
      ({ run, head, unfinished, ...given }) =>
        head ? host.apply(asSeen(run, head).dir, { ...given, unfinished }) : host.apply(runs.dirOf(run), given),
    ),
    "preview-task": route(
      "act",
      { task: z.string(), kind: z.enum(["refactor", "test-first"]).optional(), check: optional, flags: Flags },
      (given) => hold({ do: "task", ...given }),
    ),
    "preview-start": route(
      "act",
      { origin: z.enum(["saved", "installed", "shipped", "catalog"]), name: z.string(), flags: Flags },
      (given) => hold({ do: "start", ...given }),
    ),
    "preview-resume": route(
      "act",
      { run, head: sha256, answer: optional, node: optional, retry: optional, flags: Flags },
      ({ run, head, ...given }) => hold({ do: "resume", runDir: asSeen(run, head).dir, ...given }),
    ),
    start: route("act", { id: z.string() }, async ({ id }) => ({ run: await previews.start(id) })),
    cancel: route("act", { id: z.string() }, ({ id }) => {
      previews.cancel(id);
      return {};
    }),
  } satisfies Record<string, ApiRoute>;
}

export type ApiRoutes = ReturnType<typeof routesOf>;

import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { Refusal } from "@bounded-loops/core";
import {
  type AnyRun,
  endOfLog,
  isGraph,
  isLocked,
  logFromLedger,
  readAnyRun,
  readLog,
} from "@bounded-loops/core/internal/ledger";
import { type LogEntry, lapsUsed, plural } from "@bounded-loops/core/internal/model";
import { findNode, isRemote, liveRunDir, summarizeAny } from "@bounded-loops/core/internal/runs";
import { type CommonOptions, locateRun, projectFor, refuseGraphFlags } from "../locate.ts";
import { type Line, print, printJson, printNote, printTo, styled } from "../terminal/print.ts";
import { resultLine } from "../terminal/result.ts";

const POLL_MS = 200;

interface LogFlags extends CommonOptions {
  follow?: boolean;
  lap?: number;
  node?: string;
}

export async function logs(given: string | undefined, flags: LogFlags): Promise<void> {
  const { run } = locateRun(given ?? liveRunDir(projectFor(flags)), flags);
  const { dir, state } = run;
  if (flags.follow && isRemote(dir) && !state.ending)
    throw new Refusal(`run ${state.id} is on Temporal, so its log is with its workers. Leave out --follow.`);
  const isWanted = filterFor(run, flags);
  const collected: LogEntry[] = [];
  const describe = describer();
  let count = 0;
  async function show(entries: LogEntry[]) {
    const wanted = entries.filter(isWanted);
    count += wanted.length;
    for (const entry of wanted) {
      if (flags.json) collected.push(entry);
      else print(...describe(entry));
    }
    if (process.stdout.writableNeedDrain) await once(process.stdout, "drain").catch(() => {});
  }

  let isRead = true;
  // As with `| head`.
  process.stdout.once("error", () => (isRead = false));
  if (endOfLog(dir) === 0 && !isLocked(dir)) await show(logFromLedger(dir));
  for (let position = 0; isRead; ) {
    // Asked before the read, so that a run's last lines are never missed.
    const isLive = flags.follow && isLocked(dir);
    const { entries, next, hasGap } = readLog(dir, position);
    if (hasGap) printNote("older output was removed, to keep the log within its size");
    await show(entries);
    if (next === position && !isLive) break;
    if (next === position) await sleep(POLL_MS);
    position = next;
  }
  if (flags.json) printJson({ subcommand: "logs", run_id: state.id, entries: collected });
  else if (count === 0) printNote("nothing has been printed");
  if (flags.follow && isRead && !flags.json) printTo(process.stderr, resultLine(summarizeAny(readAnyRun(dir))));
}

function filterFor(run: AnyRun, { lap, node, follow }: LogFlags): (entry: LogEntry) => boolean {
  if (!isGraph(run)) {
    refuseGraphFlags(run, { node });
    const [{ id }, laps] = [run.state, lapsUsed(run.state)];
    // A turn that failed to start has output, and is no lap.
    if (lap !== undefined && lap > laps + 1 && !follow)
      throw new Refusal(`run ${id} has taken ${plural(laps, "lap")}, so there is no lap ${lap}`);
  }
  const id = isGraph(run) && node !== undefined ? findNode(run, node).node.id : undefined;
  return (entry) =>
    (lap === undefined || entry.lap === lap) &&
    (id === undefined || entry.node === id || Boolean(entry.node?.startsWith(`${id}[`)));
}

/** Output is indented under a heading, so that no command can print what looks like one. */
function describer(): (entry: LogEntry) => Line[] {
  let current: string | undefined;
  return ({ ts, node, candidate, lap, by, text }) => {
    const place = `${node === undefined ? "" : `${node}, `}${candidate ? `candidate ${candidate}, ` : ""}lap ${lap}`;
    const time = styled("dim", `${new Date(ts).toTimeString().slice(0, 8)} `);
    const lines = text.split("\n");
    const heading = `${place}, ${by}`;
    const isNew = heading !== current;
    current = heading;
    if (by === "bl") return lines.map((line) => [time, styled("cyan", `${place}: ${line}`)]);
    return [...(isNew ? [[time, styled("bold", heading)]] : []), lines.map((line) => line && `  ${line}`).join("\n")];
  };
}

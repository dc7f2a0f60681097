// A hook is a script of ours that a runner's interpreter loads. It writes one JSON event a line, in a file for each
// process, and finds in `wanted.txt` the names of the tests to which a narrowed run keeps.
import { mkdir, readdir, writeFile } from "node:fs/promises";
import path from "node:path";
import type { Exit } from "@bounded-loops/core";
import * as z from "zod";
import { openReport } from "../report-file.ts";
import { Tally } from "../tally.ts";
import type { Run } from "../test-runner.ts";

export const ENDED_HERE = "the process ended during this test";

const Failure = z.object({
  why: z.string().optional(),
  detail: z.string().optional(),
  line: z.int().min(1).optional(),
});
const Test = z.object({ name: z.string(), file: z.string().optional(), titles: z.array(z.string()).optional() });

const Event = z.discriminatedUnion("event", [
  /** The runner has been started. `cancel` follows if that was not to run tests, as with --help. */
  z.object({ event: z.enum(["open", "cancel"]) }),
  Test.extend({ event: z.literal("start") }),
  Test.extend({ event: z.enum(["passed", "failed", "skipped"]), ...Failure.shape }),
  /** A file that did not load, and a failure outside any test. */
  Test.extend({ event: z.enum(["unloaded", "error"]), ...Failure.shape }),
  z.object({ event: z.literal("close"), partial: z.boolean() }),
]);
type Event = z.infer<typeof Event>;

/** A test's name as its runner knows it: without the number that tells it from another of the same name. */
export const ownName = (name: string) => name.replace(/ \(\d+\)$/, "");

/**
 * Makes the folder that a hook writes to, and returns the function that reads it. `locate` turns what the hook gives as
 * a test's file into a path.
 */
export async function expectEvents(
  { folder, only }: Run,
  runner: string,
  locate = (file: string): string | undefined => file,
) {
  const events = path.join(folder, runner);
  await mkdir(events);
  if (only) await writeFile(path.join(events, "wanted.txt"), only.map(({ name }) => `${ownName(name)}\n`).join(""));
  return async (exit: Exit): Promise<Tally | undefined> => {
    const tally = new Tally();
    const files = await readdir(events).catch(() => []);
    for (const file of files.filter((name) => name.endsWith(".jsonl")).sort()) {
      await addEvents(eventsIn(path.join(events, file), locate), tally, exit);
    }
    return tally.runs > 0 ? tally : undefined;
  };
}

async function* eventsIn(file: string, locate: (file: string) => string | undefined): AsyncIterable<Event> {
  for await (const line of (await openReport(file))?.readLines() ?? []) {
    try {
      const event = Event.parse(JSON.parse(line));
      yield "file" in event && event.file ? { ...event, file: locate(event.file) } : event;
    } catch {
      // A process that is killed can leave half a line.
    }
  }
}

async function addEvents(events: AsyncIterable<Event>, tally: Tally, { code }: Exit): Promise<void> {
  const running = new Map<string, z.infer<typeof Test>>();
  let isOpen = false;

  function close(partial: boolean) {
    for (const test of running.values()) tally.record({ ...test, outcome: "failed" }, { why: ENDED_HERE });
    tally.add({});
    tally.partial ||= partial || running.size > 0;
    running.clear();
  }

  for await (const each of events) {
    if (each.event === "close") close(each.partial);
    if (!("name" in each)) {
      isOpen = each.event === "open";
      continue;
    }
    const { event, name, file, titles, ...failure } = each;
    if (event === "start") running.set(name, { name, file, titles });
    else if (event === "unloaded" || event === "error") {
      if (event === "unloaded") tally.name("unloaded", name);
      tally.partial = true;
      tally.report(name, { file, ...failure });
    } else {
      running.delete(name);
      tally.record({ name, outcome: event, file, titles }, failure);
    }
  }
  if (!isOpen) return;
  if (code === 0) endedEarly(tally);
  close(true);
}

/** Marks a runner that never finished, so that an exit code of 0 earns nothing. */
export function endedEarly(tally: Tally): void {
  tally.endedEarly = "it ended before its tests were over";
  tally.report("the test run", {
    why: tally.endedEarly,
    detail: "Nothing in the code under test may end the process.",
  });
}

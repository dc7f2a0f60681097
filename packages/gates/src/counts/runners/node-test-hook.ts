import type { EventEmitter } from "node:events";
import type { Tools } from "../javascript/hook.ts";

/** What is used of the events that reporters get. */
interface Event {
  name: string;
  nesting: number;
  skip?: unknown;
  todo?: unknown;
  details?: { type?: string; error?: { failureType?: string; cause?: unknown } };
}

/**
 * `--test-reporter` cannot be added: Node refuses it beside one of the user's that has no destination. So this listens
 * to the same events in the process of each test file.
 */
export function nodeTestHook({ script: file, wanted, node, hide, write, explain }: Tools): void {
  hide();
  if (wanted && !wanted.includes(file)) process.exit(0);
  write({ type: "begin", file, parent: process.ppid });

  function listen(events: EventEmitter) {
    const started: string[] = [];
    let unfinished = 0;
    function finished({ name, nesting, skip, todo, details }: Event) {
      unfinished -= 1;
      const failure = details?.error;
      // A test whose only fault is a subtest's would be a second name for one failure.
      if (failure?.failureType === "subtestsFailed") return;
      const error = failure && explain(failure.cause instanceof Object ? failure.cause : failure);
      const titles = [...started.slice(0, nesting), name];
      const isSkipped = skip !== undefined || todo !== undefined;
      if (details?.type === "suite" && !isSkipped) {
        if (error) write({ type: "error", file, error: `${titles.join(" > ")}: ${error}` });
      } else write({ type: "test", file, titles, outcome: isSkipped ? "skipped" : error ? "failed" : "passed", error });
    }
    events.on("test:start", ({ name, nesting }: Event) => started.splice(nesting, started.length, name));
    events.on("test:pass", finished);
    events.on("test:fail", finished);
    events.on("test:plan", ({ nesting }: Event) => nesting === 0 && write({ type: "end" }));
    // This is how it reports an error that is thrown after its test has ended.
    events.on("test:diagnostic", ({ message }: { message: string }) => {
      if (/^Error: .* asynchronous activity/.test(message)) write({ type: "error", file, error: message });
    });
    // Some suites end the process themselves after their last test.
    events.on("test:enqueue", () => {
      unfinished += 1;
    });
    process.on("exit", () => started.length > 0 && unfinished === 0 && write({ type: "end" }));
  }

  // Each test is an async resource. The first is the root, which has its stream of events by the time of the second.
  let root: { reporter?: EventEmitter } | undefined;
  const watcher = node.asyncHooks.createHook({
    init(_id, type, _trigger, resource) {
      if (type !== "Test") return;
      root ??= resource;
      if (!root.reporter) return;
      watcher.disable();
      listen(root.reporter);
    },
  });
  watcher.enable();
  process.on("uncaughtExceptionMonitor", (error) => {
    if (!root) write({ type: "crash", error: explain(error) });
  });
}

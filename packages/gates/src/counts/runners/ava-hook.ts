import type { Tools } from "../javascript/hook.ts";

/** What is used of the events that AVA's own reporters get. */
interface Event {
  type: string;
  testFile?: string;
  title?: string;
  skip?: boolean;
  todo?: boolean;
  knownFailing?: boolean;
  err?: Partial<Record<"formattedDetails" | "values", { label: string; formatted: string }[]>> & { stack?: string };
}

interface Plan {
  files: string[];
  failFastEnabled: boolean;
  status: { on(event: "stateChange", listener: (event: Event) => void): void };
}

interface Api {
  on(event: "run", listener: (plan: Plan) => void): void;
  run(...args: unknown[]): Promise<unknown>;
}

/** Its one machine-readable reporter, TAP, replaces the user's and names a test differently when its file runs alone. */
export function avaHook({ script, wanted, hide, load, onLoad, write, explain }: Tools): void {
  hide();
  const withTests = new Set<string | undefined>();
  let partial = false;

  function onEvent({ type, testFile: file, title = "", skip, todo, knownFailing, err }: Event, plan: Plan) {
    const values = (err?.formattedDetails ?? err?.values ?? []).map(({ label, formatted }) => `${label}\n${formatted}`);
    const error = err && [explain(err), ...values].join("\n");
    const test = (outcome: "passed" | "failed" | "skipped") =>
      write({ type: "test", file, titles: [title], outcome, error });
    if (type === "declared-test") withTests.add(file);
    else if (type === "selected-test" && (skip || todo)) test("skipped");
    else if (type === "test-passed") test(knownFailing ? "skipped" : "passed");
    else if (type === "test-failed") test("failed");
    else if (/^(?:hook-failed|uncaught-exception|unhandled-rejection|internal-error|process-exit|timeout)$/.test(type))
      write({
        type: "error",
        file,
        unloaded: !withTests.has(file),
        error: `${title || type}: ${error ?? "see the output"}`,
      });
    partial ||= type === "test-failed" && plan.failFastEnabled;
  }

  function onRun(plan: Plan) {
    if (wanted) plan.files.splice(0, plan.files.length, ...plan.files.filter((file) => wanted.includes(file)));
    if (wanted && plan.files.length === 0) process.exit(0);
    write({ type: "begin" });
    plan.status.on("stateChange", (event) => onEvent(event, plan));
  }

  function watch({ prototype }: { prototype: Api }) {
    const { run } = prototype;
    prototype.run = async function (...args) {
      this.on("run", onRun);
      const status = await run.apply(this, args);
      write({ type: "end", partial });
      return status;
    };
  }

  // It is CommonJS up to version 3.
  if (script.endsWith("/ava/cli.js")) onLoad(/\/ava\/lib\/api\.js$/, watch);
  else
    load<{ default: { prototype: Api } }>("../lib/api.js")
      .then((api) => watch(api.default))
      .catch(() => {});
}

import type { Tools } from "../javascript/hook.ts";

interface Test {
  name: string;
  handler(state: unknown): unknown;
}

interface Suite {
  tests: Test[];
  only: Test[];
  skips: number;
}

type Parse = (...args: unknown[]) => Promise<{ suites: { file: string }[] }>;

/** It has no reporters and prints a dot for a test that passes, so its suites are caught as they are queued. */
export function uvuHook({ wanted, hide, onLoad, write, explain }: Tools): void {
  hide();
  const { bind } = Function.prototype;
  let files: string[] = [];
  let unfinished = 0;

  function watched(run: () => Promise<unknown>, { tests, only, skips }: Suite, suite: string) {
    const file = files[Reflect.get(globalThis, "UVU_INDEX")];
    const report = (name: string, outcome: "passed" | "failed" | "skipped", error?: string) =>
      write({ type: "test", file, titles: suite ? [suite, name] : [name], outcome, error });
    unfinished += 1;
    return async () => {
      Function.prototype.bind = bind;
      const errors = new Map<Test, string | undefined>();
      const chosen = only.length > 0 ? only : tests;
      for (const test of chosen) {
        const { handler } = test;
        errors.set(test, "a hook failed before it ran");
        test.handler = async (state) => {
          try {
            await handler.call(test, state);
            errors.set(test, undefined);
          } catch (error) {
            errors.set(test, `${explain(error)}\n${Object(error).details ?? ""}`);
            throw error;
          }
        };
      }
      const result = await run();
      for (const [{ name }, error] of errors) report(name, error ? "failed" : "passed", error);
      for (const { name } of chosen === only ? tests : []) report(name, "skipped");
      // It does not keep the name of a skipped test.
      for (let count = 0; count < skips; count++) report("(skipped)", "skipped");
      unfinished -= 1;
      if (unfinished === 0) write({ type: "end" });
      return result;
    };
  }

  onLoad<{ parse: Parse }>(/\/uvu\/parse\/index\.js$/, (exports) => {
    const { parse } = exports;
    exports.parse = async (...args) => {
      const found = await parse(...args);
      const suites = found.suites.filter(({ file }) => !wanted || wanted.includes(file));
      if (wanted && suites.length === 0) process.exit(0);
      files = suites.map(({ file }) => file);
      if (files.length > 0) write({ type: "begin" });
      // `suite.run()` queues `runner.bind(0, suite, name)`, and nothing else gives a suite away. This lasts until the first runs.
      Function.prototype.bind = function (
        this: () => unknown,
        ...all: [unknown, (Suite & { bEach?: unknown })?, string?]
      ) {
        const [bound, [, suite, name = ""]] = [Reflect.apply(bind, this, all), all];
        return this.name === "runner" && suite?.bEach ? watched(bound, suite, name) : bound;
      };
      return { ...found, suites };
    };
  });
}

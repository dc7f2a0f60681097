import type { Entry } from "../javascript/entries.ts";
import type { Tools } from "../javascript/hook.ts";

interface Runnable {
  type: string;
  title: string;
  file?: string;
  titlePath(): string[];
}

interface Mocha {
  files: string[];
  options: { bail?: boolean };
  loadFilesAsync?(...args: unknown[]): Promise<unknown>;
  run(...args: unknown[]): {
    total: number;
    prependListener(event: string, listener: (test: Runnable, error: unknown) => void): void;
  };
}

export function mochaHook({ wanted, node, hide, onLoad, write, explain }: Tools): void {
  // Its script may start Node again with other flags, so the preload has to stay until the tests are to run here.
  onLoad(/\/mocha\/lib\/cli\/run\.js$/, hide);

  /** Files without tests, or with hooks outside any suite, set things up for the others. */
  function isNeeded(file: string) {
    if (wanted?.includes(file)) return true;
    const text = node.fs.readFileSync(file, "utf8");
    return (
      /^(?:before|after|setup|teardown|suiteSetup)\w*\(/m.test(text) ||
      !/(?<![.\w])(?:describe|context|suite|it|test)[.(]/.test(text)
    );
  }

  function watch(mocha: Mocha, runner: ReturnType<Mocha["run"]>) {
    // A test can fail after it has passed, so nothing is written until the end.
    const entries = new Map<Runnable, Entry>();
    let [isOver, hasFailed] = [false, false];
    // Its own reporter turns an error's expected and actual values into text, so this listens first.
    const on = (event: string, outcome: "passed" | "failed" | "skipped") =>
      runner.prependListener(event, (test, thrown) => {
        const error = outcome === "failed" ? explain(thrown) : undefined;
        hasFailed ||= outcome === "failed";
        const { file, title, type } = test;
        const isTest = type === "test" || !error;
        entries.set(
          test,
          isTest
            ? { type: "test", file, titles: test.titlePath(), outcome, error }
            : { type: "error", file, error: `${title}: ${error}` },
        );
      });
    on("pass", "passed");
    on("fail", "failed");
    on("pending", "skipped");
    runner.prependListener("end", () => {
      isOver = true;
    });
    process.on("exit", () => {
      for (const entry of entries.values()) write(entry);
      // Some suites end the process themselves after their last test.
      if (isOver || (runner.total > 0 && entries.size >= runner.total))
        write({ type: "end", partial: hasFailed && mocha.options.bail });
    });
  }

  onLoad<{ prototype: Mocha }>(/\/mocha\/lib\/mocha\.js$/, ({ prototype }) => {
    const { loadFilesAsync, run } = prototype;
    let hasBegun = false;
    function begin(mocha: Mocha) {
      if (hasBegun) return;
      hasBegun = true;
      if (wanted) mocha.files = mocha.files.map((file) => node.fs.realpathSync(file)).filter(isNeeded);
      if (wanted && !mocha.files.some((file) => wanted.includes(file))) process.exit(0);
      write({ type: "begin" });
    }
    if (loadFilesAsync)
      prototype.loadFilesAsync = function (...args) {
        begin(this);
        return loadFilesAsync.apply(this, args).catch((error) => {
          write({ type: "error", error: explain(error) });
          throw error;
        });
      };
    prototype.run = function (...args) {
      // A test may run a Mocha of its own, which is not to be counted.
      Object.assign(prototype, { run }, loadFilesAsync && { loadFilesAsync });
      begin(this);
      const runner = run.apply(this, args);
      watch(this, runner);
      return runner;
    };
  });
}

// A hook runs inside a test runner's own process, where it adds a reporter and narrows the run. It gets there as the
// text of its function, so it can use nothing but its argument and Node's globals.
import type { Entry } from "./entries.ts";

export type Hook = (tools: Tools) => void;

export interface Tools {
  /** The real path of the script that Node was started with. */
  script: string;
  /** The real paths of the files with wanted tests, in a narrowed run. */
  wanted: string[] | undefined;
  /** A path outside the tree that only this process uses. Add an ending to it. */
  temporary: string;
  /** The parts of Node that hooks need. */
  node: {
    fs: typeof import("node:fs");
    util: typeof import("node:util");
    asyncHooks: typeof import("node:async_hooks");
  };
  /** Imports a file, or a package as the runner itself would find it. */
  load<Exports>(specifier: string): Promise<Exports>;
  /** Calls back once, when a CommonJS file whose path matches has been loaded. */
  onLoad<Exports>(file: RegExp, then: (exports: Exports) => void): void;
  /** Takes the preload out of the environment, so that neither the tests nor their child processes see it. */
  hide(): void;
  /** Adds to this process's report. Once it has begun, a report without an `end` is one of a run that was cut short. */
  write(entry: Entry): void;
  /** The message, expected and actual values, and stack of whatever was thrown. */
  explain(error: unknown): string;
}

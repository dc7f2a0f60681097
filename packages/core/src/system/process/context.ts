// Where and how a gate or a runner runs commands. These types are part of the plugin contract.

export interface Context {
  /** The tree, for reading from this process. It may hold links: prefer `GateContext.read`. */
  dir: string;
  /** The same tree as commands see it, which is where they start. Absolute paths in their output begin with this. */
  cwd: string;
  /** An empty folder outside the tree, at the same path for this process and for commands. Removed afterwards. */
  scratch: string;
  /** 0 is the check of the untouched base. */
  lap: number;
  /** Aborted at a bound or a stop. The engine ends running commands itself. */
  signal: AbortSignal;
  /** Runs a command in the sandbox, without a shell, and ends whatever it leaves running. Throws if it cannot start. */
  exec(argv: string[], io?: Io): Promise<Exit>;
}

export interface Io {
  /** Written to the command and then closed. Chunks of an iterable are written as they come. */
  stdin?: string | AsyncIterable<string | Uint8Array>;
  /** Added to the allow-listed environment; `undefined` removes a variable. */
  env?: Record<string, string | undefined>;
  /** Called for each line of output. A line over 8 MB is cut short. */
  onLine?(line: string, stream: "stdout" | "stderr"): void;
  /** For a gate: also writes the output to `bl logs`. Leave it unset if that may hold a secret, as a scanner's does. */
  log?: boolean;
  /**
   * An HTTP proxy through which the allow-listed hosts are reached, in place of the one in the engine's environment.
   * `bypass` is written as NO_PROXY is. The first command of a turn or check decides for all of them.
   */
  proxy?: { url: string; bypass?: string };
  /** Ends this command early. */
  signal?: AbortSignal;
}

export interface Exit {
  /** Null if a signal ended the command. */
  code: number | null;
  /** Both streams as they arrived. Past 256 KB, only the start and the end are kept. */
  output: string;
}

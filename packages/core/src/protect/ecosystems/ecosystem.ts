import type { Rule } from "../../model/protection.ts";

/** What one program reads, beside the code that it judges. */
export interface Tool {
  /** True if it runs tests. A linter, type checker or compiler does not, so to it a test file is a file to be fixed. */
  tests?: boolean;
  /** True if its arguments are another command, as with `npx` or `coverage run`. */
  wraps?: boolean;
  /** Files that it loads by name, wherever they lie. */
  settings?: string[];
  /** Its fields in manifests that it shares with the project. See `parts/fields.ts` for the signs. */
  fields?: Record<string, string[]>;
  /** Short options whose value is a file that it loads. The usual long ones need no listing. */
  loads?: string[];
  /** Comments that silence it, and the files they go in. */
  silencedBy?: { globs: string[]; names: string[] };
  /** Another tool that comes into play when this text is in its arguments or settings. */
  brings?: Record<string, string>;
  rules?: Rule[];
}

export interface Ecosystem {
  /** What holds as soon as any of its tools is used. */
  shared: Tool;
  /** By program, or by program and subcommand. `a|b` gives several names to one tool. */
  tools: Record<string, Tool>;
}

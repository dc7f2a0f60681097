import { confirm } from "./preview.ts";
import { printTo, styled } from "./print.ts";

let answer: Promise<boolean> | undefined;

/** Asks, once for a whole command, whether to continue without a sandbox. With no terminal the answer is no. */
export function askUnsandboxed(why: string): Promise<boolean> {
  if (!process.stdin.isTTY) return Promise.resolve(false);
  if (!answer) printTo(process.stderr, [styled("yellow", "There is no sandbox: "), why]);
  answer ??= confirm("Continue without one, so that commands can read and change all that you can?");
  return answer;
}

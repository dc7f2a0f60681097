const SEARCHED_LINES = 40;
const NAMES_ERROR = /(error|exception)\b.*:|\b(fatal|panic(ked)?|not found|denied)\b/i;

/** The line that best says why a program ended. The very last is often a stack frame or a version. */
export function errorLineOf(output: string): string {
  const lines = output.trim().split("\n").slice(-SEARCHED_LINES);
  const named = lines.findLast((line) => !/^\s/.test(line) && NAMES_ERROR.test(line.slice(0, 1000)));
  return (named ?? lines.at(-1) ?? "").trim();
}

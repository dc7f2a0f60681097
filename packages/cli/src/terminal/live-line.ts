import { isTerminal, type Line, oneLine, printTo, render, styled } from "./print.ts";

const SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const FRAME_MS = 120;

/** On a terminal, keeps one line that says `now()` beneath whatever is printed through it. */
export function liveLine(
  stream: NodeJS.WriteStream,
  now: () => string | undefined,
): { print(lines: Line[]): void; end(): void } {
  let frame = 0;
  const clear = () => isTerminal(stream) && stream.write("\r\x1b[2K");
  function draw() {
    const text = now();
    if (text === undefined) return;
    const line = styled("dim", `${SPINNER[frame++ % SPINNER.length]} ${oneLine(text)}`);
    // With wrapping off, a line that is too long is cut at the edge and can be cleared as one.
    stream.write(`\r\x1b[2K\x1b[?7l${render(line, stream)}\x1b[?7h`);
  }
  const timer = isTerminal(stream) ? setInterval(draw, FRAME_MS) : undefined;
  return {
    print(lines) {
      if (lines.length === 0) return;
      clear();
      printTo(stream, ...lines);
    },
    end() {
      clearInterval(timer);
      clear();
    },
  };
}

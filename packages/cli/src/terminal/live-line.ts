import type { LogEntry } from "@bounded-loops/core/internal/model";
import { fitted, wrapped } from "./layout.ts";
import { isTerminal, type Line, oneLine, printTo, render, styled } from "./print.ts";

const SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const FRAME_MS = 120;
const RECENT_LINES = 8;
/** An agent writes a paragraph as one line. */
const ROWS_PER_LINE = 3;

type Source = Pick<LogEntry, "node" | "candidate">;

const labelOf = ({ node, candidate }: Source) =>
  (node === undefined ? "" : `${node}: `) + (candidate ? `#${candidate} ` : "");

interface LiveLine {
  print(lines: Line[]): void;
  onLog(entry: LogEntry): void;
  /** Removes the recent output of a node or of a single loop. In a race, `candidate` leaves that of the others. */
  forget(source: Source): void;
  end(): void;
}

/** On a terminal, keeps the latest output and one line that says `now()` beneath whatever is printed through it. */
export function liveLine(stream: NodeJS.WriteStream, now: () => string | undefined): LiveLine {
  let frame = 0;
  let recent: (Source & { text: string })[] = [];
  /** How many lines are on the screen above the cursor's. */
  let above = 0;

  function replaceWith(lines: string[]) {
    const toTop = above > 0 ? `\r\x1b[${above}A` : "\r";
    above = Math.max(0, lines.length - 1);
    // With wrapping off, a line of wide characters is cut at the edge too, and so takes one row.
    stream.write(`${toTop}\x1b[?7l${lines.map((line) => `\x1b[2K${line}`).join("\n")}\x1b[?7h\x1b[J`);
  }
  const clear = () => isTerminal(stream) && replaceWith([]);

  function draw() {
    const status = now();
    if (status === undefined) return;
    const width = (stream.columns || 80) - 1;
    const clip = (text: string) => (text.length > width ? `${text.slice(0, width - 1)}…` : text);
    const output = recent
      .slice(Math.max(0, recent.length - Math.max(0, (stream.rows || 24) - 2)))
      .map((line) => styled("dim", clip(`  │ ${labelOf(line)}${line.text}`)));
    const last = styled("cyan", clip(`${SPINNER[frame++ % SPINNER.length]} ${oneLine(status)}`));
    replaceWith([...output, last].map((line) => render(line, stream)));
  }
  const timer = isTerminal(stream) ? setInterval(draw, FRAME_MS) : undefined;

  return {
    print(lines) {
      if (lines.length === 0) return;
      clear();
      printTo(stream, ...lines.map((line) => fitted(line, stream)));
    },
    onLog({ node, candidate, by, text }) {
      if (!timer || by === "bl") return;
      const lines = text.split("\n").filter((line) => line.trim() !== "");
      const added = lines.slice(-RECENT_LINES).flatMap((line) => {
        const rows = wrapped(
          line.replaceAll("\t", "  "),
          (stream.columns || 80) - 5 - labelOf({ node, candidate }).length,
        );
        // The last row takes the rest, and is cut at the edge.
        const shown = [...rows.slice(0, ROWS_PER_LINE - 1), rows.slice(ROWS_PER_LINE - 1).join(" ")];
        return shown.flatMap((row) => (row ? { node, candidate, text: row } : []));
      });
      recent = [...recent, ...added].slice(-RECENT_LINES);
    },
    forget({ node, candidate }) {
      const isOfAnother = (line: Source) => candidate && line.candidate && line.candidate !== candidate;
      recent = recent.filter((line) => line.node !== node || isOfAnother(line));
    },
    end() {
      clearInterval(timer);
      clear();
    },
  };
}

// The part of the log that one turn or one check writes. However much a command prints, this stays small.
import type { Environment } from "../../system/environment.ts";
import { shorten, showCount } from "../../system/format.ts";
import { activeMs } from "../../system/process/suspend.ts";
import { keyMasker, lineCleaner, type Redact } from "../../system/redact.ts";

/** So much can be written at once. After that, only what the rate allows, and the end. */
const BURST_CHARS = 2 ** 20;
const CHARS_PER_MS = 2;
const TAIL_CHARS = 64 * 1024;
const ENTRY_CHARS = 32 * 1024;
/** A line is cleaned before it is cut to the length that is shown, so that no cut leaves half of a secret. */
const [HELD_LINE_CHARS, SHOWN_LINE_CHARS] = [64 * 1024, 8000];

export interface LogSection {
  /** Takes output in pieces of any size. Each stream's text is held back until its line is whole. */
  write(piece: string, stream?: string): void;
  close(): void;
}

export function openSection(env: Environment, emit: (text: string, by?: "bl") => void): LogSection {
  const streams = new Map<string, { partial: string; maskKeys: Redact }>();
  let [allowance, refilledAtMs] = [BURST_CHARS, activeMs()];
  /** Whole lines that wait for the next flush, or for the allowance. */
  let waiting: string[] = [];
  let waitingChars = 0;
  let leftOut = 0;
  let isScheduled = false;
  let timer: NodeJS.Timeout | undefined;
  let isClosed = false;
  const clean = lineCleaner(env);

  function flush() {
    isScheduled = false;
    if (waitingChars === 0) return;
    const nowMs = activeMs();
    allowance = Math.min(BURST_CHARS, allowance + (nowMs - refilledAtMs) * CHARS_PER_MS);
    refilledAtMs = nowMs;
    if (waitingChars > allowance && !isClosed) {
      // Whole pieces are dropped, since joining them would copy all of a flood once more.
      while (waitingChars - (waiting[0]?.length ?? 0) >= TAIL_CHARS) {
        const { length } = waiting.shift() ?? "";
        [waitingChars, leftOut] = [waitingChars - length, leftOut + length];
      }
      timer ??= setInterval(flush, 1000).unref();
      return;
    }
    const all = waiting.join("");
    const cut = all.length > Math.max(allowance, TAIL_CHARS) ? all.indexOf("\n", all.length - TAIL_CHARS) + 1 : 0;
    leftOut += cut;
    if (leftOut > 0) emit(`${showCount(leftOut)} characters left out: too much was printed at once`, "bl");
    const text = `${clean(all.slice(cut, -1)).split("\n").map(asShown).join("\n")}\n`;
    [allowance, waiting, waitingChars, leftOut] = [allowance - (all.length - cut), [], 0, 0];
    for (let start = 0; start < text.length; ) {
      const end = text.lastIndexOf("\n", start + ENTRY_CHARS);
      emit(text.slice(start, end));
      start = end + 1;
    }
  }

  function write(piece: string, name = "") {
    if (isClosed) return;
    const stream = streams.get(name) ?? { partial: "", maskKeys: keyMasker() };
    streams.set(name, stream);
    const end = piece.lastIndexOf("\n") + 1;
    if (end > 0) {
      const lines = stream.maskKeys(stream.partial + piece.slice(0, end));
      waiting.push(lines);
      waitingChars += lines.length;
      stream.partial = "";
    }
    stream.partial += piece.slice(end, end + HELD_LINE_CHARS - stream.partial.length);
    if (!isScheduled) queueMicrotask(flush);
    isScheduled = true;
  }

  return {
    write,
    close() {
      for (const [name, { partial }] of streams) if (partial !== "") write("\n", name);
      isClosed = true;
      clearInterval(timer);
      flush();
    },
  };
}

/** A progress bar draws itself again after each carriage return, and only its last form is kept. */
function asShown(line: string): string {
  const trimmed = line.trimEnd();
  return shorten(trimmed.slice(trimmed.lastIndexOf("\r") + 1), SHOWN_LINE_CHARS);
}

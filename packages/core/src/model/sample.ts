// What one run of the measured command gave.
import { shorten } from "../system/format.ts";
import { type Measure, type Noise, TIME } from "./measure.ts";
import { convert, parseQuantity, type Reading, readNumber } from "./numbers.ts";

export interface Ran {
  code: number | null;
  stdout: string;
  stderr: string;
  seconds: number;
}

export type Sample = Omit<Reading, "label" | "line"> & Partial<Pick<Reading, "label">> & { code: number };

const quoted = (text: string) => JSON.stringify(shorten(text, 200));

/** The number, in the unit of lap 0, or why there is none. `seen` is the line that was wrong, if one was. */
export function sampleOf(
  { metric, better }: Measure,
  { code, stdout, stderr, seconds }: Ran,
  first: Pick<Noise, "unit" | "exit_code"> | undefined,
): Sample | { problem: string; seen?: string } {
  if (code === null) return { problem: "was ended by a signal" };
  const lastLine = (stderr.trim() || stdout.trim()).split("\n").at(-1) ?? "";
  const seen = lastLine ? quoted(lastLine) : undefined;
  if (metric === TIME)
    return code === 0 ? { value: Number(seconds.toFixed(5)), unit: "s", code } : { problem: `exited ${code}`, seen };

  // Notices of package managers and runtimes go to stderr, and often end in a number.
  const reading = readNumber(stdout, metric) ?? readNumber(stderr, metric);
  // A linter exits 1 while it has findings, and `grep -c` when it has none. But a crash prints numbers too.
  const isCountOfNone = code === 1 && stdout.trim() === "0" && stderr.trim() === "";
  const isUsual = code < 126 && (first ? code === first.exit_code : true);
  const isNamed = reading && (metric !== undefined || parseQuantity(stdout) !== undefined);
  if (code !== 0 && !isCountOfNone && !(isUsual && isNamed)) return { problem: `exited ${code}`, seen };
  if (!reading) {
    // A linter that has nothing left to report prints no total.
    const isClean = metric !== undefined && better === "lower" && first !== undefined && first.exit_code !== 0;
    if (isClean) return { value: 0, unit: first.unit, code };
    return { problem: `printed no number${metric === undefined ? "" : ` named ${metric}`}`, seen };
  }
  if (!Number.isFinite(reading.value)) return { problem: "printed no finite number", seen: quoted(reading.line) };
  const unit = first ? first.unit : reading.unit;
  const value = reading.value === 0 ? 0 : convert(reading, unit);
  if (value === undefined)
    return { problem: "printed its number in another unit than at first", seen: quoted(reading.line) };
  return { value, unit, label: reading.label, code };
}

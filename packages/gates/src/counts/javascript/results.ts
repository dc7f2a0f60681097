import path from "node:path";
import { pathToFileURL } from "node:url";
import { stripVTControlCharacters } from "node:util";
import { type Failure, Tally } from "../tally.ts";
import type { Entry } from "./entries.ts";

const MAX_MESSAGE_LINES = 20;
const MAX_FRAMES = 4;
const FRAME = /^\s+at /;
const NOT_THE_PROJECTS = /node_modules|[( ]node:|\.yarn\/|^[^/]*$|[( ]\/.*\/(?:hooks\/[\w-]+|start)\.cjs/;

type Fields<Type> = Omit<Extract<Entry, { type: Type }>, "type">;

/** Turns what one JavaScript runner's process reported into a tally, with names of the form "file > suite > test". */
export class Results {
  readonly tally = new Tally();

  constructor(private readonly root: string) {}

  relative(file: string): string {
    return path.relative(this.root, path.resolve(this.root, file));
  }

  test({ file: given, titles, project, outcome, error }: Fields<"test">): void {
    const file = given && this.relative(given);
    const name = [file ?? [], titles].flat().join(" > ") + (project ? ` |${project}|` : "");
    this.tally.record(
      { name: name.replace(/\s*\n\s*/g, " "), outcome, file, ...(titles.length > 0 && { titles }) },
      this.#failure(error, file),
    );
  }

  error({ file: given, unloaded, error }: Fields<"error">): void {
    const file = given && this.relative(given);
    const id = file ?? "the test run";
    this.tally.partial = true;
    if (unloaded && file) this.tally.name("unloaded", file);
    if (!this.tally.findings.has(id)) this.tally.report(id, { file, ...this.#failure(error, file) });
  }

  /** The process ended in the middle of its run. Where it failed, its own output says why. */
  cutShort(succeeded: boolean, file?: string, why = "it ended before its tests were over"): void {
    this.tally.partial = true;
    if (!succeeded) return;
    this.tally.endedEarly = file ? `${file}: ${why}` : why;
    const detail = "Nothing in the code under test may end the process.";
    this.tally.report(file ?? "the test run", { why, detail, file });
  }

  /** The message, and the first frames of the stack that are in the project's own files. */
  #failure(error: string | undefined, file: string | undefined): Failure {
    if (!error) return {};
    const lines = stripVTControlCharacters(error)
      .replaceAll(`${pathToFileURL(this.root).href}/`, "./")
      .replaceAll(`${this.root}/`, "./")
      .split("\n")
      .filter((line) => line.trim() !== "");
    const frames = lines.filter((line) => FRAME.test(line) && !NOT_THE_PROJECTS.test(line));
    const [why, ...message] = lines.filter((line) => !FRAME.test(line)).slice(0, MAX_MESSAGE_LINES);
    const place = file && frames.map((frame) => frame.split(`${file}:`)[1]).find(Boolean);
    return {
      why: why?.trim(),
      detail: [...message, ...frames.slice(0, MAX_FRAMES)].join("\n"),
      line: Number(/^\d{1,9}/.exec(place ?? "")?.[0]) || undefined,
    };
  }
}

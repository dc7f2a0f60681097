// All output goes through here, so that text from a worker, a gate or a manifest cannot drive the terminal.
import { styleText } from "node:util";

type Style = "bold" | "dim" | "red" | "green" | "yellow" | "cyan";
export type Piece = string | { text: string; style: Style };
export type Line = Piece | Piece[];

export const styled = (style: Style, text: string): Piece => ({ text, style });

/** Control characters, and the ones that reorder text, are shown as a mark instead of being obeyed. */
const inert = (text: string): string =>
  text.replaceAll("\r\n", "\n").replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu, "\ufffd");

export const oneLine = (text: string): string => text.replace(/\s+/g, " ").trim();

export const isLive = (stream: NodeJS.WriteStream): boolean => stream.isTTY && process.env.TERM !== "dumb";

export function render(line: Line, stream: NodeJS.WriteStream): string {
  const hasColour = isLive(stream) && !process.env.NO_COLOR;
  return [line]
    .flat()
    .map((piece) => {
      if (typeof piece === "string") return inert(piece);
      return hasColour ? styleText(piece.style, inert(piece.text), { validateStream: false }) : inert(piece.text);
    })
    .join("");
}

export function printTo(stream: NodeJS.WriteStream, ...lines: Line[]): void {
  stream.write(lines.map((line) => `${render(line, stream)}\n`).join(""));
}

export const print = (...lines: Line[]): void => printTo(process.stdout, ...lines);

export const complain = (message: string): void => printTo(process.stderr, [styled("red", "error: "), message]);

/** JSON leaves some control characters as they are, so those are escaped too. */
export function printJson(document: unknown): void {
  const escaped = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  process.stdout.write(`${JSON.stringify(document).replace(/[\u007f-\u009f]/g, escaped)}\n`);
}

/** Prints a command's answer in the form that was asked for. */
export function answer({ json }: { json?: boolean }, document: unknown, lines: () => Line[]): void {
  if (json) printJson(document);
  else print(...lines());
}

/** Under --json, standard output holds one document, so everything else goes to standard error. */
export const narration = ({ json }: { json?: boolean }): NodeJS.WriteStream => (json ? process.stderr : process.stdout);

/** Something to know that is no part of the answer, and so goes to standard error. */
export const printNote = (text: string): void => printTo(process.stderr, [styled("yellow", "note: "), text]);

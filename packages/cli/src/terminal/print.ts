// All output goes through here, so that text from a worker, a gate or a manifest cannot inject escape codes.
import { styleText } from "node:util";

type Style = "bold" | "dim" | "red" | "green" | "yellow" | "cyan";
export type Piece = string | { text: string; style: Style };
export type Line = Piece | Piece[];

export const styled = (style: Style, text: string): Piece => ({ text, style });

/** Replaces control and bidirectional characters. */
const sanitize = (text: string): string =>
  text.replaceAll("\r\n", "\n").replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu, "\ufffd");

export const oneLine = (text: string): string => text.replace(/\s+/g, " ").trim();

export const isTerminal = (stream: NodeJS.WriteStream): boolean => stream.isTTY && process.env.TERM !== "dumb";

export function render(line: Line, stream: NodeJS.WriteStream): string {
  const hasColour = isTerminal(stream) && !process.env.NO_COLOR;
  return [line]
    .flat()
    .map((piece) => {
      if (typeof piece === "string") return sanitize(piece);
      return hasColour ? styleText(piece.style, sanitize(piece.text), { validateStream: false }) : sanitize(piece.text);
    })
    .join("");
}

export function printTo(stream: NodeJS.WriteStream, ...lines: Line[]): void {
  stream.write(lines.map((line) => `${render(line, stream)}\n`).join(""));
}

export const print = (...lines: Line[]): void => printTo(process.stdout, ...lines);

export const printError = (message: string): void => printTo(process.stderr, [styled("red", "error: "), message]);

/** JSON leaves some control characters as they are, so those are escaped too. */
export function printJson(document: unknown): void {
  const escaped = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  process.stdout.write(`${JSON.stringify(document).replace(/[\u007f-\u009f]/g, escaped)}\n`);
}

/** Prints a command's result, as JSON or as text. */
export function printResult({ json }: { json?: boolean }, document: unknown, lines: () => Line[]): void {
  if (json) printJson(document);
  else print(...lines());
}

/** Under --json, standard output holds one document, so everything else goes to standard error. */
export const logStream = ({ json }: { json?: boolean }): NodeJS.WriteStream => (json ? process.stderr : process.stdout);

/** A note is not part of the result, so it goes to standard error. */
export const printNote = (text: string): void => printTo(process.stderr, [styled("yellow", "note: "), text]);

export const printWarning = (text: string): void => printTo(process.stderr, styled("yellow", `warning: ${text}`));

/** A note beneath a table of facts. */
export const noteLine = (text: string): Line => [styled("yellow", "  note: "), text];

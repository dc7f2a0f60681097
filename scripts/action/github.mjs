// How a step talks to GitHub, in ways that no text from a worker or a gate can add to.
import { randomUUID } from "node:crypto";
import { appendFileSync } from "node:fs";

/** GitHub drops a step's summary whole if it is over 1 MiB. */
const SUMMARY_CHARS = 300_000;

/** @param {string} name */
export function variable(name) {
  const value = process.env[name];
  if (!value) throw new Error(`${name} is not set. This script is a step of action.yml.`);
  return value;
}

/** @param {Record<string, string | number | undefined>} outputs */
export function setOutputs(outputs) {
  const end = randomUUID();
  const entries = Object.entries(outputs).map(([name, value = ""]) => `${name}<<${end}\n${value}\n${end}\n`);
  appendFileSync(variable("GITHUB_OUTPUT"), entries.join(""));
}

/** @param {string} markdown */
export function addToSummary(markdown) {
  const rest = markdown.length > SUMMARY_CHARS ? "\n\nThe rest is in the artifact." : "";
  appendFileSync(variable("GITHUB_STEP_SUMMARY"), `${markdown.slice(0, SUMMARY_CHARS)}${rest}\n`);
}

/** @param {string} text */
export const asCode = (text) => text.replace(/\r\n?/g, "\n").replace(/^/gm, "    ");

/** @type {(level: "error" | "warning" | "notice", message: string) => void} */
export const annotate = (level, message) =>
  console.log(`::${level}::${message.replace(/[%\r\n]/g, encodeURIComponent)}`);

/**
 * GitHub obeys log lines that start with `::`. It does not while `body` runs.
 * @template Result
 * @param {() => Promise<Result>} body
 */
export async function withoutLogCommands(body) {
  const token = randomUUID();
  console.log(`::stop-commands::${token}`);
  try {
    return await body();
  } finally {
    console.log(`\n::${token}::`);
  }
}

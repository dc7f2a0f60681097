// Questions that a person answers on a terminal, or a script answers with one line each.
import { createInterface } from "node:readline";
import { Refusal } from "@bounded-loops/core";
import { printError, printTo } from "./print.ts";

export interface Questions {
  /** `read` turns a line into an answer, or throws a `Refusal`. On a terminal, the question is then repeated. */
  ask<Answer>(question: string, read: (line: string) => Answer | Promise<Answer>): Promise<Answer>;
  close(): void;
}

export function openQuestions(): Questions {
  const isTerminal = Boolean(process.stdin.isTTY);
  const reader = createInterface({ input: process.stdin, output: process.stderr, terminal: isTerminal, prompt: "> " });
  // The iterator keeps lines that arrive before their question, as piped ones all do.
  const lines = reader[Symbol.asyncIterator]();
  let number = 0;

  async function ask<Answer>(question: string, read: (line: string) => Answer | Promise<Answer>): Promise<Answer> {
    printTo(process.stderr, question);
    if (isTerminal) reader.prompt();
    const { done, value } = await lines.next();
    if (done) throw new Refusal(`nothing was written, since the answers ended before: ${question}`);
    number += 1;
    try {
      return await read(value.trim());
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      // A script's next line is meant for the next question, so it cannot be asked again.
      if (!isTerminal) throw new Refusal(`answer ${number}: ${error.message}`);
      printError(error.message);
      return ask(question, read);
    }
  }
  return { ask, close: () => reader.close() };
}

/** One question, after which the terminal is free again. */
export function askOnce<Answer>(question: string, read: (line: string) => Answer): Promise<Answer> {
  const questions = openQuestions();
  return questions.ask(question, read).finally(questions.close);
}

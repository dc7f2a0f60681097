import path from "node:path";
import { Refusal, showCommand } from "@bounded-loops/core";
import { lintLoop } from "@bounded-loops/core/internal/prepare";
import { messageOf } from "@bounded-loops/core/internal/system";
import type { CommonOptions } from "../locate.ts";
import { engineFor } from "../plugins.ts";
import { createFolder, refuseExisting, scaffoldName, typedPath } from "../scaffold/folder.ts";
import { filesFor, interview } from "../scaffold/interview.ts";
import { printResult } from "../terminal/print.ts";
import { openQuestions } from "../terminal/questions.ts";

export async function interactive(given: string[], options: CommonOptions & { name?: string }): Promise<void> {
  if (given.length > 1) throw new Refusal("--interactive takes no template. Type: bl new --interactive FOLDER");
  const engine = await engineFor(options);
  function placed(dest: string) {
    if (dest === "") throw new Refusal("this needs an answer");
    refuseExisting(dest);
    return { dest, name: scaffoldName({ makes: "loop" }, path.resolve(dest), options.name) };
  }
  const questions = openQuestions();
  try {
    const { dest, name } = given[0]
      ? placed(given[0])
      : await questions.ask("Which new folder is the loop to be in?", placed);
    const answers = await interview(questions, engine);
    const files = filesFor(name, answers);
    createFolder(dest, files);
    const shown = showCommand([typedPath(dest)]);
    await lintLoop(engine, dest).catch((error) => {
      throw new Refusal(`your answers are in ${shown}, but the loop needs fixing: ${messageOf(error)}`);
    });
    printResult(
      options,
      { name, class: answers.kind, path: path.resolve(dest), files: [...files.keys()].sort() },
      () => [
        `Made ${name}, a ${answers.kind} loop on the git repository that it is run in.`,
        `Read its contract with bl spec ${shown}, and start it with bl run ${shown}`,
      ],
    );
  } finally {
    questions.close();
  }
}

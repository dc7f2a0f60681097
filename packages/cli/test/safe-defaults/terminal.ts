import { spawn } from "node:child_process";
import { once } from "node:events";
import { BL, type Project, testWithLinux } from "@bounded-loops/test-support";

/** A test that uses `onTerminal`. */
export const terminalTest = (title: string, body: () => unknown) => testWithLinux(["script"], title, body);

/** Runs `bl` on a terminal, and gives each question the next of these replies. */
export async function onTerminal(repo: Project, args: string[], replies: string[]) {
  const line = [process.execPath, BL, ...args].map((word) => `'${word}'`).join(" ");
  const child = spawn("script", ["-qec", line, "/dev/null"], { cwd: repo.dir, env: repo.env });
  let said = "";
  let answered = 0;
  child.stdout.on("data", (text) => {
    said += text;
    // Readline writes its prompt, and then moves the cursor behind it. The two can arrive apart.
    if (!["[y/N]", "> \u001b[3G"].some((prompt) => said.includes(prompt, answered))) return;
    answered = said.length;
    child.stdin.write(`${replies.shift() ?? "n"}\n`);
  });
  const [code] = await once(child, "close");
  return { code, said };
}

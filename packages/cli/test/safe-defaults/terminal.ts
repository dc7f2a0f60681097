import { spawn } from "node:child_process";
import { once } from "node:events";
import { BL, type Project } from "@bounded-loops/test-support";

/** Runs `bl` on a terminal, and gives each question the next of these replies. */
export async function onTerminal(repo: Project, args: string[], replies: string[]) {
  const line = [process.execPath, BL, ...args].map((word) => `'${word}'`).join(" ");
  const child = spawn("script", ["-qec", line, "/dev/null"], { cwd: repo.dir, env: repo.env });
  let said = "";
  child.stdout.on("data", (text) => {
    said += text;
    // Readline writes its prompt, and then moves the cursor behind it.
    if (String(text).includes("[y/N]") || String(text).includes("> \u001b[3G"))
      child.stdin.write(`${replies.shift() ?? "n"}\n`);
  });
  const [code] = await once(child, "close");
  return { code, said };
}

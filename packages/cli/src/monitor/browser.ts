import { spawn } from "node:child_process";

/** The link has been printed too, so a missing browser is ignored. */
export function openBrowser(link: string): void {
  const program = process.env.BROWSER || (process.platform === "darwin" ? "open" : "xdg-open");
  spawn(program, [link], { detached: true, stdio: "ignore" })
    .on("error", () => {})
    .unref();
}

import { exec } from "@bounded-loops/core/internal/system";

/** The link has been printed too, so a missing browser is ignored. */
export function openBrowser(link: string): void {
  const program = process.env.BROWSER || (process.platform === "darwin" ? "open" : "xdg-open");
  exec(program, [link], { detached: true, stdio: "ignore" }).unref();
}

import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

export interface Leak {
  rule: string;
  value: string;
}

/** By a file's text. The rule reads each version several times, and gitleaks is slow to start. */
const scanned = new Map<string, Leak[]>();

export const leaksIn = (text: string): Leak[] => scanned.get(text) ?? [];

/** Has gitleaks, if it is installed, read these texts. They are copied out, so no config in the source can switch a rule off. */
export function scan(all: string[]): void {
  const texts = [...new Set(all)].filter((text) => !scanned.has(text));
  if (texts.length === 0) return;
  const folder = mkdtempSync(path.join(tmpdir(), "gitleaks-"));
  try {
    for (const [at, text] of texts.entries()) {
      writeFileSync(path.join(folder, `${at}.js`), text);
      scanned.set(text, []);
    }
    const flags = ["--no-banner", "--exit-code=0", "--report-format=json", "--report-path=report"];
    const { error, status } = spawnSync("gitleaks", ["dir", ".", ...flags], { cwd: folder, stdio: "ignore" });
    if (error && "code" in error && error.code === "ENOENT") return;
    if (status !== 0) throw new Error("gitleaks failed. Install 8.19 or later, or give --set gitleaks=false");
    const report: Record<string, unknown>[] = JSON.parse(readFileSync(path.join(folder, "report"), "utf8"));
    for (const { File, RuleID, Secret } of report)
      leaksIn(texts[Number.parseInt(path.basename(String(File)), 10)] ?? "").push({
        rule: String(RuleID),
        value: String(Secret),
      });
  } finally {
    rmSync(folder, { recursive: true });
  }
}

import manifest from "../package.json" with { type: "json" };
import { surviveHangUp } from "./interruption.ts";

/** Commands that can run for hours, and so must outlast an upgrade of bl. */
const LONG_RUNNING =
  /^(until|do|improve|run|resume|approve|review|check|graph|fleet|audit|calibrate|worker|monitor|mcp)\b/;

const args = process.argv.slice(2);
const isEditorHook = args[0] === "hook" && !/^(-|(arm|disarm|help|)$)/.test(args[1] ?? "") && !args.includes("--help");

async function runCommand(): Promise<void> {
  if (/^(until|do|improve|run|resume|graph|fleet)$/.test(args[0] ?? "")) surviveHangUp();
  if (LONG_RUNNING.test(args[0] ?? "") && (await import("./private-copy.ts")).restartFromCopy()) return;
  await (await import("./program/run.ts")).run(args, manifest.version);
}

// An editor runs a hook at every tool call, so a hook, like --version, does not load the argument parser.
if (args.length === 1 && args[0] === "--version")
  process.stdout.on("error", () => (process.exitCode = 4)).write(`bl ${manifest.version}\n`);
else if (isEditorHook) void import("./hooks/entry.ts").then(({ runHook }) => runHook(args.slice(1)));
else void runCommand();

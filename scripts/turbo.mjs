// Runs a task, such as build, in every package that this clone has set up.
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { filterFlags } from "./optional.mjs";

const args = ["scripts/pnpm.mjs", "exec", "turbo", "run", ...process.argv.slice(2), "--output-logs=errors-only"];
const { status } = spawnSync(process.execPath, [...args, ...filterFlags], {
  cwd: fileURLToPath(new URL("..", import.meta.url)),
  stdio: "inherit",
});
process.exit(status ?? 1);

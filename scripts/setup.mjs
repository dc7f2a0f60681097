// Installs the workspace and builds it. npm also runs this, as `prepare`, when it installs from a git URL.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { filterFlags } from "./optional.mjs";

// pnpm runs `prepare` at the end of its own install, which would start this again.
if (process.env.npm_config_user_agent?.startsWith("pnpm")) process.exit(0);

const root = fileURLToPath(new URL("..", import.meta.url));
// `npx bl` in a checkout runs `prepare` on every call, so an existing build is kept.
if (process.env.npm_command === "exec" && existsSync(`${root}packages/cli/dist/code/main.js`)) process.exit(0);

if (!existsSync(`${root}packages/cli/dist/code/main.js`))
  console.error("Installing the dependencies and building. The first time, this can take a few minutes.");

const steps = [
  // An install from a git URL leaves npm's own node_modules behind, which pnpm has to replace unasked.
  ["install", "--frozen-lockfile", "--prod=false", "--config.confirm-modules-purge=false", "--loglevel=error"],
  ["exec", "turbo", "run", "build", "--output-logs=errors-only"],
];
for (const step of steps) {
  const { status } = spawnSync(process.execPath, ["scripts/pnpm.mjs", ...step, ...filterFlags], {
    cwd: root,
    stdio: "inherit",
  });
  if (status !== 0) process.exit(status ?? 1);
}

import type { Plugin } from "@bounded-loops/core";
import { acp } from "./acp/index.ts";
import { javascriptModule } from "./callable/module.ts";
import { pythonCallable } from "./callable/python.ts";
import { claudeCode } from "./claude-code/index.ts";
import { codex } from "./codex/index.ts";
import { gemini } from "./gemini/index.ts";
import { hermes } from "./hermes/index.ts";
import { opencode } from "./opencode/index.ts";
import { antigravity, cursor, grok, muse } from "./profile/built-in.ts";
import { profile } from "./profile/index.ts";
import { docker, shell, worktree } from "./shell.ts";
import { stub } from "./stub/index.ts";

const plugin: Plugin = {
  name: "@bounded-loops/runners",
  apiVersion: 1,
  runners: {
    "claude-code": claudeCode,
    codex,
    gemini,
    opencode,
    hermes,
    acp,
    antigravity,
    grok,
    muse,
    cursor,
    profile,
    shell,
    stub,
    worktree,
    docker,
    python_callable: pythonCallable,
    module: javascriptModule,
  },
};
export default plugin;

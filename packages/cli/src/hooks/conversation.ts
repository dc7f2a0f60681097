// What every hook needs before it loads the rest.
import path from "node:path";
import { sha256, userFolders } from "@bounded-loops/core/internal/system";

export const HOSTS = ["claude-code", "codex", "gemini", "hermes", "antigravity"] as const;
export type Host = (typeof HOSTS)[number];
export type Hook = "stop" | "pre-tool" | "post-tool";

/** Matches a shell command that may be asking to arm or disarm a gate. */
export const REQUEST = /\bhook +(dis)?arm\b/;

/** What those commands print on success. It shows that the host ran them. */
export const HANDOVER = "Over to the bounded-loops plugin";

export const conversationsDir = (): string => path.join(userFolders().cacheDir, "conversations");

/** Where a conversation's armed gate is kept. It is keyed by id, so conversations in one folder do not share it. */
export const folderOf = (host: Host, id: string): string =>
  path.join(conversationsDir(), `${host}-${sha256(id).slice(0, 32)}`);

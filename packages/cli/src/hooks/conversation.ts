// The little that every hook needs to know before it loads the rest.
import path from "node:path";
import { sha256, userFolders } from "@bounded-loops/core/internal/system";

export const HOSTS = ["claude-code", "codex", "gemini", "hermes", "antigravity"] as const;
export type Host = (typeof HOSTS)[number];
export type Hook = "stop" | "pre-tool" | "post-tool";

/** Matches a shell command that may be asking to arm or disarm a gate. */
export const REQUEST = /\bhook +(dis)?arm\b/;

/** What those commands print once they have found nothing wrong. It shows that the host let them run. */
export const HANDOVER = "Over to the bounded-loops plugin";

export const conversationsDir = (): string => path.join(userFolders().cacheDir, "conversations");

/** Where a conversation's armed gate is kept. The folder that it works in plays no part, so no other can share it. */
export const folderOf = (host: Host, id: string): string =>
  path.join(conversationsDir(), `${host}-${sha256(id).slice(0, 32)}`);

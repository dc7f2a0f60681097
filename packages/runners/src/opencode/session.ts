import type { Entry } from "../agent/transcript.ts";

export const SESSION_ID = "ses_earlier";

/** A conversation as a file for `opencode import`. */
export function opencodeSession(entries: Entry[], cwd: string, providerID: string, modelID = ""): string {
  const sessionID = SESSION_ID;
  const start = Date.now() - entries.length;
  // Messages are ordered by their ids, and those that opencode makes have to come after these.
  const idOf = (prefix: string, index: number) => `${prefix}_${String(index).padStart(26, "0")}`;
  const tokens = { input: 0, output: 0, reasoning: 0, cache: { read: 0, write: 0 } };
  let parentID = "";
  const messages = entries.map((entry, index) => {
    const [id, created] = [idOf("msg", index), start + index];
    const info = { id, sessionID, agent: "build", time: { created } };
    const part = { id: idOf("prt", index), sessionID, messageID: id };
    if (entry.type === "prompt") {
      parentID = id;
      const parts = [{ ...part, type: "text", text: entry.text }];
      return { info: { ...info, role: "user", model: { providerID, modelID } }, parts };
    }
    const reply = {
      ...{ ...info, role: "assistant", parentID, mode: "build", providerID, modelID, cost: 0, tokens },
      ...{ path: { cwd, root: cwd }, time: { created, completed: created } },
    };
    if (entry.type !== "call")
      return { info: { ...reply, finish: "stop" }, parts: [{ ...part, type: "text", text: entry.text }] };
    const { name, input, output, isError } = entry;
    const result = isError ? { status: "error", error: output } : { status: "completed", output, title: name };
    const state = { ...result, input, metadata: {}, time: { start: created, end: created } };
    const parts = [{ ...part, type: "tool", tool: name, callID: `earlier_${index}`, state }];
    return { info: { ...reply, finish: "tool-calls" }, parts };
  });
  const info = {
    id: sessionID,
    slug: "earlier",
    projectID: "global",
    directory: cwd,
    title: "bounded-loops",
    version: "",
  };
  return JSON.stringify({ info: { ...info, time: { created: start, updated: start } }, messages });
}

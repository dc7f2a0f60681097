// The page's connection to the server. Its keys stay in memory, since a browser writes its storage to disk.

import { useEffect, useState } from "preact/hooks";
import type * as z from "zod";
import type { ApiRoutes } from "../../server/routes.ts";
import { proofText } from "../../token.ts";
import { inFormWords } from "../../view-model/fields.ts";
import { parseSanitized } from "../parts/sanitize.ts";

type Input<Name extends keyof ApiRoutes> = z.input<ApiRoutes[Name]["input"]>;
type Output<Name extends keyof ApiRoutes> = Awaited<ReturnType<ApiRoutes[Name]["answer"]>>;

export interface ServerConnection {
  /** `refused`: the server does not know this page. `down`: there is no server. */
  line: "opening" | "open" | "refused" | "down";
  canAct: boolean;
  session?: Output<"session">;
  /** Set while an action waits for the token. */
  tokenPrompt?: { resolve(): void; reject(why: Error): void };
}

const SESSION_MS = 20_000;

let bearer = "";
let connection: ServerConnection = { line: "opening", canAct: false };
const listeners = new Set<(connection: ServerConnection) => void>();

function change(to: Partial<ServerConnection>): void {
  if (Object.entries(to).every(([key, value]) => connection[key as keyof ServerConnection] === value)) return;
  connection = { ...connection, ...to };
  for (const listener of listeners) listener(connection);
}

export function useConnection(): ServerConnection {
  const [, update] = useState(connection);
  useEffect(() => {
    listeners.add(update);
    update(connection);
    return () => void listeners.delete(update);
  }, []);
  return connection;
}

async function send<Name extends keyof ApiRoutes>(name: Name, input: Input<Name>, as: string): Promise<Output<Name>> {
  const headers = { authorization: `Bearer ${as}`, "content-type": "application/json" };
  const response = await fetch(`/api/${name}`, { method: "POST", headers, body: JSON.stringify(input) }).catch(() => {
    change({ line: "down" });
    throw new Error("the monitor is not answering");
  });
  if (as === bearer && name !== "enter")
    change(response.status === 401 ? { line: "refused", canAct: false } : { line: "open" });
  const text = await response.text();
  if (!response.ok) throw new Error(parseSanitized<{ error: string }>(text).error, { cause: response.status });
  return parseSanitized<Output<Name>>(text);
}

export const query = <Name extends keyof ApiRoutes>(name: Name, input: Input<Name>) => send(name, input, bearer);

/** Asks the person for the token first, if this page has not been given it. */
export async function act<Name extends keyof ApiRoutes>(name: Name, input: Input<Name>): Promise<Output<Name>> {
  if (!connection.canAct) await askForToken();
  return send(name, input, bearer).catch(({ message, cause }: Error) => {
    throw new Error(inFormWords(message), { cause });
  });
}

export const askForToken = (): Promise<void> =>
  new Promise<void>((resolve, reject) => change({ tokenPrompt: { resolve, reject } })).finally(() =>
    change({ tokenPrompt: undefined }),
  );

export async function unlock(token: string): Promise<void> {
  const hash = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(proofText(location.host, token)));
  const proof = Array.from(new Uint8Array(hash), (byte) => byte.toString(16).padStart(2, "0")).join("");
  await send("unlock", {}, proof).catch((error: Error) => {
    throw error.cause === 401 ? new Error("That is not this monitor's token. Each start prints a new one.") : error;
  });
  bearer = proof;
  change({ canAct: true, line: "open" });
  await renew();
}

const renew = () =>
  query("session", {}).then(
    (session) => change({ session }),
    () => {},
  );

/** Spends the ticket in the address or, after a reload, the one that the last page left. */
async function enter(): Promise<void> {
  const [place = "", search] = location.hash.split("?");
  const tickets = [new URLSearchParams(search).get("ticket"), sessionStorage.getItem("ticket")];
  sessionStorage.clear();
  if (search !== undefined) history.replaceState(null, "", place);
  for (const ticket of tickets.filter((each) => each !== null)) {
    const { key } = await send("enter", { ticket }, "").catch(() => ({ key: undefined }));
    if (!key) continue;
    bearer = key;
    change({ canAct: false });
    break;
  }
  await renew();
}

export function connect(): void {
  enter();
  setInterval(renew, SESSION_MS);
  addEventListener("hashchange", () => location.hash.includes("?") && enter());
  addEventListener("pagehide", () => connection.session && sessionStorage.setItem("ticket", connection.session.ticket));
}

import { useEffect, useState } from "preact/hooks";
import { Notice } from "../parts/blocks.tsx";
import { Brand } from "../parts/brand.tsx";
import { askForToken, connect, useConnection } from "./client.ts";
import { LibraryPage } from "./library.tsx";
import { LiveRun } from "./live-run.tsx";
import { RunList } from "./run-list.tsx";
import { TokenDialog, TokenForm } from "./token.tsx";

function placeOf(hash: string): { page: string; run?: string } {
  const [, page = "", run] = (hash.split("?")[0] ?? "").split("/");
  return { page, run: run && (new URLSearchParams(`run=${run}`).get("run") ?? undefined) };
}

export function Monitor() {
  const [{ page, run }, setPlace] = useState(placeOf(location.hash));
  const { line, canAct, session, tokenPrompt } = useConnection();
  useEffect(() => {
    addEventListener("hashchange", () => {
      setPlace(placeOf(location.hash));
      scrollTo(0, 0);
    });
    connect();
  }, []);
  useEffect(() => {
    if (!run) document.title = `${page === "start" ? "Start" : "Runs"} · bounded-loops`;
  }, [page, run]);

  return (
    <>
      <header class="top">
        <Brand />
        {session && (
          <>
            <span class="project clip">{session.project}</span>
            <nav aria-label="Pages">
              <a href="#/" aria-current={page !== "start"}>
                Runs
              </a>
              <a href="#/start" aria-current={page === "start"}>
                Start
              </a>
            </nav>
            {canAct ? (
              <span class="muted end clip" title={session.identity}>
                Acting as {session.identity}
              </span>
            ) : (
              <button type="button" class="small end" onClick={() => askForToken().catch(() => {})}>
                Unlock
              </button>
            )}
          </>
        )}
      </header>
      <main class="stack">
        {line === "down" && (
          <div role="alert">
            <Notice mark="warning" title="The monitor is not answering">
              <p>
                What you see may be out of date. Runs go on without it. This page finds it again when you start{" "}
                <code>bl monitor --port {location.port}</code>.
              </p>
            </Notice>
          </div>
        )}
        {line === "refused" && <TokenForm isKnown={session !== undefined} />}
        {session && (run ? <LiveRun key={run} name={run} /> : page === "start" ? <LibraryPage /> : <RunList />)}
      </main>
      {tokenPrompt && <TokenDialog tokenPrompt={tokenPrompt} />}
    </>
  );
}

import { Command, ErrorMessage, Tag } from "../parts/blocks.tsx";
import { Icon } from "../parts/icon.tsx";
import { query } from "./client.ts";
import { usePoll } from "./poll.ts";

export function Welcome() {
  const { value: agents, problem } = usePoll(() => query("agents", {}));
  const ready = agents?.find((agent) => agent.ready);
  const worker = ready ? `--runner ${ready.name}` : '--agent-cmd "your-agent"';
  return (
    <div class="welcome stack">
      <h1>No runs yet</h1>
      <p class="muted">
        Type one of these in your project, or <a href="#/start">start a task or a loop here</a>. It will appear here.
      </p>
      <div class="card">
        <Command command="bl run bug-fix-red-green" purpose="a demonstration, with no agent or key" />
        <Command command={`bl until "npm test" ${worker}`} purpose="work until your tests pass" />
      </div>
      <div class="card rows">
        <h2 class="card-head">Agents on this machine</h2>
        {!agents && !problem && <p class="muted aside">Looking…</p>}
        <ErrorMessage text={problem} />
        {agents
          ?.toSorted((a, b) => Number(b.ready) - Number(a.ready))
          .map(({ name, ready: isReady, detail }) => (
            <div key={name} class="listed">
              <Icon mark={isReady ? "unjudged" : "skipped"} />
              <div>
                <p>
                  <strong>{name}</strong> <Tag tone={isReady ? "good" : "plain"}>{isReady ? "ready" : "not ready"}</Tag>
                </p>
                <p class="muted small">{detail}</p>
              </div>
            </div>
          ))}
      </div>
    </div>
  );
}

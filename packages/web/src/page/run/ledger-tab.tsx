import { plural, showCount } from "@bounded-loops/core/internal/model";
import { useState } from "preact/hooks";
import type { AnyEvent, Update } from "../../protocol.ts";
import { Disclosure, Facts, Json } from "../parts/blocks.tsx";
import { Icon } from "../parts/icon.tsx";
import { Clock } from "../parts/time.tsx";
import { eventName } from "./describe-event.ts";
import { Sourced } from "./source.tsx";

const PAGE = 200;

interface Props {
  events: readonly AnyEvent[];
  chain: Update["chain"];
  isLive: boolean;
}

export function LedgerTab({ events, chain, isLive }: Props) {
  const [shown, setShown] = useState(PAGE);
  const first = Math.max(0, events.length - shown);
  return (
    <>
      <div class="card padded stack">
        <Facts
          rows={[
            ["Head", <code>{chain.head}</code>],
            ["Chain", `${plural(chain.lines, "line")}, ${chain.status}${chain.problem ? `: ${chain.problem}` : ""}`],
            ["bl verify", isLive ? "not until the run ends" : <Checks id={`${chain.head} ${chain.status}`} />],
          ]}
        />
      </div>
      <div class="card rows">
        {first > 0 && (
          <button type="button" class="more" onClick={() => setShown(shown + PAGE)}>
            Show earlier events ({showCount(first)})
          </button>
        )}
        {events.slice(first).map((event, index) => (
          <Disclosure
            key={first + index}
            title={
              <>
                <span class="muted line-number">{first + index + 1}</span>
                <code class="clip">{eventName(event)}</code>
                <Clock at={event.ts} />
              </>
            }
          >
            <Json value={event} />
          </Disclosure>
        ))}
      </div>
    </>
  );
}

const Checks = ({ id }: { id: string }) => (
  <Sourced id={id} find={(source) => source.checks()}>
    {(checks) =>
      checks.map(({ check, passed, status, detail }) => (
        <p key={check} class="marked">
          <Icon mark={passed ? "pass" : "fail"} />
          <span>
            <strong>{check}</strong> {status}: {detail}
          </span>
        </p>
      ))
    }
  </Sourced>
);

import { useEffect, useState } from "preact/hooks";
import { useConnection } from "./client.ts";

export interface Polled<Value> {
  value?: Value;
  /** The server's error. A lost connection is shown elsewhere, and leaves the value as it was. */
  problem?: string;
}

/** Polls again `everyMs` after each answer, or only once. Returning the last value causes no render. */
export function usePoll<Value>(ask: (last: Value | undefined) => Promise<Value>, everyMs?: number): Polled<Value> {
  const [polled, setPolled] = useState<Polled<Value>>({});
  const { line } = useConnection();
  useEffect(() => {
    let last = polled;
    let timer: ReturnType<typeof setTimeout> | undefined;
    let isWanted = true;
    async function once() {
      const next = await ask(last.value).then(
        (value): Polled<Value> => ({ value }),
        ({ cause, message }: Error) => (cause === undefined || cause === 401 ? last : { problem: message }),
      );
      if (!isWanted) return;
      if (next.value !== last.value || next.problem !== last.problem) setPolled(next);
      last = next;
      if (everyMs) timer = setTimeout(once, everyMs);
    }
    once();
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [line]);
  return polled;
}

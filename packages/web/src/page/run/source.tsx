// Blobs, diffs and checks come from the server in the monitor, and from the file itself in a report.
import type { Text } from "@bounded-loops/core/internal/model";
import { type ComponentChildren, createContext } from "preact";
import { useContext, useEffect, useState } from "preact/hooks";
import type { Changes, Check, Found } from "../../protocol.ts";
import type { Pair } from "../../view-model/pairs.ts";
import { Output } from "../parts/blocks.tsx";

export interface RunDataSource {
  blob(blob: string): Promise<Found<string>>;
  diff(pair: Pair): Promise<Found<Changes>>;
  checks(): Promise<Found<Check[]>>;
}

export const SourceContext = createContext<RunDataSource | undefined>(undefined);

interface Props<Value> {
  /** It is looked for again when this changes. */
  id: string;
  find(source: RunDataSource): Promise<Found<Value>>;
  children(value: Value): ComponentChildren;
}

export function Sourced<Value>({ id, find, children }: Props<Value>) {
  const source = useContext(SourceContext);
  const [result, setResult] = useState<{ id: string; found: Found<Value> }>();
  useEffect(() => {
    let isWanted = true;
    // What has been found stays, so that losing the monitor takes nothing off the page.
    const isFound = result?.id === id && "value" in result.found;
    if (source && !isFound)
      find(source)
        .catch((error: Error) => ({ problem: error.message }))
        .then((found) => isWanted && setResult({ id, found }));
    return () => {
      isWanted = false;
    };
  }, [source, id]);
  if (result?.id !== id) return <p class="muted aside">Loading…</p>;
  const { found } = result;
  return "value" in found ? children(found.value) : <p class="problem">Not shown: {found.problem}</p>;
}

export const LongText = ({ text }: { text: Text }) =>
  typeof text === "string" ? (
    <Output text={text} />
  ) : (
    <Sourced id={text.blob} find={(source) => source.blob(text.blob)}>
      {(value) => <Output text={value} />}
    </Sourced>
  );

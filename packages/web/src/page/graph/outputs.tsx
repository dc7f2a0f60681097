// What a node has made: its artifacts, and its edits from first lap to last.
import { type Artifact, type NodeState, plural } from "@bounded-loops/core/internal/model";
import { contentsOf, editsOfNode } from "../../view-model/pairs.ts";
import { Diff } from "../loop/diff.tsx";
import { Disclosure } from "../parts/blocks.tsx";
import { LongText } from "../run/source.tsx";

interface Props {
  node: NodeState;
  artifacts?: Record<string, Artifact>;
}

export function Outputs({ node, artifacts = node.outcome?.artifacts ?? {} }: Props) {
  const edits = editsOfNode(node);
  return (
    <div class="card rows">
      {Object.entries(artifacts).map(([port, artifact]) => (
        <ArtifactRow key={port} port={port} artifact={artifact} />
      ))}
      {edits && (
        <Disclosure title="All its edits">
          <div class="lap-body">
            <Diff pair={edits} />
          </div>
        </Disclosure>
      )}
    </div>
  );
}

function ArtifactRow({ port, artifact }: { port: string; artifact: Artifact }) {
  const { digest, bytes, folder } = artifact;
  const contents = contentsOf(artifact);
  return (
    <Disclosure
      title={
        <>
          <span class="port">
            Artifact <strong>{port}</strong>
          </span>
          <code class="muted digest">{digest}</code>
          <span class="muted took">{folder ? "a folder" : plural(bytes, "byte")}</span>
        </>
      }
    >
      {folder ? (
        <div class="lap-body">{contents ? <Diff pair={contents} /> : "It is empty."}</div>
      ) : (
        <LongText text={{ blob: digest.slice("sha256:".length) }} />
      )}
    </Disclosure>
  );
}

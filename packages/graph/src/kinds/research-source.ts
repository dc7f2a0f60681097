// A text for claims to quote: a file, a page, or failing those a model's reply. What is passed on is its bytes.
import { readFileSync, statSync } from "node:fs";
import { Refusal } from "@bounded-loops/core";
import { type Artifact, type NodeOf, showCount } from "@bounded-loops/core/internal/model";
import { sha256, withDeadline } from "@bounded-loops/core/internal/system";
import { download } from "../broker/broker.ts";
import { ownFile } from "../compile/base-files.ts";
import type { Outlined } from "../compile/outline.ts";
import { refuse, within } from "../manifest/problem.ts";
import { callModel, unchecked } from "../model-call/call.ts";
import { callsModel, defineCall } from "../model-call/definition.ts";
import { keepArtifact } from "../run/artifacts.ts";
import { type AttemptContext, type AttemptResult, failed, type NodeKind, succeeded } from "./kind.ts";

const FILE_BYTES = 16 * 1024 * 1024;

/** Whether its text comes from outside the run, and not from a model. */
export const isDocument = ({ kind, declared }: Outlined): boolean =>
  kind === "research_source" && (declared.file ?? declared.url) !== undefined;

export const researchSource: NodeKind<"research_source"> = {
  define(node, compiling) {
    const { declared, place, manifest } = node;
    const { file, url = null, digest: pin = null } = declared;
    const details = { pin, stored: null, url };
    const isModelCall = callsModel(node, compiling);
    if ([file, url, isModelCall].filter(Boolean).length !== 1)
      refuse("invalid_value", place, "must have one origin", "Give it one of file: PATH, url: URL and prompt: TEXT.");
    if (isModelCall && pin)
      refuse(
        "invalid_value",
        within(place, "digest"),
        "cannot pin what a model will say",
        "Remove it, or name a file.",
      );
    if (isModelCall) return { ...defineCall(node, compiling, { gate: { kind: "graph-reply" } }), details };
    if (!file) return { details, notes: [`fetches ${url}${pin ? "" : ", whatever it holds then; digest: pins it"}`] };

    const path = ownFile(file, manifest, compiling.engine);
    const stats = statSync(path);
    if (!stats.isFile() || stats.size > FILE_BYTES)
      refuse("invalid_value", within(place, "file"), "is not a file of at most 16 MB", "Give each part a node.");
    const bytes = readFileSync(path);
    const digest = `sha256:${sha256(bytes)}`;
    if (pin && pin !== digest)
      refuse(
        "node",
        within(place, "digest"),
        `is not that of ${file}`,
        `Look at what changed. To accept it, pin ${digest}`,
      );
    return { details, store: ({ dir }) => ({ stored: keepArtifact(dir, bytes) }), notes: [`${file} is ${digest}`] };
  },

  async perform(work) {
    const { stored, url } = work.node;
    return stored ? pinned(work, stored) : url ? fetched(work, url) : callModel(work, unchecked);
  },
};

function pinned({ node }: AttemptContext<NodeOf<"research_source">>, source: Artifact): AttemptResult {
  const { digest, bytes } = source;
  if (node.pin && node.pin !== digest)
    return failed("artifact_unverified", `the source has changed. Look at it, and to accept it, pin ${digest}`);
  if (bytes === 0) return failed("artifact_unverified", "the source is empty");
  const artifacts = Object.fromEntries(Object.keys(node.outputs).map((port) => [port, source]));
  const reason = `${node.pin ? "matches its pin" : "pinned now"}: ${showCount(bytes)} bytes, ${digest}`;
  return { ...succeeded("completed", reason, { artifacts }), facts: { digest, bytes } };
}

/** A fetch changes nothing, so a transient failure holds the node for a resume to retry. */
async function fetched(work: AttemptContext<NodeOf<"research_source">>, url: string): Promise<AttemptResult> {
  const { node, broker, ledger, signal } = work;
  const held = (reason: string): AttemptResult => ({
    held: { status: "ERROR", cause: "runner", reason: `${node.id}: ${reason}` },
  });
  const sent = await withDeadline(signal, node.max_wallclock_s * 1000, "no answer came in time", (within) =>
    download(broker, url, within),
  ).catch((error: unknown) => {
    if (!(error instanceof Refusal)) throw error;
    return { outcome: "unsent", reason: error.message } as const;
  });
  signal.throwIfAborted();
  if (sent.outcome !== "answered") return held(sent.reason);
  if (sent.status === 200) return pinned(work, keepArtifact(ledger.dir, sent.body));
  const reason = `${new URL(sent.url).host} answered ${sent.status}`;
  return sent.status === 429 || sent.status >= 500 ? held(reason) : failed("artifact_unverified", reason);
}

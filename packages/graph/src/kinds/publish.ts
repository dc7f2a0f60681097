import path from "node:path";
import { showCommand } from "@bounded-loops/core";
import { blobOf, readBlob } from "@bounded-loops/core/internal/ledger";
import { type HttpsCall, type NodeOf, shorten } from "@bounded-loops/core/internal/model";
import { suggest, withDeadline, writeAtomically } from "@bounded-loops/core/internal/system";
import type { Sent } from "../broker/exchange.ts";
import { refuse, within } from "../manifest/problem.ts";
import { effectPayload, type Fired, fireCommand, fireOnce, keyOf } from "../run/effect.ts";
import { defineCommand } from "./command.ts";
import { type AttemptContext, type AttemptResult, failed, type NodeKind } from "./kind.ts";

const LEASE_MS = 60_000;

export const publish: NodeKind<"publish"> = {
  define(node, compiling) {
    const { run, https, publication_policy: policy = null } = node.declared;
    if (run)
      return {
        ...defineCommand(node, run, `run ${showCommand(run)}`, compiling),
        details: { policy, https: null },
      };
    if (!https) return { details: { policy, https: null }, fires: "record a local receipt" };

    const { key_env: variable, key_header: header, key_prefix: prefix, ...call } = https;
    const ports = Object.keys(node.inputs);
    if (call.body !== undefined && !ports.includes(call.body))
      refuse(
        "port_mismatch",
        within(node.place, "https", "body"),
        `names no input: ${call.body}`,
        suggest(call.body, ports),
      );
    const credential = variable === undefined ? undefined : { variable, header, prefix };
    const fires = `${call.method} ${call.url}${variable ? `, with the key in ${variable}` : ""}`;
    return { details: { policy, https: { ...call, credential } }, fires };
  },
  perform(work) {
    const { loop, https } = work.node;
    return loop ? fireCommand(work) : https ? send(work, https) : record(work);
  },
};

async function send(
  work: AttemptContext<NodeOf<"publish">>,
  { url, method, headers, body: port, credential }: HttpsCall,
): Promise<AttemptResult> {
  const { broker, inputs, ledger, node } = work;
  const input = port === undefined ? undefined : inputs[port];
  if (port !== undefined && !input) return failed("artifact_unverified", `nothing reached its input ${port}`);
  return fireOnce(work, async () => {
    const body = input ? readBlob(ledger.dir, blobOf(input)) : JSON.stringify(effectPayload(work));
    const defaults = {
      "content-type": input ? "application/octet-stream" : "application/json",
      "idempotency-key": keyOf(work),
    };
    const own = Object.fromEntries(Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value]));
    const lease = await broker.lease({ url, method, credential, ttlMs: LEASE_MS });
    return () =>
      withDeadline(work.signal, node.max_wallclock_s * 1000, "no answer came in time", async (signal) =>
        firedBy(await broker.send(lease, { headers: { ...defaults, ...own }, body, signal })),
      );
  });
}

/** Only a 2xx says that it took place, and only a 4xx that it did not. A gateway can time out on a call that went through. */
function firedBy(sent: Sent): Fired {
  if (sent.outcome !== "answered") return { outcome: sent.outcome, detail: sent.reason };
  const { status, body } = sent;
  const detail = `the server answered ${status}`;
  if (status >= 200 && status < 300) return { outcome: "fired", detail };
  const outcome = status >= 400 && status < 500 ? "failed" : "unknown";
  return { outcome, detail: [detail, shorten(body.toString().trim(), 200)].filter(Boolean).join(": ") };
}

/** The ledger's own events are the receipt, so this one can be finished after a crash. The file only lists them. */
async function record(work: AttemptContext<NodeOf<"publish">>): Promise<AttemptResult> {
  const fire = async (): Promise<Fired> => ({
    outcome: "fired",
    detail: "recorded a local receipt; nothing was sent or run",
  });
  const result = await fireOnce(work, async () => fire, fire);
  const effects = [...work.ledger.state.nodes.values()].flatMap(({ effect }) =>
    effect?.end?.outcome === "fired" ? [[effect.intent.key, effect.intent.payload]] : [],
  );
  writeAtomically(
    path.join(work.ledger.dir, "published-effects.json"),
    `${JSON.stringify(Object.fromEntries(effects), null, 2)}\n`,
  );
  return result;
}

// Reads a CLI's JSON events by the rules of its profile.
import type { Reader } from "../agent/define.ts";
import { parseJson } from "../agent/lap-file.ts";
import type { Recorder, TurnError } from "../agent/recorder.ts";
import type { Counts, Pattern, Profile } from "./format.ts";

const valueAt = (event: unknown, field: string | undefined): unknown =>
  field?.split(".").reduce((value, key) => (value as Record<string, unknown> | null | undefined)?.[key], event);

function amountAt(event: unknown, field: string | undefined): number | undefined {
  const value = valueAt(event, field);
  // Protocol Buffers write 64-bit counts to JSON as strings.
  const amount = typeof value === "string" && value.trim() ? Number(value) : value;
  return typeof amount === "number" && Number.isFinite(amount) && amount >= 0 ? amount : undefined;
}

function textAt(event: unknown, field: string | undefined): string | undefined {
  const value = valueAt(event, field);
  return typeof value === "string" || typeof value === "number" ? String(value) : undefined;
}

const matches = (event: unknown, pattern: Pattern = {}): boolean =>
  Object.entries(pattern).every(([field, wanted]) =>
    typeof wanted === "object" ? matches(valueAt(event, field), wanted) : valueAt(event, field) === wanted,
  );

/** An event without both counts reports nothing, so that a renamed field reads as unknown spend and not as none. */
function countsIn(event: unknown, rule: Counts | undefined) {
  if (!rule || !matches(event, rule.when)) return undefined;
  const [input, output] = [amountAt(event, rule.input), amountAt(event, rule.output)];
  if (input === undefined || output === undefined) return undefined;
  const [cacheRead = 0, cacheWrite = 0] = [amountAt(event, rule.cache_read), amountAt(event, rule.cache_write)];
  const uncached = rule.input_includes_cache ? Math.max(0, input - cacheRead - cacheWrite) : input;
  const tokens = { input: uncached, output, cacheRead, cacheWrite };
  return { tokens, model: textAt(event, rule.model), costUsd: amountAt(event, rule.cost_usd) };
}

const KINDS = { login: "account", limit: "wait", failure: "request" } as const;

function errorIn(event: unknown, rule: Profile["errors"][number]): TurnError {
  const seconds = amountAt(event, rule.retry_after);
  return {
    kind: KINDS[rule.means],
    message: textAt(event, rule.message) ?? (rule.exit ? `exit code ${rule.exit}` : JSON.stringify(rule.when)),
    retryAt: seconds === undefined ? undefined : Date.now() + seconds * 1000,
  };
}

export function profileReader(profile: Profile, recorder: Recorder): Reader {
  const nextObject = objectReader();
  let calls = 0;
  let [message, isMidMessage] = ["", false];

  function read(event: unknown) {
    const { reply } = profile;
    const said = reply && matches(event, reply.when) ? textAt(event, reply.text) : undefined;
    if (said !== undefined) message = isMidMessage && message.length < MAX_DOCUMENT ? message + said : said;
    isMidMessage = said !== undefined && reply?.pieces === true;

    const call = countsIn(event, profile.usage);
    if (call) {
      const id = textAt(event, profile.usage?.id) ?? `call ${calls++}`;
      recorder.spent({ id, model: call.model ?? profile.model, ...call.tokens, costUsd: call.costUsd });
    }
    const total = countsIn(event, profile.total);
    if (total) recorder.totalled(total.tokens, total.model ?? profile.model);
    recorder.costUsd = total?.costUsd ?? recorder.costUsd;

    const error = profile.errors.find(({ when }) => when && matches(event, when));
    if (error) recorder.abandon(errorIn(event, error));
    else if (profile.finished && matches(event, profile.finished)) {
      recorder.replying();
      recorder.finished();
    }
  }

  return {
    stdout(line) {
      if (line.trim()) recorder.noted(line);
      const event = nextObject(line);
      if (event) read(event);
    },
    exited(code) {
      // A CLI that prints events has said nothing unless one of them holds its message.
      if (profile.reply || profile.finished) recorder.lastMessage = "";
      recorder.said(message);
      const error = profile.errors.find(({ exit }) => exit === code);
      if (error) recorder.failed(errorIn(undefined, error));
      // One that fails having printed nothing could not start, and would not start in the next lap either.
      if (!recorder.error && (code === 0 || recorder.output !== "")) recorder.replied = true;
    },
  };
}

const MAX_DOCUMENT = 8 * 1024 * 1024;

/** Takes lines and gives back each JSON object as it ends, whether it is on one line or indented over many. */
function objectReader(): (line: string) => unknown {
  let pending = "";
  return (line) => {
    const text = line.trimEnd();
    if (text.startsWith("{")) pending = text;
    else if (pending && pending.length < MAX_DOCUMENT) pending += text;
    if (!/^(\{.*)?\}$/s.test(text)) return undefined;
    const document = pending;
    pending = "";
    return parseJson(document);
  };
}

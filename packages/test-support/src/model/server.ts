import { randomUUID } from "node:crypto";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { buffer } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";
import { onTestFinished } from "vitest";
import type { Network } from "../network.ts";
import { anthropicMessages } from "./anthropic.ts";
import { geminiContent } from "./gemini.ts";
import { openaiChat, openaiResponses } from "./openai.ts";
import type { Answer, ModelRequest, Script, Step } from "./script.ts";

const DIALECTS = [anthropicMessages, openaiResponses, openaiChat, geminiContent];

/** Each agent's shell tool, and the input that runs a command with it. */
const SHELL_TOOLS = {
  Bash: (command) => ({ command }),
  bash: (command) => ({ command, description: "Run a command" }),
  exec_command: (cmd) => ({ cmd }),
  run_shell_command: (command) => ({ command }),
  terminal: (command) => ({ command }),
};

/** Other paths to answer, such as a login's token endpoint. */
export type Routes = Record<string, (request: Pick<ModelRequest, "headers" | "text">) => Answer | Promise<Answer>>;

export type ScriptedModel = Awaited<ReturnType<typeof scriptedModel>>;

/**
 * A model that follows a script, on the loopback of `network`. It speaks Anthropic Messages, OpenAI Responses, OpenAI
 * Chat Completions and Gemini, going by the end of the path. Side requests are answered without using up a step.
 */
export async function scriptedModel(network: Network, script: Script, routes: Routes = {}) {
  const requests: ModelRequest[] = [];
  const sideRequests: ModelRequest[] = [];
  const stepFor = Array.isArray(script) ? (_, index: number) => script[index] ?? script.at(-1) : script;

  async function handle(incoming: IncomingMessage, response: ServerResponse) {
    const { headers } = incoming;
    const path = incoming.url.split("?")[0];
    const bytes = await buffer(incoming).catch(() => undefined);
    if (!bytes) return;
    const text = String(headers["content-encoding"] === "gzip" ? gunzipSync(bytes) : bytes);
    if (routes[path]) return send(response, await routes[path]({ headers, text }));
    const dialect = incoming.method === "POST" && DIALECTS.find(({ paths }) => paths.test(path));
    // 426 sends a client that tried a WebSocket back to plain HTTP.
    if (!dialect) return send(response, { status: headers.upgrade ? 426 : 404, body: {} });

    const body = JSON.parse(text);
    // Under a Google login, each request and reply is wrapped in one more object.
    const wrapped = path.startsWith("/v1internal:");
    const wrap = (reply) => (wrapped ? { response: reply } : reply);
    const model = body.model ?? /models\/(.+):/.exec(path)[1];
    const request: ModelRequest = { path, headers, text, model, tools: toolNames(wrapped ? body.request : body) };
    const isSideRequest = request.tools.length === 0;
    const count = (isSideRequest ? sideRequests : requests).push(request);
    const step: Step = isSideRequest ? { say: "A side reply." } : await stepFor(request, count - 1);
    if (step.refuse) return send(response, dialect.refusal(step.refuse, step.resetsIn));

    // Every count differs from the others and from the last reply's, so that a wrong sum cannot come out right.
    const tokens = { input: 1000 + count, output: 50 + count, cacheRead: 300 + count, cacheWrite: 20 + count };
    request.served = { ...tokens, ...step.tokens, ...(dialect.countsCacheWrites ? {} : { cacheWrite: 0 }) };
    const id = randomUUID().replaceAll("-", "");
    const reply = { id, model, text: step.say, call: toolCall(step, request.tools), tokens: request.served };
    if (!body.stream && !path.includes(":stream")) return send(response, { body: wrap(dialect.whole(reply)) });
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.end(dialect.streamed(reply).map(wrap).map(serverSentEvent).join(""));
  }

  const server = createServer(handle);
  const port = await network.listen(server);
  onTestFinished(() => server.closeAllConnections());
  return {
    url: `http://127.0.0.1:${port}`,
    /** Answers a request that reached another server, such as one that speaks TLS. */
    handle,
    /** The requests that offered tools, in order. Each took one step of the script. */
    requests,
    sideRequests,
    /** Every token served so far, side requests included. */
    tokensServed: () =>
      [...requests, ...sideRequests].flatMap(({ served }) => Object.values(served ?? {})).reduce((a, b) => a + b, 0),
  };
}

function toolNames(body): string[] {
  // Codex lists its tools inside `input`, in namespaces.
  const offered = [body, ...(Array.isArray(body.input) ? body.input : [])].flatMap((part) => part.tools ?? []);
  return offered
    .flatMap((tool) => tool.functionDeclarations ?? tool.tools ?? tool.function ?? tool)
    .map((tool) => tool.name ?? tool.type);
}

function toolCall({ shell, tool }: Step, offered: string[]) {
  if (shell === undefined) return tool;
  // Codex accepts its shell tool by name even where it offers it only through a code-running tool.
  const name = offered.find((each) => each in SHELL_TOOLS) ?? "exec_command";
  return { name, input: SHELL_TOOLS[name](shell) };
}

function serverSentEvent(event) {
  const data = typeof event === "string" ? event : JSON.stringify(event);
  return `${event.type ? `event: ${event.type}\n` : ""}data: ${data}\n\n`;
}

function send(response: ServerResponse, { status = 200, headers, body }: Answer) {
  response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));
}

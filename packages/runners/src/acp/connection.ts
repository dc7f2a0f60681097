// Joins the SDK to the agent's standard streams, and says what an error in the protocol means for the turn.
import { PassThrough, Readable } from "node:stream";
import { type AnyMessage, RequestError, type Stream } from "@agentclientprotocol/sdk/unstable";
import type { WorkContext } from "@bounded-loops/core";
import type { Reader } from "../agent/define.ts";
import { kindOfStatus, type Recorder, type TurnError } from "../agent/recorder.ts";
import { type Choices, runSession } from "./session.ts";

const AUTH_REQUIRED = RequestError.authRequired().code;

export function connect(choices: Choices, context: WorkContext) {
  const stdin = new PassThrough();
  const incoming = new PassThrough({ objectMode: true });
  const stream: Stream = {
    writable: new WritableStream({ write: (message) => void stdin.write(`${JSON.stringify(message)}\n`) }),
    readable: Readable.toWeb(incoming) as ReadableStream<AnyMessage>,
  };

  function reader(recorder: Recorder): Reader {
    const conversation = runSession(stream, choices, context, recorder).then(
      () => finish(),
      // Any other error is the connection closing, which the exit code explains better.
      (error) => error instanceof RequestError && finish(toTurnError(error)),
    );
    function finish(error?: TurnError) {
      if (error) recorder.failed(error);
      recorder.finished();
      stdin.end();
    }
    return {
      event: (message) => void (message && incoming.write(message)),
      async exited() {
        incoming.end();
        await conversation;
      },
    };
  }
  return { stdin, reader };
}

function toTurnError({ code, message, data }: RequestError): TurnError {
  // The protocol has a code for a missing login only. Some agents pass on the provider's HTTP status as the code.
  const kind = code === AUTH_REQUIRED ? "account" : code >= 400 && code < 600 ? kindOfStatus(code) : "request";
  return { kind, message: data ? `${message} ${JSON.stringify(data)}` : message };
}

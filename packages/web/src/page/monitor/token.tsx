import { ErrorMessage, Notice } from "../parts/blocks.tsx";
import { Dialog, fieldsOf, useAttempt } from "../parts/dialog.tsx";
import { type ServerConnection, unlock } from "./client.ts";

/** With autocomplete off, a browser keeps what is typed out of its saved forms and its saved session. */
const TokenField = () => (
  <label class="field">
    Token
    <input class="token" name="token" required autocomplete="off" spellcheck={false} placeholder="XXXX-XXXX-XXXX" />
  </label>
);

export const TokenDialog = ({ tokenPrompt }: { tokenPrompt: NonNullable<ServerConnection["tokenPrompt"]> }) => (
  <Dialog
    title="Enter the token"
    verb="Unlock"
    submit={({ token = "" }) => unlock(token).then(tokenPrompt.resolve)}
    close={() => tokenPrompt.reject(new Error("Nothing was done, since no token was given."))}
  >
    <p>
      To act on a run, copy the token from the terminal where the monitor was started. Workers can reach this address,
      but not your terminal.
    </p>
    <TokenField />
  </Dialog>
);

/** For a page that the server does not know. `isKnown` is whether an earlier monitor did. */
export function TokenForm({ isKnown }: { isKnown: boolean }) {
  const { problem, attempt } = useAttempt();
  const form = (
    <form
      class="stack close"
      onSubmit={(event) => {
        event.preventDefault();
        const { token = "" } = fieldsOf(event.currentTarget);
        attempt(() => unlock(token));
      }}
    >
      <div class="inline-form">
        <TokenField />
        <button type="submit" class="primary">
          Unlock
        </button>
      </div>
      <ErrorMessage text={problem} />
    </form>
  );
  return isKnown ? (
    <Notice mark="warning" title="The monitor was restarted">
      <p>What you see may be out of date. Enter its new token to go on.</p>
      {form}
    </Notice>
  ) : (
    <div class="card padded stack token-form">
      <h1>Enter the token</h1>
      <p>A link to the monitor works once. The token is in the terminal where it was started.</p>
      {form}
    </div>
  );
}

// Starts `bl do` on the project.
import { FIELDS } from "../../view-model/fields.ts";
import type { FormFields } from "../parts/dialog.tsx";
import { act, query } from "./client.ts";
import { forgetDraft, TextArea } from "./dialog-button.tsx";
import { FlagFields, Launch } from "./launch.tsx";
import { usePoll } from "./poll.ts";

const preview = ({ task = "", kind, check, ...flags }: FormFields) =>
  act("preview-task", { task, kind: kind === "refactor" || kind === "test-first" ? kind : undefined, check, flags });

export function NewTask({ close }: { close(): void }) {
  const { value: commands = [] } = usePoll(() => query("test-commands", {}));
  return (
    <Launch title="A new task" preview={preview} close={close} onStarted={() => forgetDraft("", "task")}>
      <TextArea name="task" label="Task" hint="what the agent is to do" about="task" required />
      <label class="field">
        Evidence
        <select name="kind">
          <option value="">A new test that fails without the change</option>
          <option value="test-first">Tests first, written by another worker</option>
          <option value="refactor">The old tests alone, for a refactoring</option>
        </select>
      </label>
      {commands.length > 0 && (
        <label class="field">
          {FIELDS.check}
          <select name="check">
            {commands.map((command) => (
              <option key={command}>{command}</option>
            ))}
          </select>
        </label>
      )}
      <FlagFields isGraph={false} blank="the default" />
    </Launch>
  );
}

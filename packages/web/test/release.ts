// A saved graph with two workers side by side, a merge, an approval and two effects.
import { writeFiles } from "@bounded-loops/test-support";
import { durations } from "./durations.ts";

const MANIFEST = `name: release
description: Write the changelog, settle the version, and announce them.
nodes:
  changelog: { until: test -s CHANGELOG.md, agent_cmd: writer }
  version: { until: test -s VERSION, agent_cmd: asker, budget: { max_iterations: 3 } }
  triage: { run: echo look at the log, needs: { node: changelog, when: failed } }
  merged: { mode: all_successful, needs: [changelog, version] }
  notes: { run: echo Durations can have several units., outputs: text }
  sign-off: { required_role: maintainer, needs: [merged, notes] }
  record: { kind: publish, needs: sign-off, effects: external_write }
  announce: { kind: publish, run: echo sent, needs: sign-off, effects: irreversible }
`;

/** The changelog's worker waits while `$HOME/bin/hold` exists, and does nothing while `$HOME/bin/idle` does. */
export function release() {
  const at = durations();
  writeFiles(at.home, {
    "bin/writer": `#!/bin/sh
while [ -e "$HOME/bin/hold" ]; do sleep 0.1; done
[ -e "$HOME/bin/idle" ] || echo "- Durations can have several units." > CHANGELOG.md
echo '{"claimed_done": true, "tokens": 21400, "cost_usd": 0.11}' > "$BL_REPORT"
`,
    "bin/asker": `#!/bin/sh
if grep -q "a minor one" || [ -e "$HOME/bin/minor" ]; then echo 1.3.0 > VERSION
else echo '{"blocked": "Is this a major release?"}' > "$BL_REPORT"; fi
`,
  });
  at.write({ ".bounded-loops/graphs/release.yaml": MANIFEST });
  return at;
}

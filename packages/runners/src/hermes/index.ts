import path from "node:path";
import { defineAgent } from "../agent/define.ts";
import { promptArgument } from "../agent/turn.ts";
import { gather } from "../customizations/gather.ts";
import { instructionFiles } from "../customizations/lap-files.ts";
import { hermesReader } from "./events.ts";
import { INSTRUCTIONS, METER, METER_FILES } from "./meter.ts";
import { ownSetup } from "./own-setup.ts";

export const hermes = defineAgent({
  description: "Hermes Agent, with the provider that you have set up for it.",
  program: { name: "hermes", install: "pipx install 'hermes-agent[anthropic]'", probe: ["--version"] },
  meters: "tokens",
  overshoot: "one model call",
  setUp(asked, env, customizing) {
    const { root, folder, disabledSkills, settings, ...own } = ownSetup(asked, env);
    const nested = ["AGENTS.md", "CLAUDE.md", ".cursorrules"];
    const instructions = [[path.resolve(folder, "SOUL.md")], [".hermes.md", "HERMES.md", ...nested]];
    // Its own tools for skills also write them, in model calls that follow the turn. So they are only listed.
    const skills = [".agents/skills", path.resolve(folder, "skills")];
    const gathered = gather(customizing, { instructions, nested, skills, disabledSkills }, env);
    const config = {
      ...settings,
      plugins: { enabled: [METER] },
      // Each of these would download something at every lap, since the home is new.
      security: { tirith_enabled: false, allow_lazy_installs: false },
      lsp: { enabled: false },
      model_catalog: { enabled: false },
    };
    return {
      ...own,
      gathered,
      // Hermes' own installer puts the program inside its home.
      reads: ["hermes-agent", "node", "bin"].map((name) => path.join(root, name)),
      launch: (state, { prompt }) => ({
        argv: ["hermes", `--toolsets=${METER}`, `--oneshot=${promptArgument(prompt, path.join(state, "prompt.md"))}`],
        stdin: "",
        env: { HERMES_HOME: state },
        files: {
          ...METER_FILES,
          ...instructionFiles(gathered, state, INSTRUCTIONS),
          "config.yaml": JSON.stringify(config),
          "prompt.md": prompt,
        },
      }),
      reader: hermesReader,
    };
  },
});

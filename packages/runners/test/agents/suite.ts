import path from "node:path";
import {
  AS_ON_A_MAC,
  CALC,
  describeOffline,
  FIX,
  type Files,
  IS_FIXED,
  loopbackOnly,
  project,
  type Script,
  scriptedModel,
  toolFolder,
  toolPath,
} from "@bounded-loops/test-support";
import { expect, test } from "vitest";

/** One row of the table: an agent CLI, and how to point it at the scripted model. */
export interface AgentCli {
  runner: string;
  /** The recipes that install it. The runner's name, unless given. */
  tools?: string[];
  model?: string;
  /** Further flags for `bl until`. */
  flags?: string[];
  /** Its base URL and a made-up key. */
  env(url: string): Record<string, string>;
  /** How many requests it may make before a bad login ends the run. */
  triesOfBadLogin: number;
  /** Hosts that it asks for and works without. */
  blocked?: string[];
}

interface Surroundings {
  files?: Files;
  env?: Record<string, string | undefined>;
  gate?: string;
}

/** A repository, a scripted model and `bl until` with this agent, all offline and in the sandbox. */
export async function withAgent(cli: AgentCli, script: Script, { files = CALC, env, gate }: Surroundings = {}) {
  const network = await loopbackOnly();
  const model = await scriptedModel(network, script);
  const PATH = toolPath(...(cli.tools ?? [cli.runner]));
  const repo = project(files, { prefix: network.prefix, env: { PATH, ...cli.env(model.url), ...env } });
  return { network, model, repo, until: (...flags: string[]) => repo.bl(...untilWith(cli, gate), ...flags) };
}

export const untilWith = ({ runner, model, flags = [] }: AgentCli, gate = IS_FIXED) => [
  ...["until", gate, "--runner", runner, "--isolation", "required", "--no-control", "--yes", "--json"],
  ...(model ? ["--model", model] : []),
  ...flags,
];

export const turnsOf = (repo, result) => repo.events(result).filter(({ type }) => type === "lap.worked");
export const tokensOf = (repo, result) => turnsOf(repo, result).reduce((sum, { spend }) => sum + spend.tokens, 0);

/** A reply that never comes. */
export const silence = () => new Promise<never>(() => {});

/** What must hold for every agent CLI that can be installed. */
export function agentSuite(cli: AgentCli) {
  describeOffline([...(cli.tools ?? [cli.runner]), "zsh"], `bl until with ${cli.runner}`, () => {
    test("goes from red to green in two laps as on a Mac, and the ledger's tokens are those served", async () => {
      const wrong = FIX.replace("width * height", "width * width");
      const script = [{ shell: wrong }, { say: "Done." }, { shell: `sh <<'END'\n${FIX}\nEND` }, { say: "Done now." }];
      const env = { ...AS_ON_A_MAC, SHELL: path.join(toolFolder("zsh"), "bin/zsh") };
      const { model, repo, until } = await withAgent(cli, script, { gate: "node --test", env });
      const result = await until();

      expect(result.json, result.said).toMatchObject({ status: "DONE", laps: 2 });
      const [first, , second] = model.requests;
      const lapOnesFailure = "9 !== 21";
      expect(first.text).not.toContain(lapOnesFailure);
      expect(second.text).toContain(lapOnesFailure);
      expect(turnsOf(repo, result).map(({ summary }) => summary)).toEqual(["Done.", "Done now."]);
      expect(tokensOf(repo, result)).toBe(model.tokensServed());
      expect(repo.events(result).filter(({ type }) => type === "egress.blocked")).toMatchObject(
        (cli.blocked ?? []).map((host) => ({ host })),
      );
      expect(repo.git("status", "--porcelain")).toBe("");
    });

    test("is cut off at the cap in a turn that never ends", async () => {
      // The third reply passes the cap. No fourth is given, so only its being counted mid-turn can end the run.
      const endless = (_, index) => (index < 3 ? { shell: `echo ${index}`, tokens: { output: 40_000 } } : silence());
      const { model, repo, until } = await withAgent(cli, endless);
      const result = await until("--max-tokens", "100000");

      expect(result.json, result.said).toMatchObject({ status: "HALT", laps: 1 });
      expect(result.json.reason).toContain("token budget");
      expect(tokensOf(repo, result)).toBe(model.tokensServed());
    });

    test("stops at once on a 401, and says what to do", async () => {
      const { model, until } = await withAgent(cli, [{ refuse: "bad-login" }]);
      const result = await until();

      expect(result.json, result.said).toMatchObject({
        status: "ERROR",
        reason: expect.stringMatching(/key|log ?in/i),
      });
      expect(result.code).toBe(4);
      expect(model.requests.length).toBeGreaterThan(0);
      expect(model.requests.length).toBeLessThanOrEqual(cli.triesOfBadLogin);
    });
  });
}

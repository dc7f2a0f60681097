// What the runners for agent CLIs share. Each says how to start its agent and how to read what the agent prints.
import {
  type Customizing,
  defineRunner,
  type Host,
  type Io,
  type Program,
  type WorkContext,
} from "@bounded-loops/core";
import * as z from "zod";
import type { Gathered } from "../customizations/gather.ts";
import type { Account } from "./account.ts";
import type { Recorder } from "./recorder.ts";
import { pick } from "./settings.ts";
import type { Entry } from "./transcript.ts";
import { takeTurn } from "./turn.ts";

export type Env = Host["env"];

/** How an agent will be run, resolved from the user's environment and settings before anything starts. */
export interface Setup {
  account: Account;
  model: string | undefined;
  /** The variables that it needs besides the account's. */
  variables: Env;
  hosts: string[];
  /** A proxy that its own settings name. */
  proxy?: Io["proxy"];
  /** Parts of its own installation that lie in a folder which the sandbox masks. */
  reads?: string[];
  /** True if it is not expected to report usage. */
  unmetered?: boolean;
  gathered?: Gathered;
  /** As in `Runner.protects`. */
  protects?: string[];
  /** True if `launch` can continue a conversation, and the reader fills the transcript. */
  continues?: boolean;
  /** `state` is a new folder for everything that the agent keeps. `earlier` is the conversation to continue. */
  launch(state: string, context: WorkContext, earlier: Entry[] | undefined): Launch;
  reader(recorder: Recorder): Reader;
}

export type LapFiles = Record<string, string | { bytes: Uint8Array; executable: boolean }>;

export interface Launch {
  argv: string[];
  /** A command that has to succeed first. */
  before?: string[];
  env: Env;
  /** Written beneath the state folder first. */
  files?: LapFiles;
  /** The prompt, unless this says otherwise. */
  stdin?: Io["stdin"];
}

export interface Reader {
  /** A line of standard output, parsed as JSON. */
  event?(value: unknown): void;
  /** In place of `event`, for output that is not one JSON object a line. */
  stdout?(line: string): void;
  stderr?(line: string): void;
  /** The JSON lines that the agent appends to files beneath this part of its state folder. */
  session?: { folder: string; record(value: unknown, file: string): void };
  /** Called last. The code is null if the agent had to be ended. */
  exited?(code: number | null): void | Promise<void>;
}

interface Agent {
  description: string;
  program: Program;
  meters: "tokens" | "cost";
  overshoot: string;
  setUp(model: string | undefined, env: Env, customizing: Customizing | undefined): Setup;
}

/** Variables that name a file which the agent opens. Its settings may give one, and put it in a folder that is hidden. */
const FILE_VARIABLES = [
  ...["NODE_EXTRA_CA_CERTS", "SSL_CERT_FILE", "CODEX_CA_CERTIFICATE"],
  ...["CLAUDE_CODE_CLIENT_CERT", "CLAUDE_CODE_CLIENT_KEY", "GOOGLE_APPLICATION_CREDENTIALS"],
];

const Model = z.string().regex(/^[^\s-]\S*$/, "must be the name of a model");

export const defineAgent = ({ description, program, meters, overshoot, setUp }: Agent) =>
  defineRunner({
    description,
    options: z.strictObject({ model: Model.optional() }),
    programs: [program],
    create(options, host) {
      const setup = setUp(options.model, host.env, host.customizing);
      const { account, model, variables, gathered, protects } = setup;
      const { env = [], hosts = [], reads = [] } = gathered?.servers ?? {};
      const forwarded = Object.entries({ ...pick(host.env, env), ...account.variables, ...variables });
      const files = forwarded.flatMap(([name, file]) => (FILE_VARIABLES.includes(name) && file) || []);
      const readable = [...(setup.reads ?? []), ...files, ...reads];
      return {
        label: model ? `${program.name} (${model})` : program.name,
        needs: {
          env: forwarded.flatMap(([name, value]) => (value === undefined ? [] : name)),
          hosts: [...setup.hosts, ...hosts],
          reads: readable.length > 0 ? readable : undefined,
        },
        meters,
        model,
        account: account.name,
        lacksAccount: account.missing,
        overshoot,
        customizations: gathered?.shown,
        protects,
        work: (context) => takeTurn(program, setup, context),
      };
    },
  });

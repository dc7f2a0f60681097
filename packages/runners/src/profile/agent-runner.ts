// Variables, hosts, a home and an account for an agent that is described only by options.
import { existsSync } from "node:fs";
import { cp, mkdir, realpath, symlink } from "node:fs/promises";
import path from "node:path";
import type { Host, Runner, WorkContext } from "@bounded-loops/core";
import * as z from "zod";
import { type Account, chooseAccount, inVariable } from "../agent/account.ts";
import type { Env, Setup } from "../agent/define.ts";
import { homeOf, pick } from "../agent/settings.ts";
import { takeTurn } from "../agent/turn.ts";
import { AnyGrant } from "./any-login.ts";

const Variable = z.string().regex(/^[A-Za-z_]\w*$/, "must be the name of a variable, without its value");
const InHome = z
  .string()
  .transform((entry) => path.normalize(entry.replace(/^~\//, "")).replace(/\/$/, ""))
  .refine((entry) => !/^(\.?$|\/|\.\.(\/|$))/.test(entry), "must be a path beneath your home, such as ~/.agent");
const listOf = (item: z.ZodType<string, string>) =>
  z.preprocess((value) => (typeof value === "string" ? [value] : value), z.array(item));

export const AgentOptions = z.object({
  model: z
    .string()
    .regex(/^[^\s-]/, "must be the name of a model")
    .optional(),
  install: z.string().optional(),
  key: Variable.optional(),
  login: InHome.optional(),
  env: listOf(Variable).default([]),
  hosts: listOf(z.string()).default([]),
  state: listOf(InHome).optional(),
  settings: listOf(InHome).default([]),
});
type AgentOptions = z.output<typeof AgentOptions>;

const defaultState = (program: string) =>
  [".", ".config/", ".local/share/", ".local/state/", ".cache/"].map((place) => place + path.basename(program));

/** Unset, they follow the lap's HOME. */
const FOLLOW_HOME = { XDG_CONFIG_HOME: undefined, XDG_DATA_HOME: undefined };

function accountOf({ key, login, env: names }: AgentOptions, program: string, env: Env): Account {
  const fix = `log in to ${program}${key ? `, or set ${key}` : ""}`;
  if (!key && !login) return { kind: "key", name: `whichever ${program} chooses`, fix, variables: pick(env, names) };
  const file = path.join(homeOf(env), login ?? "");
  const saved: Account | undefined =
    login && existsSync(file)
      ? { kind: "login", name: `the login in ~/${login}`, fix, login: { file, copyPath: login, Grant: AnyGrant } }
      : undefined;
  return chooseAccount([saved, key ? inVariable(env, key) : undefined], { env, prefersKey: false, fix });
}

type TurnSetup = Pick<Setup, "launch" | "reader">;

/** The parts of a runner that profiles and ACP agents share. `setUpTurn` is called for each turn. */
export function agentRunner(
  options: AgentOptions,
  [program = ""]: string[],
  meters: Runner["meters"],
  { env }: Host,
  setUpTurn: (context: WorkContext) => TurnSetup | Promise<TurnSetup>,
): Runner {
  const { model, hosts, login, settings, state = defaultState(program) } = options;
  const account = accountOf(options, program, env);
  const variables = pick(env, options.env);
  const install = options.install ?? "its own installer";
  return {
    label: model ? `${program} (${model})` : program,
    needs: {
      env: Object.entries({ ...variables, ...account.variables }).flatMap(([name, value]) => (value ? name : [])),
      hosts,
    },
    programs: program.includes("/") ? [] : [{ name: program, install }],
    meters,
    model,
    account: account.name,
    copies: [...settings, ...(login ? [login] : [])].map((entry) => `~/${entry}`),
    async work(context) {
      const home = path.join(await realpath(context.scratch), "state");
      await makeHome(context, home, homeOf(env), login ? [...state, login] : state, settings);
      const inHome = { ...variables, ...FOLLOW_HOME, HOME: home };
      const setup = { account, model, hosts, variables: inHome, unmetered: meters === "nothing" };
      return takeTurn({ name: program, install }, { ...setup, ...(await setUpTurn(context)) }, context);
    },
  };
}

/** Prints the home folder, and the entries of the folders in it that are named. A sandbox decides what those are. */
const LIST = `cd || exit; printf '%s\\0' "$PWD"
for folder; do for each in "$folder"/* "$folder"/.[!.]*; do [ ! -e "$each" ] || printf '%s\\0' "$each"; done; done`;

/**
 * Fills `lapHome` with links to all that commands find in their own home, so that toolchains are found, except the
 * `fresh` folders, which start empty. The `copied` files and folders come from the `real` home, and are the lap's own
 * to change. Those paths are relative.
 */
/** An agent that cannot be told where to keep its state is given a home that looks like the user's. */
async function makeHome(
  { exec }: WorkContext,
  lapHome: string,
  real: string,
  fresh: string[],
  copied: string[],
): Promise<void> {
  const own = [...fresh, ...copied];
  const above = (entry: string): string[] =>
    entry === "." ? [] : [...above(path.dirname(entry)), path.dirname(entry)];
  const folders = [...new Set([".", ...own.flatMap(above)])].filter(
    (folder) => !own.some((each) => `${folder}/`.startsWith(`${each}/`)),
  );
  for (const folder of folders) await mkdir(path.join(lapHome, folder), { recursive: true, mode: 0o700 });
  const { output } = await exec(["/bin/sh", "-c", LIST, "sh", ...folders]);
  const [home = "", ...entries] = output.split("\0").slice(0, -1);
  for (const entry of entries.map((each) => path.normalize(each)))
    if (!own.includes(entry) && !folders.includes(entry))
      await symlink(path.join(home, entry), path.join(lapHome, entry));
  for (const entry of copied.filter((each) => existsSync(path.join(real, each)))) {
    await cp(path.join(real, entry), path.join(lapHome, entry), { recursive: true, dereference: true });
  }
}

// The ways in which the sandbox differs from the user's shell, each of which one flag removes.
import path from "node:path";
import { hiddenPaths } from "../../sandbox/hidden-paths.ts";
import { showCommand } from "../../system/command-line.ts";
import { isWithin } from "../../system/disk.ts";
import { allowedEnvironment, isModelKey } from "../../system/environment.ts";
import type { Checking, ExtraAccess } from "../check/check.ts";
import type { Installed } from "../check/installer.ts";

export type Grant =
  { kind: "network" } | { kind: "history" } | { kind: "env"; name: string } | { kind: "share"; path: string };

/** A shell's own bookkeeping, what the sandbox sets for itself, and the variables of an agent that has started `bl`. */
const NOT_SET_BY_USER =
  /^(_|PWD|OLDPWD|SHLVL|TMPDIR|INIT_CWD|BOUNDED_LOOPS_\w+|AI_AGENT|CLAUDE_?CODE\w*|CODEX_\w+|CURSOR_AGENT|GEMINI_CLI|OPENCODE)$/;

/** `reviewerKeys` are the variables that hold reviewers' credentials. */
export function allGrants(
  { workspace, settings, variables }: Checking,
  installed: Installed,
  reviewerKeys: readonly string[],
): Grant[] {
  const { env, sandbox, secret, checkout = "" } = workspace.sandboxContext;
  const isSandboxed = sandbox.name !== "none";
  const forwarded = allowedEnvironment(env, variables, true);
  const names = Object.keys(env).filter(
    (name) =>
      /^[A-Za-z_]\w*$/.test(name) &&
      !(name in forwarded || NOT_SET_BY_USER.test(name) || isModelKey(name) || reviewerKeys.includes(name)),
  );
  const own = [
    ...workspace.plan.quarantined,
    ...installed.dependencies.flatMap((dependency) => dependency.without.map((inner) => `${dependency.path}/${inner}`)),
  ];
  const paths = [...own.map((each) => path.join(checkout, each)), ...(isSandboxed ? hiddenPaths(env, secret) : [])];
  const isShared = (each: string) => settings.share?.some((shared) => isWithin(shared, each));
  return [
    ...(isSandboxed && !settings.gate_network ? [{ kind: "network" } as const] : []),
    ...(workspace.hasHistory ? [] : [{ kind: "history" } as const]),
    ...names.map((name) => ({ kind: "env", name }) as const),
    ...paths.flatMap((each) => (isShared(each) ? [] : ({ kind: "share", path: each } as const))),
  ];
}

export const accessOf = (grants: readonly Grant[]): ExtraAccess => ({
  network: grants.some(({ kind }) => kind === "network"),
  history: grants.some(({ kind }) => kind === "history"),
  variables: grants.flatMap((grant) => (grant.kind === "env" ? grant.name : [])),
  share: grants.flatMap((grant) => (grant.kind === "share" ? grant.path : [])),
});

/** The word by which a test or its output would mention a grant. */
export const wordOf = (grant: Grant): string | undefined =>
  grant.kind === "env" ? grant.name : grant.kind === "share" ? path.basename(grant.path) : undefined;

/** The flags that give these grants, as they would be typed in `cwd`. */
export function flagsOf(grants: readonly Grant[], checkout: string, cwd: string): string {
  const { network, variables = [], share = [] } = accessOf(grants);
  const typed = (file: string) => (isWithin(checkout, file) ? path.relative(cwd, file) : file);
  return showCommand([
    ...(network ? ["--gate-network"] : []),
    ...variables.flatMap((name) => ["--env", name]),
    ...share.flatMap((file) => ["--share", typed(file)]),
  ]);
}

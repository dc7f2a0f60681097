// One turn or one check in a directory: the `Context` that a runner or gate is handed, with the sandbox behind its `exec`.

import path from "node:path";
import { emptyFolder, isWithin, makeRealFolder, removeAll, tryLstat } from "../system/disk.ts";
import { allowedEnvironment, type Environment } from "../system/environment.ts";
import { messageOf } from "../system/errors.ts";
import type { Context, Exit, Io } from "../system/process/context.ts";
import { type Excess, type Limits, watchLimits } from "../system/process/limits.ts";
import type { OrphanKiller } from "../system/process/orphans.ts";
import type { Pipes } from "../system/process/pipes.ts";
import { runProcess } from "../system/process/process.ts";
import { hasSecretName } from "../workspace/deps/quarantine.ts";
import { isSpecial } from "../workspace/deps/shares.ts";
import type { Directory } from "../workspace/directory.ts";
import { type Allowance, type EgressFilter, openEgressFilter } from "./egress/filter.ts";
import { type Home, prepareHome, withMountPoints } from "./home.ts";
import { inPlaceVariables, linkShortly } from "./in-place.ts";
import type { Policy } from "./policy.ts";
import { withOnlyPrograms } from "./programs.ts";
import { pythonVariables } from "./python.ts";
import { confine, type Sandbox, usesMounts } from "./sandbox.ts";
import type { Host } from "./sandboxed-workspace.ts";
import { versionOnPath } from "./toolchains.ts";
import { pathsIn } from "./variables.ts";
import { follow } from "./visibility.ts";

/** What is the same for every command of a run. */
export interface SandboxContext {
  sandbox: Sandbox;
  orphans: OrphanKiller | undefined;
  pipes: Pipes | undefined;
  env: Environment;
  host(): Host;
  hasHeldOut: boolean;
  /** Folders that commands must not read. */
  secret: string[];
  /** Where each tree's .git keeps its objects. */
  history: string | undefined;
  /** The user's checkout, which variables such as PATH may point into. */
  checkout: string | undefined;
  subfolder: string;
}

export interface Access {
  lap: number;
  signal: AbortSignal;
  /** Variables to forward, and variables to set. */
  forward: readonly string[];
  set?(scratch: string): Record<string, string>;
  /** Open, closed, or limited to a list of hosts. Only a sandbox can enforce the last two. */
  network: boolean | Allowance;
  reads: readonly string[];
  /** The paths given with --share. */
  share?: readonly string[];
  /** Folders to show empty and read-only. */
  emptyReadOnly?: readonly string[];
  /** If given, the only programs on the machine, beside the command itself and the shell's basic tools. */
  programs?: readonly string[];
  /** The programs that the gate starts. Their virtual environments are let in, so that a worker can run the tests. */
  gatePrograms?: readonly string[];
  /** The directory where the setup command ran, whose downloads into shared caches are wanted here. */
  setup?: Directory;
  /** True for the setup command itself. */
  installs?: boolean;
  /** For each command. What is left out takes its default. */
  limits?: Limits;
  /** Given each piece of output as it arrives. `stream` is unique to one stream of one command. */
  onOutput?(piece: string, stream: string): void;
  /** If set, `onOutput` gets only the output of commands that ask for it, with `log`. */
  logsOnRequest?: boolean;
}

export interface Execution {
  context: Context;
  /** The value that commands get for a variable, apart from the egress filter's own. */
  variable(name: string): string | undefined;
  /** Whether a command is running now. */
  isBusy(): boolean;
  /** Aborts, with the reason, when a command passes a limit. That command is ended, and no other starts. */
  exceeded: AbortSignal;
  /** Ends whatever still runs, waits until it is gone, and empties the scratch space. */
  close(): Promise<void>;
}

export function openExecution(directory: Directory, sandboxContext: SandboxContext, access: Access): Execution {
  const { sandbox, subfolder, orphans, pipes, checkout, history } = sandboxContext;
  const { share: shared = [], programs } = access;
  const [scratch, tmp] = [path.join(directory.dir, "scratch"), path.join(directory.dir, "tmp")];
  for (const folder of [scratch, tmp]) emptyFolder(folder);
  const inPlace = sandbox.name !== "none" && !usesMounts(sandbox);
  const shortTmp = inPlace ? linkShortly(tmp) : undefined;
  const shownTmp = shortTmp?.path ?? (usesMounts(sandbox) ? "/tmp" : tmp);

  const allowed = allowedEnvironment(sandboxContext.env, access.forward, access.network !== false);
  const forwarded = relocated(allowed, checkout, directory.root);
  if (checkout && checkout !== directory.root)
    Object.assign(forwarded, pythonVariables(forwarded, checkout, subfolder, directory.root));
  const cwd = path.join(directory.root, subfolder);
  let home: Home | undefined;

  function policyFor(argv: string[], filter: EgressFilter | undefined, own: Home): Policy {
    // A script that the command names by its absolute path is made visible.
    const named = pathsIn(argv, sandboxContext.env).filter(
      (each) =>
        argv.includes(each) && !hasSecretName(path.basename(each)) && tryLstat(follow(each)?.real ?? "")?.isFile(),
    );
    const host = sandboxContext.host();
    const environments = [...named, ...pathsIn(access.gatePrograms ?? [], sandboxContext.env)]
      .filter((each) => !isWithin(directory.root, each))
      .flatMap((each) => host.environmentOf(each));
    const visible = host.visibleTo(forwarded, {
      paths: [...named, ...environments, ...shared, ...versionOnPath(argv[0] ?? "", forwarded)],
      reads: [...access.reads, ...own.paths, ...(history ? [history] : [])],
      inTree: shared.filter((each) => isWithin(directory.root, each) && isSpecial(each)),
      secret: sandboxContext.secret,
      replaced: own.private.map(({ at }) => at),
      inPlace,
      root: directory.root,
    });
    const shown = programs
      ? withOnlyPrograms([...programs, ...argv.slice(0, 1)], visible, forwarded, directory.root)
      : visible;
    const treeOverlay = directory.treeOverlay();
    const isShared = (at: string) => shared.some((each) => isWithin(each, at));
    return {
      tree: directory.checkout.dir,
      root: directory.root,
      cwd,
      tmp,
      inPlace,
      private: own.private,
      writable: [scratch],
      ...shown,
      links: [...shown.links, ...(shortTmp ? [shortTmp] : [])],
      overlays: [...(treeOverlay ? [treeOverlay] : []), ...own.overlays.filter(({ at }) => !isShared(at))],
      network: access.network === true,
      ports: filter?.ports,
      sockets: shared,
      emptyReadOnly: access.emptyReadOnly,
    };
  }

  function preparedHome(): Home {
    home ??= prepareHome(directory, sandboxContext.host().home, { ...access, ...sandboxContext, shared });
    return home;
  }

  const variables = (): Record<string, string> => ({
    ...forwarded,
    ...(sandbox.name !== "none" && preparedHome().env),
    ...(inPlace && inPlaceVariables({ ...forwarded, ...preparedHome().env }, shownTmp)),
    PWD: cwd,
    TMPDIR: shownTmp,
    ...access.set?.(scratch),
  });

  function confined(argv: string[], filter: EgressFilter | undefined) {
    if (sandbox.name === "none") return { argv };
    const policy = policyFor(argv, filter, preparedHome());
    return confine(sandbox, inPlace ? policy : withMountPoints(policy), argv, filter?.wrap);
  }

  const closing = new AbortController();
  const exceeded = new AbortController();
  let excess: Excess | undefined;
  async function onStart(leader: number, signal: AbortSignal) {
    const found = await watchLimits({ leader, limits: access.limits ?? {}, dir: directory.dir, signal }).catch(
      (error) => ({
        why: `it could not be measured: ${messageOf(error)}`,
      }),
    );
    if (!found || signal.aborted) return;
    excess = found;
    exceeded.abort(found.why);
  }
  const running = new Set<Promise<Exit>>();
  let commands = 0;
  let opened: Promise<EgressFilter> | undefined;
  async function run(argv: string[], io: Io): Promise<Exit> {
    const signal = AbortSignal.any([access.signal, closing.signal, exceeded.signal, ...(io.signal ? [io.signal] : [])]);
    if (signal.aborted) return { code: null, output: "" };
    makeRealFolder(directory.checkout.dir, subfolder || ".");
    if (typeof access.network === "object" && sandbox.name !== "none")
      opened ??= openEgressFilter(sandbox.name, tmp, access.network, { shownAt: shownTmp, upstream: io.proxy });
    const filter = opened && (await opened);
    const command = confined(argv, filter);
    const env = { ...variables(), ...io.env, ...filter?.env };
    const number = commands++;
    const write = io.log || !access.logsOnRequest ? access.onOutput : undefined;
    const onOutput = (piece: string, stream: string) => write?.(piece, `${number} ${stream}`);
    return runProcess(
      { ...command, cwd: path.join(directory.checkout.dir, subfolder), env, orphans, pipes, onStart, onOutput },
      { ...io, signal },
    );
  }
  function exec(argv: string[], io: Io = {}): Promise<Exit> {
    const exit = run(argv, io);
    running.add(exit);
    return exit.finally(() => running.delete(exit));
  }

  return {
    context: {
      dir: path.join(directory.checkout.dir, subfolder),
      cwd,
      scratch,
      lap: access.lap,
      signal: access.signal,
      exec,
    },
    variable: (name) => variables()[name],
    exceeded: exceeded.signal,
    isBusy: () => running.size > 0,
    async close() {
      closing.abort("the turn or check is over");
      await Promise.allSettled(running);
      await excess?.cleanUp?.();
      await opened?.then(
        (filter) => filter.close(),
        () => {},
      );
      if (shortTmp) removeAll(shortTmp.path);
      for (const folder of [scratch, tmp]) emptyFolder(folder);
    },
  };
}

/** Points variables such as PATH and VIRTUAL_ENV at the tree's copy of whatever they named in the user's checkout. */
function relocated(env: Record<string, string>, checkout: string | undefined, root: string): Record<string, string> {
  const move = (entry: string) => (checkout && isWithin(checkout, entry) ? root + entry.slice(checkout.length) : entry);
  return Object.fromEntries(
    Object.entries(env).map(([name, value]) => [name, value.split(path.delimiter).map(move).join(path.delimiter)]),
  );
}

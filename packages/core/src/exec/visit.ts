// One turn or one check at a site: the `Context` that a runner or gate is handed, with the sandbox behind its `exec`.

import path from "node:path";
import { isWithin, look, makeWay } from "../disk.ts";
import { type Allowance, type Cage, openCage } from "../egress/cage.ts";
import { messageOf } from "../errors.ts";
import type { Context, Exit, Io } from "../plugin/contract.ts";
import { type Home, prepareHome, withMountPoints } from "../sandbox/home.ts";
import type { Policy } from "../sandbox/policy.ts";
import { withOnlyPrograms } from "../sandbox/programs.ts";
import { confine, type Sandbox } from "../sandbox/sandbox.ts";
import { pathsIn } from "../sandbox/variables.ts";
import { follow, visibility } from "../sandbox/visibility.ts";
import { makeExactly } from "../workspace/layout.ts";
import { bearsSecrets } from "../workspace/quarantine.ts";
import { isSpecial } from "../workspace/shares.ts";
import type { Site } from "../workspace/site.ts";
import { allowedEnvironment, type Environment } from "./environment.ts";
import { type Excess, type Limits, watchLimits } from "./limits.ts";
import type { Pipes } from "./pipes.ts";
import { runProcess } from "./process.ts";
import type { Reaper } from "./reaper.ts";

/** What is the same for every command of a run. */
export interface Confinement {
  sandbox: Sandbox;
  reaper: Reaper | undefined;
  pipes: Pipes | undefined;
  env: Environment;
  /** What PATH and the lent dependencies lead to. */
  toolchains(): string[];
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
  /** Open, closed, or held to a list of hosts. Only a sandbox can enforce the last two. */
  network: boolean | Allowance;
  reads: readonly string[];
  /** What the person let in. */
  share?: readonly string[];
  /** Folders to show empty and read-only. */
  emptyReadOnly?: readonly string[];
  /** If given, the only programs on the machine, beside the command itself and the shell's basic tools. */
  programs?: readonly string[];
  /** The site where the setup command ran, whose downloads into shared caches are wanted here. */
  setup?: Site;
  /** True for the setup command itself. */
  installs?: boolean;
  /** For each command. What is left out takes its default. */
  limits?: Limits;
}

export interface Visit {
  context: Context;
  /** Whether a command is running now. */
  isBusy(): boolean;
  /** Aborts, with the reason, when a command passes a limit. That command is ended, and no other starts. */
  exceeded: AbortSignal;
  /** Ends whatever still runs, waits until it is gone, and empties the scratch space. */
  leave(): Promise<void>;
}

export function visit(site: Site, confinement: Confinement, access: Access): Visit {
  const { sandbox, subfolder, reaper, pipes, checkout, history } = confinement;
  const { share: shared = [], programs } = access;
  const visitDir = path.join(site.dir, "visit");
  const [scratch, tmp] = [path.join(visitDir, "scratch"), path.join(visitDir, "tmp")];
  const tidy = () => makeExactly(visitDir, { scratch: {}, tmp: {} });
  tidy();

  const allowed = allowedEnvironment(confinement.env, access.forward, access.network !== false);
  const forwarded = relocated(allowed, checkout, site.root);
  const cwd = path.join(site.root, subfolder);
  let home: Home | undefined;

  function policyFor(argv: string[], cage: Cage | undefined, own: Home): Policy {
    // A script that the command names outright is let in.
    const named = pathsIn(argv, confinement.env).filter(
      (each) => argv.includes(each) && !bearsSecrets(path.basename(each)) && look(follow(each)?.real ?? "")?.isFile(),
    );
    const sight = visibility({
      paths: [...confinement.toolchains(), ...pathsIn(Object.values(forwarded), confinement.env), ...named, ...shared],
      reads: [...access.reads, ...own.paths, ...(history ? [history] : [])],
      names: own.names,
      inTree: shared.filter((each) => isWithin(site.root, each) && isSpecial(each)),
      secret: confinement.secret,
      replaced: own.private.map(({ at }) => at),
      root: site.root,
    });
    const treeOverlay = site.treeOverlay();
    const isShared = (at: string) => shared.some((each) => isWithin(each, at));
    return {
      tree: site.checkout.dir,
      root: site.root,
      cwd,
      tmp,
      private: own.private,
      writable: [scratch],
      ...(programs ? withOnlyPrograms([...programs, ...argv.slice(0, 1)], sight, forwarded, site.root) : sight),
      overlays: [...(treeOverlay ? [treeOverlay] : []), ...own.overlays.filter(({ at }) => !isShared(at))],
      network: access.network === true,
      ports: cage?.ports,
      sockets: shared,
      emptyReadOnly: access.emptyReadOnly,
    };
  }

  function confined(argv: string[], cage: Cage | undefined) {
    if (sandbox.name === "none") return { argv };
    home ??= prepareHome(site, { ...access, ...confinement, sandbox, shared });
    const policy = policyFor(argv, cage, home);
    return confine(sandbox, sandbox.name === "bubblewrap" ? withMountPoints(policy) : policy, argv, cage?.wrap);
  }

  const leaving = new AbortController();
  const exceeded = new AbortController();
  let excess: Excess | undefined;
  async function onStart(leader: number, signal: AbortSignal) {
    const found = await watchLimits({ leader, limits: access.limits ?? {}, dir: site.dir, signal }).catch((error) => ({
      why: `it could not be measured: ${messageOf(error)}`,
    }));
    if (!found || signal.aborted) return;
    excess = found;
    exceeded.abort(found.why);
  }
  const running = new Set<Promise<Exit>>();
  let opened: Promise<Cage> | undefined;
  async function run(argv: string[], io: Io): Promise<Exit> {
    const signal = AbortSignal.any([access.signal, leaving.signal, exceeded.signal, ...(io.signal ? [io.signal] : [])]);
    if (signal.aborted) return { code: null, output: "" };
    makeWay(site.checkout.dir, subfolder || ".");
    if (typeof access.network === "object" && sandbox.name !== "none")
      opened ??= openCage(sandbox.name, tmp, access.network);
    const cage = opened && (await opened);
    const command = confined(argv, cage);
    const own = { PWD: cwd, TMPDIR: sandbox.name === "bubblewrap" ? "/tmp" : tmp, ...access.set?.(scratch) };
    const env = { ...forwarded, ...home?.env, ...own, ...io.env, ...cage?.env };
    return runProcess(
      { ...command, cwd: path.join(site.checkout.dir, subfolder), env, reaper, pipes, onStart },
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
      dir: path.join(site.checkout.dir, subfolder),
      cwd,
      scratch,
      lap: access.lap,
      signal: access.signal,
      exec,
    },
    exceeded: exceeded.signal,
    isBusy: () => running.size > 0,
    async leave() {
      leaving.abort("the visit is over");
      await Promise.allSettled(running);
      await excess?.cleanUp?.();
      await opened?.then(
        (cage) => cage.close(),
        () => {},
      );
      tidy();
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

// What a contract may not say, given the loop that it is part of. Lint and a run refuse the same things.
import { posix } from "node:path";
import { type Contract, type LoopClass, NO_EXTERNAL_EFFECTS } from "../../model/contract.ts";
import type { Gate } from "../../plugin/contract.ts";
import type { Built } from "../../plugin/registry.ts";
import { showCommand } from "../../system/command-line.ts";
import type { Where } from "../../system/input/validate.ts";
import { Refusal } from "../../system/refusal.ts";
import type { LoopFile } from "./manifest.ts";

/** Commands that are well known to have external effects. The closed network is what stops the rest. */
const EXTERNAL_EFFECTS = [
  /(npm|pnpm|yarn|cargo|poetry|uv|changeset) (un)?publish|twine upload|(git|gem|docker|podman) push|mvn deploy/,
  /gh (release|pr|issue|repo) (create|merge|comment|close|delete|upload)/,
  /(terraform|tofu|pulumi) (apply|destroy|up)|kubectl (apply|create|delete|rollout)|helm (install|upgrade|uninstall)/,
  /(fly|flyctl|netlify|vercel|firebase|wrangler|serverless|cdk) deploy|aws s3 (rm|rb)|sendmail|mailx/,
].map((pattern) => new RegExp(`(^|[;&|(] ?|-c )(npx )?(${pattern.source})( |$)(?![^;&|]*--dry-run)`));

const ALWAYS_PASSES = /^((ba)?sh -c )?(true|:|exit 0|(echo|printf)( [^;&|]*)?|.*(\|\||;) ?(true|:|exit 0))$/;

const commandText = ([program = "", ...args]: readonly string[]) => [posix.basename(program), ...args].join(" ").trim();

/** Why a loop with a contract may not run this command, if it may not. */
export function outwardProblem(argv: readonly string[]): string | undefined {
  if (!EXTERNAL_EFFECTS.some((pattern) => pattern.test(commandText(argv)))) return undefined;
  return `${showCommand(argv)} acts on the world. ${NO_EXTERNAL_EFFECTS}: list it under after_approval.`;
}

/** Why this command is no exit rule, if it is not. */
export const idleProblem = (argv: readonly string[]): string | undefined =>
  ALWAYS_PASSES.test(commandText(argv))
    ? `${showCommand(argv)} cannot fail, so it is no exit rule. Name a check that fails until the outcome holds.`
    : undefined;

export function classOf({ reviews, hasExact }: Built<Gate>): LoopClass {
  if (reviews.length === 0) return "deterministic";
  return hasExact ? "hybrid" : "non-deterministic";
}

const WHY: Record<LoopClass, string> = {
  deterministic: "only exact checks judge it",
  "non-deterministic": "only a reviewer judges it",
  hybrid: "exact checks and a reviewer both judge it",
};

export interface DeclaredContract {
  value: Contract;
  /** Locates a key in loop.yaml. */
  where: Where;
}

/** Checks a contract against the gate that will really run, which `--gate-override` may have replaced. */
export function refuseContradiction(
  { value: contract, where }: DeclaredContract,
  gate: Built<Gate>,
  setup: string[] | null | undefined,
) {
  const actual = classOf(gate);
  if (actual !== contract.class) {
    const why = `the gate ${gate.made.label} makes this loop ${actual}: ${WHY[actual]}`;
    throw new Refusal(
      `${where(["contract", "class"])} is ${contract.class}, but ${why}. Change the class or the gate.`,
    );
  }
  const { commands = [] } = gate.made;
  const sourceCommands = contract.source_of_truth.flatMap((source) => (source.kind === "command" ? [source.argv] : []));
  const [problem] = [
    ...commands.flatMap((argv) => idleProblem(argv) ?? []),
    ...[...commands, ...sourceCommands, ...(setup ? [setup] : [])].flatMap((argv) => outwardProblem(argv) ?? []),
  ];
  if (problem) throw new Refusal(`${where(["contract"])} is not kept: ${problem}`);
}

/** Refuses keys of loop.yaml that say something other than its contract does. */
export function refuseConflictingKeys(
  { contract, scope, egress, allow_hosts, gate_network }: LoopFile,
  where: Where,
): void {
  if (!contract) return;
  if (scope.length > 0 && contract.scope.length > 0)
    throw new Refusal(`${where(["scope"])} is given in the contract too. Keep only that one.`);
  if (contract.authority.network === "open") return;
  const [conflicting] =
    Object.entries({ egress: egress === "open", allow_hosts, gate_network }).find(([, is]) => is) ?? [];
  if (conflicting)
    throw new Refusal(
      `${where([conflicting])} goes past the contract. Say what is needed in contract.authority.network.`,
    );
}

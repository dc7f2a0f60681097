import type { Spec } from "../model/plan.ts";
import { type Environment, findProgram } from "../system/environment.ts";
import { messageOf } from "../system/errors.ts";
import { beneath, keysOf, suggest, validate, type Where } from "../system/input/validate.ts";
import { Refusal } from "../system/refusal.ts";
import type { Gate, Host, Kind, Plugin, Program, Review, Runner } from "./contract.ts";
import { showPlugin, withLoadTimeout } from "./load.ts";
import { refuseNamedByAgent } from "./named-variables.ts";
import { checkedGate, checkedRunner } from "./shape.ts";

export interface Registered<Made> {
  kind: Kind<Made>;
  /** The plugin it came from. */
  origin: string;
  version: string | undefined;
}

/** A gate or runner as someone asked for it. */
export interface KindRequest {
  spec: Spec;
  where: Where;
  /** Keys that may be there for the sake of some other kind, and are dropped if this one does not take them. */
  tolerated?: readonly string[];
}

export interface Built<Made> {
  made: Made;
  spec: Spec;
  /** Name and version of each plugin involved. */
  plugins: string[];
  programs: Program[];
  fromDocumentation: boolean;
  /** A gate's own review and those of the gates inside it, so that no wrapper can hide one. */
  reviews: { review: Review; where: Where }[];
  /** Whether it holds a gate that has no review. */
  hasExact: boolean;
}

type HostInfo = Omit<Host, "gate">;

/** Every kind of gate and runner, by name. The first plugin to name a kind keeps it, so none can replace a built-in. */
export class Registry {
  readonly plugins: readonly Plugin[];
  readonly gates = new Map<string, Registered<Gate>>();
  readonly runners = new Map<string, Registered<Runner>>();

  readonly #missing: string | undefined;

  /** `missing` says why some plugins are not among these, for whoever asks for a kind that is not here. */
  constructor(plugins: readonly Plugin[], missing?: string) {
    this.#missing = missing;
    this.plugins = plugins;
    for (const plugin of plugins) {
      register(this.gates, plugin.gates, plugin);
      register(this.runners, plugin.runners, plugin);
    }
  }

  gate(request: KindRequest, host: HostInfo): Promise<Built<Gate>> {
    return this.#build(this.gates, "gate", checkedGate, request, host);
  }

  async runner(request: KindRequest, host: HostInfo): Promise<Built<Runner>> {
    const built = await this.#build(this.runners, "runner", checkedRunner, request, host);
    return { ...built, programs: [...built.programs, ...(built.made.programs ?? [])] };
  }

  async #build<Made extends Gate | Runner>(
    kinds: Map<string, Registered<Made>>,
    noun: string,
    checked: (made: Made, what: string) => Made,
    request: KindRequest,
    host: HostInfo,
  ): Promise<Built<Made>> {
    const { where, tolerated = [] } = request;
    const { kind: name, ...given } = request.spec;
    const found = kinds.get(name);
    if (!found)
      throw new Refusal(
        `${where(["kind"])} names no ${noun}: ${name}. ${this.#missing ?? suggest(name, [...kinds.keys()])}`,
      );
    const { kind, origin, version } = found;

    const what = `${noun} ${name} of ${origin}`;

    const children: Built<Gate>[] = [];
    const gate = async (spec: Spec) => {
      const child = await this.gate({ spec, tolerated, where: beneath(where, "gates", children.length) }, host);
      children.push(child);
      return child.made;
    };
    try {
      const kept = optionsFor(kind, given, tolerated);
      const options = validate(kind.options, kept, where);
      const made = checked(await withLoadTimeout(kind.create(options, { ...host, gate })), what);
      refuseNamedByAgent(host.env, kept, made.needs?.env);
      const review = "check" in made ? made.review : undefined;
      const inner = children.flatMap((child) => child.reviews);
      const isOwn = review && !inner.some((each) => each.review === review);
      return {
        made,
        spec: { kind: name, ...kept },
        plugins: [...new Set([showPlugin({ name: origin, version }), ...children.flatMap((child) => child.plugins)])],
        programs: [...(kind.programs ?? []), ...children.flatMap((child) => child.programs)],
        fromDocumentation: kind.fromDocumentation ?? false,
        reviews: isOwn ? [...inner, { review, where }] : inner,
        hasExact: children.length > 0 ? children.some((child) => child.hasExact) : !review,
      };
    } catch (error) {
      throw error instanceof Refusal ? error : new Refusal(`${what} could not be made: ${messageOf(error)}`);
    }
  }
}

/** The given options, without the tolerated ones that this kind has no use for. */
function optionsFor(kind: Kind<unknown>, given: object, tolerated: readonly string[]): Record<string, unknown> {
  const mayDrop = Object.keys(given).filter((key) => tolerated.includes(key));
  const taken = mayDrop.length > 0 ? keysOf(kind.options) : [];
  return Object.fromEntries(
    Object.entries(given).filter(
      ([key, value]) => value !== undefined && (!mayDrop.includes(key) || taken.includes(key)),
    ),
  );
}

function register<Made>(
  kinds: Map<string, Registered<Made>>,
  added: Record<string, Kind<Made>> = {},
  plugin: Plugin,
): void {
  for (const name of Object.keys(added)) {
    const taken = kinds.get(name);
    if (taken) throw new Refusal(`plugin ${plugin.name} cannot add the kind ${name}: ${taken.origin} already has it`);
    kinds.set(name, {
      // Reading a built-in kind loads its code.
      get kind() {
        return added[name] as Kind<Made>;
      },
      origin: plugin.name,
      version: plugin.version,
    });
  }
}

/** Says which program is missing and how to install it, if any is. */
export function missingProgram(programs: readonly Program[], env: Environment): string | undefined {
  const missing = programs.find(({ name }) => !findProgram(name, env));
  return missing && `${missing.name} is not on PATH. Install it with: ${missing.install}`;
}

import path from "node:path/posix";
import type { Finding } from "@bounded-loops/core";
import type { Columns } from "../formats/header.ts";
import { Input } from "../input.ts";
import { Unreadable } from "../place.ts";
import type { RunRequest } from "../run-code/request.ts";
import type { Checked, Checker } from "./checker.ts";
import { settingsOf, withOwnHeaders } from "./settings.ts";
import { type CheckSubject, type FileSet, isWithin } from "./tree.ts";

/** One run of a rule over one tree. */
export class RulePass {
  readonly tree: FileSet;
  readonly findings: Finding[] = [];
  /** Findings in ground truth. */
  readonly faults: Finding[] = [];
  /** The paths of the ports that the rule took as inputs. */
  readonly roots = new Set<string>();
  /** The columns that the rule asked for, in any table. */
  readonly columns = new Set<string>();
  readonly requests: RunRequest[] = [];
  /** The last file that could not be read. */
  unreadable: Unreadable | undefined;
  readonly #subject: CheckSubject;
  readonly #inputs = new Map<string, Input>();
  #basePass: RulePass | undefined;
  #editedPass: RulePass | undefined;

  /** Passes that are given the same `basePass` parse what they consult of the base only once. */
  constructor(subject: CheckSubject, tree: FileSet, basePass?: RulePass) {
    this.#basePass = basePass;
    this.#subject = subject;
    this.tree = tree;
  }

  /** Undefined if a file could not be read, which ends the rule early. */
  async run(checker: Checker): Promise<Checked | undefined> {
    const pathOf = (port: string) => {
      const { ports } = this.#subject;
      if (ports[port]) return ports[port].path;
      throw new Error(`loop.yaml has no input "${port}"; it has ${Object.keys(ports).join(", ") || "none"}`);
    };
    const input = (port: string) => {
      this.roots.add(pathOf(port));
      return this.open(pathOf(port));
    };
    const truth = (port: string) => this.basePass().open(pathOf(port), true);
    return this.attempt(async () => {
      const result = await checker({ input, truth, settings: settingsOf(this.#subject.settings) });
      if (!Number.isInteger(result?.count)) throw new Error('the rule must end with `return checked(count, "thing")`');
      return result;
    });
  }

  /** Turns a file that cannot be read into a finding. */
  async attempt<Result>(work: () => Promise<Result>): Promise<Result | undefined> {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      this.unreadable = error;
      const { origin, message, line } = error;
      const finding = { id: "unreadable", message, file: origin.path, ...(line && { line }) };
      (origin.truth ? this.faults : this.findings).push(finding);
      return undefined;
    }
  }

  open(file: string, truth = false): Input {
    const known = this.#inputs.get(`${truth} ${file}`);
    if (known) return known;
    const { ports, settings } = this.#subject;
    const [name, port] = Object.entries(ports).find(([, each]) => each.path === file) ?? [];
    const sheet = (settings[`${name}.sheet`] ?? settings.sheet)?.toString();
    const dateOrder = (["day", "month"] as const).find((order) => order === settings.date_order);
    const report = (finding: Finding) => void (truth ? this.faults : this.findings).push(finding);
    const input = new Input(this, { path: file, truth, report, sheet, dateOrder }, port?.name ?? path.basename(file));
    this.#inputs.set(`${truth} ${file}`, input);
    return input;
  }

  columnsFor<Wanted extends Columns>(wanted: Wanted): Wanted {
    for (const name of Object.keys(wanted)) this.columns.add(name);
    return withOwnHeaders(wanted, this.#subject.settings);
  }

  /** True if the rule gave more than a single value permission to be removed. */
  get mayShrink(): boolean {
    return [...this.#inputs.values()].some(({ origin }) => origin.mayShrink);
  }

  beneath(folder: string): string[] {
    return this.tree.paths.filter((file) => file !== folder && isWithin(folder, file));
  }

  isChanged(file: string): boolean {
    return this.#subject.changed.includes(file);
  }

  /** The worker's version, for the rule to consult. Nothing is reported from there. */
  editedPass(): RulePass {
    if (this.#basePass || this.tree !== this.#subject.base) return this.basePass().editedPass();
    this.#editedPass ??= new RulePass(this.#subject, this.#subject.now, this);
    return this.#editedPass;
  }

  /** The base, for the rule to consult. Only faults in ground truth are reported from there. */
  basePass(): RulePass {
    this.#basePass ??= new RulePass(this.#subject, this.#subject.base);
    return this.#basePass;
  }
}

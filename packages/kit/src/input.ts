import path from "node:path/posix";
import type { Entry, Naming } from "./fields/entry.ts";
import { columnsOf, readRecords } from "./fields/records.ts";
import type { Table } from "./formats/csv.ts";
import type { Data } from "./formats/data.ts";
import type { Element } from "./formats/element.ts";
import type { Contents } from "./formats/find-header.ts";
import type { Columns } from "./formats/header.ts";
import type { LineSyntax, Lines } from "./formats/lines.ts";
import type { ParsedFile } from "./keep/content.ts";
import { MAX_FILE_MB, tooDeep } from "./limits.ts";
import type { Markdown } from "./markdown/document.ts";
import { type FileOrigin, Place, Unreadable } from "./place.ts";
import type { RulePass } from "./run/pass.ts";
import { mutantsOf } from "./run-code/alter.ts";
import type { CompilerRequest, RepairedTest } from "./run-code/request.ts";
import type { Script } from "./script/script.ts";

export type Reader<Read> = (text: string, origin: FileOrigin) => Promise<Read>;

/** A file or a folder of the tree. A file that cannot be read as asked ends the check with a message that says why. */
export class Input extends Place {
  /** In the tree, such as `seed/journal.csv`. */
  readonly path: string;
  /** The name that its owner knows it by, whose extension tells its format. */
  readonly name: string;
  /** @internal What has been read of it, by format. */
  readonly readings = new Map<string, { reader: Reader<ParsedFile>; reading: Promise<ParsedFile> }>();
  readonly #pass: RulePass;

  /** @internal */
  constructor(pass: RulePass, origin: FileOrigin, name: string) {
    super(origin, name);
    this.path = origin.path;
    this.name = name;
    this.#pass = pass;
  }

  /** True for a file, and for a folder with a file in it. */
  get exists(): boolean {
    return this.#pass.tree.has(this.path) || this.#pass.beneath(this.path).length > 0;
  }

  /**
   * Reads the same file as it was before any work, or gives undefined if that was missing or unreadable.
   * Findings on it are not reported.
   */
  before<Read>(read: (base: Input) => Promise<Read>): Promise<Read | undefined> {
    const basePass = this.#pass.basePass();
    return basePass.attempt(() => read(basePass.open(this.path)));
  }

  /** Reads the same file as the worker left it, for evidence that has to see the whole repair. As `before` otherwise. */
  after<Read>(read: (edited: Input) => Promise<Read>): Promise<Read | undefined> {
    const editedPass = this.#pass.editedPass();
    return editedPass.attempt(() => read(editedPass.open(this.path)));
  }

  /** True if the worker added, edited or deleted this file. */
  get changed(): boolean {
    return this.#pass.isChanged(this.path);
  }

  /** Has the gate run this changed test file, once all else passes. No test may newly fail, and these have to pass. */
  async mustPass(tests: RepairedTest[]): Promise<void> {
    if (!this.changed) return;
    const calls = tests.flatMap(({ checks = [] }) => checks);
    this.#pass.requests.push({
      kind: "tests",
      file: this.path,
      tests: tests.map(({ checks = [], ...test }) => ({ ...test, isAltered: checks.length > 0 })),
      mutants: mutantsOf(await this.script(), this.text(), calls),
    });
  }

  /** Has the gate run `tsc`, once all else passes. It may find no new error, and where it cannot run, `needs` wait. */
  mustCompile(needs: CompilerRequest["needs"]): void {
    if (this.changed) this.#pass.requests.push({ kind: "compiler", file: this.path, needs });
  }

  /** The files in a folder, at any depth, whose paths within it match. A file gives itself, whatever its name. */
  files(pattern = /(?:)/): Input[] {
    if (this.#pass.tree.has(this.path)) return [this];
    return this.#pass
      .beneath(this.path)
      .filter((file) => pattern.test(path.relative(this.path, file)))
      .map((file) => this.#pass.open(file, this.origin.truth));
  }

  /** What a relative path leads to from this folder, or from the folder of this file. It need not exist. */
  resolve(relative: string): Input {
    const folder = this.#pass.tree.has(this.path) ? path.dirname(this.path) : this.path;
    return this.#pass.open(path.join(folder, relative).replace(/\/$/, ""), this.origin.truth);
  }

  /** A line of the file under a label of the rule's own, for a finding that must not quote what is there. Nor are the file's changes then quoted. */
  at(line: number | undefined, label: string): Place {
    this.origin.unquoted = true;
    return new Place(this.origin, label, line);
  }

  /** The whole text, with `\n` line ends. Prefer a reader below: they know what the worker may change. */
  text(): string {
    const refuse = (why: string) => new Unreadable(this.origin, why);
    const file = this.#pass.tree.read(this.path);
    if (!file) throw refuse(this.exists ? "This is a folder. Give one file." : "The file is missing. Put it in place.");
    if (file.size > MAX_FILE_MB * 2 ** 20) throw refuse(`The file is over the limit of ${MAX_FILE_MB} MB. Split it.`);
    const bytes = file.bytes();
    try {
      return new TextDecoder("utf-8", { fatal: true }).decode(bytes).replace(/\r\n?/g, "\n").normalize();
    } catch {
      throw refuse('The file is not UTF-8 text. Save it as UTF-8 (in a spreadsheet, as "CSV UTF-8").');
    }
  }

  table<const Wanted extends Columns>(wanted: Wanted, contents?: Contents): Promise<Table<Wanted>> {
    const columns = this.#pass.columnsFor(wanted);
    return this.read(`table ${JSON.stringify(columns)}`, async (text, origin) =>
      (await import("./formats/csv.ts")).readTable(text, origin, columns, contents),
    );
  }

  /** The records of a table, or of JSON, YAML, XML or front matter, wherever in the file they are. */
  records(naming: Naming): Promise<Entry[]> {
    return readRecords(this, naming, this.#pass.columnsFor(columnsOf(naming)));
  }

  /** JSON, JSON Lines or BibTeX if the name says so, and otherwise YAML, which JSON is a part of. */
  data(): Promise<Data> {
    return this.read("data", async (text, origin) => {
      const data = /\.(?:json[cl]?|ndjson)$/i.test(this.name)
        ? (await import("./formats/json.ts")).readJson(text, origin, /\.(?:jsonl|ndjson)$/i.test(this.name))
        : /\.bib(?:tex)?$/i.test(this.name)
          ? (await import("./formats/bibtex.ts")).readBibtex(text, origin)
          : (await import("./formats/yaml.ts")).readYaml(text, origin);
      if (data.blank)
        throw new Unreadable(origin, "The file has no data in it. Put its content back.", undefined, { lacking: true });
      if (data.kind === "object" || data.kind === "list") return data;
      throw new Unreadable(origin, "The file is one plain value. Write it as JSON or YAML fields.");
    });
  }

  markdown(): Promise<Markdown> {
    return this.read("markdown", async (text, origin) =>
      (await import("./markdown/read.ts")).readMarkdown(text, origin, /\.mdx$/i.test(this.name)),
    );
  }

  async xml(): Promise<Element> {
    return (await this.read("xml", async (text, origin) => (await import("./formats/xml.ts")).readXml(text, origin)))
      .root;
  }

  async html(): Promise<Element> {
    return (await this.read("html", async (text, origin) => (await import("./formats/html.ts")).readHtml(text, origin)))
      .root;
  }

  /** JavaScript or TypeScript. An empty module is valid, so it is for the rule to say what must be in one. */
  script(): Promise<Script> {
    return this.read("script", async (text, origin) =>
      (await import("./script/script.ts")).readScript(text, origin, this.name),
    );
  }

  lines(syntax: LineSyntax = {}): Promise<Lines> {
    return this.read(`lines ${Object.entries(syntax)}`, async (text, origin) =>
      (await import("./formats/lines.ts")).readLines(text, origin, syntax),
    );
  }

  /** @internal */
  read<Read extends ParsedFile>(format: string, reader: Reader<Read>): Promise<Read> {
    const entry = this.readings.get(format) ?? { reader, reading: this.#parse(format, reader) };
    this.readings.set(format, entry);
    return entry.reading as Promise<Read>;
  }

  async #parse<Read>(format: string, reader: Reader<Read>): Promise<Read> {
    const text = this.text();
    if (format !== "script" && text.trim() === "")
      throw new Unreadable(this.origin, "The file is empty. Put its content in.", undefined, { lacking: true });
    if (format !== "markdown" && /^\s*(?:```|~~~)/.test(text)) {
      throw new Unreadable(this.origin, "The content is inside a Markdown code fence. Take out the fence lines.", 1);
    }
    try {
      return await reader(text, this.origin);
    } catch (error) {
      // The parsers recurse, and run out of stack before a depth can be counted.
      throw error instanceof RangeError && /call stack/.test(error.message) ? tooDeep(this.origin) : error;
    }
  }
}
